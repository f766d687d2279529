"""Every command, click and autocomplete. A scenario's last step is the one that is measured."""

from math import inf

from rules.tables.loader import default_text
from tests.bench.campaigns import SHIP, crew_csv, in_term, tried_before
from tests.bench.steps import new_referee, other, player, referee
from tests.loopback.interaction import Upload

DRAWS, PARSES, ROLLS, BULK = "draws", "parses", "rolls up", "whole campaign"


class Scenario:
    """`given` changes the file for each acting player, where commands could not do it surely."""

    def __init__(self, *steps, note="", work="", given=None, slow=False, target=2):
        self.steps, self.work, self.given, self.slow = steps, work, given, slow or work == BULK
        self.target = inf if work else target
        self.name = f"{steps[-1].label} {note and f'({note})'}".strip()


S = Scenario
_THEM = {"character": "{name}"}
_PILOT = {"character": "{name}", "specialty": "Pilot"}
_STATBLOCK = "Ann Lee 777777 Age 30 Cr2,000\nPilot-2, Navigation-1, Vacc Suit-0"

test = player("rces test", specialty="Pilot")
enlist, sheet = player("enlist"), player("character sheet")
paste = player("character import"), player.submits("import-text", _STATBLOCK)
bribe = player("rces bribe", specialty="Pilot", credits=500), referee("referee log")
matter = *bribe, referee.clicks("matter")
fix_last = (
    referee("fix-test", **_PILOT, outcome="fail", when="next"),
    test,
    referee("fix-test", **_PILOT, outcome="pass", when="last"),
)
# A rise in a barred skill raises a flag.
suspect = referee("referee bar", **_PILOT), player("character edit", skills="Pilot-4")
ship = player("ship create", name="Beowulf {number}")
invite = ship, player("ship assign", character="{other}", post="Pilot")
own_post = ship, player("ship assign", **_THEM, post="Pilot")
next_week = referee("referee clock", advance="1w").saying("went by")
settings = referee("referee settings")
known = new_referee("referee starport")  # a change of referee is a write, and is not the subject
tables = known, new_referee("referee tables", file=Upload("tables.toml", default_text().encode()))
backup = known, new_referee("referee backup")
restore = *backup, new_referee("referee restore", file=lambda scene: scene.shown.upload)

TERM_ONE = S(enlist, player.clicks("career"), note="term 1", given=in_term(1))
TERM_SEVEN = S(enlist, player.clicks("career"), note="term 7", given=in_term(7))

