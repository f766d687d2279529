"""The entries of the referee's log. Those that a rating is worked out from are in `rules`."""

from typing import Literal, get_args

from msgspec import Struct

from rules.centre import Starport
from rules.character import Character, Edition
from rules.downtime.aging import AgingThrow
from rules.downtime.state import AnyHappening, Course
from rules.play.checks import Terms
from rules.play.psionics import Use
from rules.specialties import Level, Specialty
from rules.standing import Grant, Override, Record, Sitting
from rules.tasks import Attempt

When = Literal["next", "last"]


class Note(Record, frozen=True):
    """An act that format 1 kept only in words."""

    text: str
    reason: str = ""


class Snapshot(Struct, frozen=True):
    """The numbers of a sheet, as they stood."""

    upp: str
    edition: Edition
    skills: dict[str, int]
    credits: int
    age: int | None

    @classmethod
    def of(cls, character: Character) -> "Snapshot":
        skills = dict(character.skills)
        return cls(character.upp, character.edition, skills, character.credits, character.age)


class Milestone(Record, frozen=True):
    event: Literal[
        "created", "imported", "rolled", "returned", "enlisted", "mustered out", "died",
        "abandoned", "deleted", "approved", "rejected", "planted", "unplanted", "retired",
        "killed", "spared",
    ]  # fmt: skip
    sheet: Snapshot | None = None


class Application(Record, frozen=True):
    """A player's character, put to the referee for approval."""

    sheet: Snapshot
    former: Character | None = None  # of one who is brought back, in case they are turned down


class Erasure(Record, frozen=True):
    characters: int


class Change(Struct, frozen=True, array_like=True):
    what: str
    before: str | int | bool | None
    after: str | int | bool | None


class Edit(Record, frozen=True):
    changes: list[Change]
    reason: str = ""


class Transfer(Record, frozen=True):
    """Credits that the referee paid or, below 0, charged."""

    amount: int
    reason: str = ""


class Recommendation(Record, frozen=True):
    """A sponsor is the record's other character."""

    by_referee: bool


class Check(Record, frozen=True):
    attempt: Attempt
    call_id: int | None = None
    by_captain: bool = False  # of a hired NPC
    answered_as: str = ""  # their name on the call's message, as a later one may be secret


class Call(Record, frozen=True):
    """The referee asked the table for a check."""

    id: int  # random: a record's own, on a public button, would count the secret ones before it
    terms: Terms
    secret: bool = False


class SecretRoll(Record, frozen=True):
    dice: str
    total: int
    reason: str = ""


class PowerUsed(Record, frozen=True):
    """A target who is a character is the record's other one."""

    use: Use
    target: str = ""
    message: str = ""  # for the referee


class Thought(Record, frozen=True):
    """Received from the record's other character. The referee's log leaves out the words."""

    words: str


class Wound(Record, frozen=True):
    """Damage or, below 0, healing, and Str, Dex and End as it left them."""

    amount: int
    current: tuple[int, int, int]
    full: tuple[int, int, int]


class Dying(Record, frozen=True):
    cause: Literal["wounds", "aging"]


class Happened(Record, frozen=True):
    """What time brought, with nobody acting."""

    what: AnyHappening


class Schooling(Record, frozen=True):
    """A teacher is the record's other character."""

    act: Literal["began", "stopped", "declined", "unteachable"]
    skill: str
    course: Course | None = None


class AgingDue(Record, frozen=True):
    age: int


class Aged(Record, frozen=True):
    age: int
    throws: list[AgingThrow]  # none if the referee waived them


class Gift(Record, frozen=True):
    """To the record's other character."""

    credits: int
    things: list[str]
    reason: str = ""


class Payroll(Record, frozen=True):
    ship: str
    credits: int


class WageSet(Record, frozen=True):
    ship: str
    wage: int


class Approach(Record, frozen=True):
    specialty: Specialty
    level: Level
    when: When
    credits: int
    skill: str
    pitch: str = ""
    sitting_id: int | None = None  # the test meant by "last"


class Bribe(Record, frozen=True):
    """What the owner may know of a fix: their own money, their own roll, and what it bought."""

    specialty: Specialty
    level: Level
    credits: int
    result: Literal["taken", "rolled", "refused", "withdrawn"]
    attempt: Attempt | None = None
    bought: When | None = None


class Fix(Record, frozen=True):
    """What was done about a test still to be sat, or an attempt at a fix that came to nothing."""

    specialty: Specialty
    level: Level
    act: Literal["pass", "fail", "withdrawn", "botched"]
    reason: str = ""


class Flag(Record, frozen=True):
    specialty: Specialty
    cause: Literal["test", "bribe", "skill rose"]
    barred: bool = False


class Bar(Record, frozen=True):
    specialty: Specialty
    act: Literal["barred", "lifted", "dismissed"]
    reason: str = ""


class Posting(Record, frozen=True):
    act: Literal["signed on", "left", "disbanded"]
    ship: str
    post: str | None = None


class Adjustment(Record, frozen=True):
    """A setting changed. The values are ready to show, and may be mentions."""

    setting: str
    before: str
    after: str


class ClockMove(Record, frozen=True):
    passed: int
    date: str | None
    running: bool


class Landing(Record, frozen=True):
    starport: Starport
    world: str | None = None
    coalition: bool = True


class Minimum(Record, frozen=True):
    name: str
    needs: dict[Specialty, Level]


class Replacement(Record, frozen=True):
    what: Literal["house tables", "default tables", "backup", "new campaign"]


Entry = (
    Note | Milestone | Application | Erasure | Edit | Transfer | Sitting | Grant | Recommendation
    | Check | Approach | Bribe | Fix | Override | Flag | Bar | Posting | Adjustment | ClockMove
    | Landing | Minimum | Replacement | Call | SecretRoll | PowerUsed | Thought | Wound | Dying
    | Happened | Schooling | AgingDue | Aged | Gift | Payroll | WageSet
)  # fmt: skip
Kind = Literal[
    "test", "fix", "bribe", "flag", "check", "rating", "edit", "credits", "character", "ship",
    "setting", "hall", "secret", "psionics", "wound", "downtime", "decision",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
# What the log files each entry under.
_ENTRIES: dict[Kind, tuple[type[Entry], ...]] = {
    "test": (Sitting,),
    "fix": (Fix, Override),
    "bribe": (Approach, Bribe),
    "flag": (Flag, Bar),
    "check": (Check, Call),
    "secret": (SecretRoll,),
    "psionics": (PowerUsed, Thought),
    "wound": (Wound,),
    "downtime": (Happened, Schooling, Aged),
    "decision": (Dying, AgingDue),
    "rating": (Grant, Recommendation),
    "edit": (Edit,),
    "credits": (Transfer, Gift, Payroll, WageSet),
    "character": (Milestone, Application, Erasure),
    "ship": (Posting,),
    "setting": (Adjustment, ClockMove, Landing, Minimum, Replacement),
}
KIND_OF = {entry: kind for kind, entries in _ENTRIES.items() for entry in entries}
# An NPC's tests from before play, and checks that only the referee may see, are filed apart.
FILED_APART: dict[type[Entry], Kind] = {Sitting: "hall", Check: "secret"}
Matter = Approach | Application | Flag | Dying | AgingDue  # what can wait for the referee
