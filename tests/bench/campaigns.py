"""Guild files to measure on, built through the store's and the rules' own functions."""

from contextlib import closing, contextmanager
from itertools import cycle, islice, product

from bot.actions import crewing, registry
from bot.actions.turn import Caller, Luck, Request, Turn
from bot.store import campaign, careers, characters, schema, ships
from bot.store.audit import audit
from bot.store.careers import Progress, Underway
from bot.store.folder import Folder, write_private
from rules.career.autopilot import autopilot
from rules.career.engine import Replay, live, play_stage
from rules.career.life import Life
from rules.career.state import FIRST_AGE, GUARDIAN, TERM_YEARS, Options, new_career
from rules.character import Character
from rules.crews import CAPTAIN
from rules.standing import Standing
from rules.tables.loader import default_text
from tests.loopback.payloads import FILE_LIMIT

LARGE = {"players": 1000, "tests_each": 100}
SHIP = "Far Horizon"
# The history is in the last three, which leaves every first try in Pilot free.
_SKILLS = {"Pilot": 3, "Navigation": 2, "Bribery": 1, "Engineering": 1, "Medical": 1, "Gunnery": 1}
_POSTS = (CAPTAIN, "Pilot", "Engineer", "Medic")
ENLISTED = Options(automatic_enlistment=True)
_FIRST_PLAYER, _LONG_AGO = 900_000_000_000_000_000, 1_700_000_000
_SYLLABLES = ("ka", "ren", "do", "mi", "sha", "vel", "tor", "an", "ju", "lis")


def player_id(number, guild_id=0):
    return _FIRST_PLAYER + guild_id + number


def name_of(number):
    given = "".join(_SYLLABLES[int(digit)] for digit in f"{number:03}")
    return f"{given.title()} Voss"


@contextmanager
def opened(folder, guild_id, *, durably=True):
    with closing(schema.connect(folder, guild_id, inspect=False)) as db:
        db.execute("PRAGMA cache_size = -65536")
        if not durably:
            db.execute("PRAGMA synchronous = OFF")
        db.execute("BEGIN")
        yield db
        db.commit()


def turn_of(db, number):
    caller = Caller(player_id(number), (), manages_server=False)
    return Turn(db, Request(0, 0, 0, caller, _LONG_AGO, FILE_LIMIT), Luck(), None)


def _admit(turn, number, story):
    person = Character(name_of(number), [7, 9, 8, 10, 9, 6], skills=dict(_SKILLS), age=34)
    person.service, person.credits = "navy", 500_000
    dossier = registry.admit(turn, registry.new_dossier(turn, person, turn.user_id))
    characters.activate(turn.db, dossier)
    careers.add_history(turn.db, dossier.id, story)
    turn.note("character", dossier, "created")
    return dossier


def _sit(turn, dossier, specialty, level, dice):
    sitting = turn.centre.sit(dossier, turn.centre.offer(dossier, specialty, level), dice)
    turn.pay(dossier, -sitting.fee, f"Test fee: {specialty} {level}")
    refund = sitting.fee - sitting.cost(sitting.verdict)
    turn.pay(dossier, refund, f"Fee refunded: {specialty} {level}")
    turn.record("test", dossier, sitting)


def build(directory, players, tests_each=0):
    """The bytes of an audited file. Tests go round the table, so each history is scattered."""
    folder, dice = Folder(directory / f"template-{players}-{tests_each}"), Luck().dice()
    if not folder.file(0).exists():
        folder.prepare()
        with opened(folder, 0) as db:
            turns = [turn_of(db, number) for number in range(players)]
            career = new_career("Story", "navy", ENLISTED)
            story = live(career, turns[0].tables, dice, autopilot(dice)).history
            table = [(turn, _admit(turn, number, story)) for number, turn in enumerate(turns)]
            tests = product("DCB", ("Ship's Engineering", "Medical", "Gunnery"))
            for specialty, level in (test[::-1] for test in islice(cycle(tests), tests_each)):
                for turn, dossier in table:
                    _sit(turn, dossier, specialty, level, dice)
            for turn, dossier in table:
                turn.save(dossier)
            ship = ships.add(db, SHIP)
            for (turn, dossier), post in zip(reversed(table), _POSTS, strict=False):
                crewing.sign_on(turn, ship, dossier, post)
            audit(db)
    return folder.file(0).read_bytes()


def install(discord, data_dir, template):
    guild, folder = discord.add_guild(), Folder(data_dir)
    folder.prepare()
    write_private(folder.file(guild.id), template)
    return guild


def install_with_own_players(data_dir, template, guild_id):
    """Users in every guild at once would share their DM channels, and their allowances."""
    folder = Folder(data_dir)
    folder.prepare()
    folder.file(guild_id).write_bytes(template)
    with opened(folder, guild_id, durably=False) as db:
        for dossier in characters.everyone(db):
            characters.deactivate(db, dossier)
            dossier.owner_id = player_id(dossier.owner_id - _FIRST_PLAYER, guild_id)
            characters.save(db, dossier)
            characters.activate(db, dossier)


def tried_before(turn):
    """So that Pilot D has a fee."""
    dossier = characters.active(turn.db, turn.user_id)
    dossier.standings["Pilot"] = Standing(tried=["D"])
    turn.save(dossier)


def _serve_until(turn, term):
    """A Guardian about to be asked for a year's risk in that term, or None if it ended first."""
    dice = turn.luck.dice()
    life = Life(new_career("Cadet", GUARDIAN, ENLISTED), turn.tables, dice, autopilot(dice, 8))
    career, chapters = life.career, []
    while career.stage != "done" and career.age < FIRST_AGE + term * TERM_YEARS:
        if career.stage == "year" and career.age >= FIRST_AGE + (term - 1) * TERM_YEARS:
            seed, copy = turn.luck.seed(), careers.decode_career(campaign.as_doc(career))
            _, question = Replay([]).play(copy, turn.tables, seed)
            if question and question.topic == "risk":
                return Progress(career, seed), chapters
        told = len(life.history)
        play_stage(life)
        chapters.append(life.history[told:])
    return None


def in_term(term):
    def give_career(turn):
        progress, chapters = next(filter(None, (_serve_until(turn, term) for _ in range(10**5))))
        dossier = registry.new_dossier(turn, progress.career.character, turn.user_id)
        dossier.status, dossier.rolled_here = "enlisting", True
        characters.add(turn.db, dossier)
        for events in chapters:
            careers.add_history(turn.db, dossier.id, events)
        tables_id = campaign.keep_tables(turn.db, default_text())
        careers.save(turn.db, Underway(turn.user_id, dossier.id, tables_id, progress))

    return give_career


def crew_list(rows):
    """A header, and a row for each character."""
    crew = [
        [f"{name_of(n)}berg", "7869A6", 34, 52500, "Navigation-2, Pilot-1"] for n in range(rows)
    ]
    return [["Name", "UPP", "Age", "Credits", "Skills"], *crew]


def crew_csv(rows):
    return "\n".join(",".join(f'"{cell}"' for cell in row) for row in crew_list(rows)).encode()