SCENARIOS = [
    S(test, note="free, with its DM", target=1.5),
    S(test, note="asks for a fee", given=tried_before),
    S(test, player.clicks("sit"), given=tried_before),
    S(test, player.clicks("cancel"), given=tried_before),
    S(player("rces apply")),
    S(player("rces apply"), player.clicks("apply")),
    S(player("rces ratings"), work=DRAWS),
    S(test, player("rces history")),
    S(*[player("check", skill="Pilot")] * 7, player("rces history"), player.clicks("history")),
    S(player("rces odds")),
    S(
        referee("referee rating", **_PILOT, level="B"),
        player("rces recommend", applicant="{other}"),
    ),
    S(bribe[0]),
    S(player("check", skill="Pilot")),
    # Careers
    S(enlist, note="new"),
    S(enlist, note="resumed", given=in_term(1)),
    S(player("enlist", auto=True), note="auto", work=ROLLS),
    TERM_ONE,
    TERM_SEVEN,
    S(enlist, player.clicks("career-menu"), given=in_term(1)),
    S(enlist, player.clicks("career-auto"), note="a term", given=in_term(1), work=ROLLS),
    S(enlist, player.clicks("career-abandon"), given=in_term(1)),
    S(enlist, player.clicks("career-abandon"), player.clicks("career-resume"), given=in_term(1)),
    # Characters
    S(player("character create", name="Ann Lee", upp="777777", skills="Pilot-2"), work=PARSES),
    S(paste[0], note="opens the form"),
    S(player("character import", file=Upload("crew.csv", crew_csv(5))), note="file", work=PARSES),
    S(*paste, work=PARSES),
    S(*paste, player.clicks("import")),
    S(*paste, player.clicks("import-save")),
    S(*paste, player.clicks("discard")),
    S(sheet),
    S(sheet, player.clicks("story")),
    S(sheet, player.clicks("ledger")),
    S(sheet, player.clicks("ledger"), player.clicks("sheet")),
    S(player("character list")),
    S(player("character switch", **_THEM)),
    S(player("character edit", credits="+500"), note="credits"),
    S(player("character edit", skills="Pilot-4"), note="skills", work=PARSES),
    S(player("character export", format="json"), note="JSON"),
    S(player("character export"), note="all", work=DRAWS),
    S(player("character delete")),
    S(player("character delete"), player.clicks("delete")),
    # Ships
    S(ship),
    S(*own_post),
    S(*invite, other.clicks("berth")),
    S(*own_post, player("ship remove", **_THEM, post="Pilot")),
    S(player("ship roster", ship=SHIP), work=DRAWS),
    S(player("ship clearance", ship=SHIP)),
    S(ship, player("ship disband")),
    S(ship, player("ship disband"), player.clicks("disband")),
    S(next_week, player("hire"), note="a new hall", work=ROLLS, slow=True),
    S(ship, player("hire"), player("hire")),
    S(ship, player("hire"), player.clicks("hall")),
    S(ship, next_week, player("hire"), player.clicks("hire")),
    # Fixes, bribes and flags
    S(fix_last[0], note="next"),
    S(*fix_last, note="last"),
    S(*fix_last, referee.clicks("registry")),
    S(*matter),
    S(*matter, referee.clicks("approach")),
    S(*matter, referee.clicks("approach-roll")),
    S(*suspect, referee("referee log"), referee.clicks("matter"), referee.clicks("flag")),
    S(*suspect, referee("referee log"), referee.clicks("dismiss-flags")),
    # The referee
    S(settings),
    S(settings, referee.clicks("settings", "rolls")),
    S(settings, referee.clicks("settings", "rolls"), referee.clicks("set", "5")),
    S(
        settings,
        referee.clicks("settings", "role"),
        referee.clicks("set-role", lambda scene: scene.guild.manager_role),
    ),
    S(settings, referee.clicks("settings", "channel"), referee.clicks("set-channel", "{screen}")),
    S(next_week),
    S(referee("referee starport", **{"class": "b"})),
    S(referee("referee npc", order="a B pilot"), work=ROLLS),
    S(referee("referee bar", **_PILOT)),
    S(referee("referee rating", **_PILOT, level="B")),
    S(referee("referee credits", **_THEM, amount=500)),
    S(referee("referee member", **_THEM)),
    S(referee("referee minimum", name="Bank", ratings="Pilot B, Medical C")),
    S(referee("referee log")),
    S(referee("referee log"), referee.clicks("log")),
    S(new_referee("referee log"), new_referee.clicks("spread"), work=BULK),
    S(known, new_referee("referee tables"), note="download"),
    S(*tables, note="upload", work=ROLLS, slow=True),
    S(*tables, new_referee.clicks("tables"), slow=True),
    S(*backup, work=BULK),
    S(*restore, work=BULK),
    S(*restore, new_referee.clicks("restore"), work=BULK),
    # The rest
    S(player("help")),
    S(player("help"), player.clicks("help")),
    S(player("privacy")),
    S(player("privacy"), player.clicks("privacy"), note="export"),
    S(player("privacy", action="erase"), player.clicks("erase")),
    # One option for each function that suggests
    S(player.types("rces test", "specialty")),
    S(player.types("rces test", "level", specialty="Pilot")),
    S(player.types("rces test", "character")),
    S(player.types("rces ratings", "character")),
    S(player.types("character sheet", "character")),
    S(referee.types("fix-test", "character")),
    S(player.types("check", "skill")),
    S(player.types("check", "difficulty")),
    S(player.types("ship assign", "post")),
    S(player.types("ship roster", "ship")),
    S(player.types("ship clearance", "minimum")),
    S(referee.types("referee minimum", "name")),
]
