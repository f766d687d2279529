"""What happened in a career. Only a renderer puts these into words."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.character import Count, Label, Score
from rules.tables.names import Unit

Small = Annotated[int, Meta(ge=-999, le=999)]
Text = Annotated[str, Meta(max_length=60)]
Purpose = Literal[
    "enlistment", "centre", "training", "talent", "experience", "survival", "decoration",
    "commission", "promotion", "skills", "knighthood", "aging", "crisis", "reenlistment",
    "command", "position", "bonus", "examination", "detached duty",
]  # fmt: skip
Route = Literal["enlisted", "drafted", "accepted", "seconded", "stayed", "returned", "fell back"]
Exit = Literal["chose", "refused", "retired", "injured", "killed", "old age"]


class _Event(Struct, tag_field="event", tag=str.lower, omit_defaults=True, frozen=True, gc=False):
    pass


class Born(_Event, frozen=True):
    scores: tuple[Score, Score, Score, Score, Score, Score]


class Term(_Event, frozen=True):
    number: Count
    age: Count
    service: Label


class Year(_Event, frozen=True):
    """`assignment` is also "Search" or "Academy" before the first term."""

    age: Count
    assignment: Label
    retained: bool = False


class Throw(_Event, frozen=True):
    """Two dice against a target, or one die for "training"."""

    purpose: Purpose
    roll: Small
    dm: Small
    target: Small
    subject: Text = ""

    @property
    def made(self) -> bool:
        return self.roll + self.dm >= self.target


class Rolled(_Event, frozen=True):
    """Dice read against a table; the next event says what came of it."""

    table: Label
    roll: Small
    dm: Small = 0
    dice: Literal[1, 2] = 1


class Joined(_Event, frozen=True):
    service: Label
    how: Route


class Tested(_Event, frozen=True):
    roll: Small
    dm: Small
    strength: Score
    accepted: bool


class Arm(_Event, frozen=True):
    arm: Label
    how: Literal["joined", "cross-trained", "transferred"]
    unit: Unit = "arm"


class HeldOut(_Event, frozen=True):
    """Stayed at the academy for this arm, though another was open."""

    arm: Label


class Employed(_Event, frozen=True):
    """By one of a service's fleets or lines."""

    employer: Label
    transferred: bool = False


class Schooled(_Event, frozen=True):
    """Where the year's assignment does not name the school."""

    school: Label


class Attached(_Event, frozen=True):
    post: Literal["attaché", "aide"]


class Skill(_Event, frozen=True):
    name: Label
    level: Count


class Lowered(_Event, frozen=True):
    """A level given up to the Int + Edu limit."""

    name: Label
    level: Count


class Talent(_Event, frozen=True):
    name: Label
    level: Count


class Changed(_Event, frozen=True):
    characteristic: Annotated[int, Meta(ge=0, le=5)]
    by: Small
    to: Score


class Promoted(_Event, frozen=True):
    rank: Label
    commissioned: bool = False


class Demoted(_Event, frozen=True):
    rank: Label


class Risked(_Event, frozen=True):
    dm: Small


class Wounded(_Event, frozen=True):
    pass


class Decorated(_Event, frozen=True):
    medal: Label


class Instructed(_Event, frozen=True):
    """Sent to a school to teach, not to learn."""


class Left(_Event, frozen=True):
    why: Exit
    age: Count


class Cash(_Event, frozen=True):
    credits: Annotated[int, Meta(ge=0, le=10**9)]


class Bonus(_Event, frozen=True):
    credits: Annotated[int, Meta(ge=0, le=10**9)]


class Benefit(_Event, frozen=True):
    """`item` is empty when the roll gave nothing."""

    item: Text


class Pension(_Event, frozen=True):
    credits: Annotated[int, Meta(ge=0, le=10**9)]


Event = (
    Born | Term | Year | Throw | Rolled | Joined | Tested | Arm | Skill | Lowered | Talent | Changed
    | Promoted | Risked | Wounded | Decorated | Instructed | Left | Cash | Benefit | Pension
    | HeldOut | Employed | Schooled | Attached | Demoted | Bonus
)  # fmt: skip
MAX_EVENTS = 5000


def dice_in(event: Event) -> list[tuple[int, int]]:
    """Every throw in an event, as (number of dice, total)."""
    match event:
        case Born():
            return [(2, score) for score in event.scores]
        case Throw():
            return [(1 if event.purpose == "training" else 2, event.roll)]
        case Rolled():
            return [(event.dice, event.roll)]
        case Tested():
            return [(2, event.roll)]
    return []
