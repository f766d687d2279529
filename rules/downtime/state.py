"""What is stored of a character's passage through time, and what can befall them in it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rules.centre import Candidate
from rules.character import Count, Label, SkillLevel
from rules.clock import DAY, Seconds
from rules.dice import Dice
from rules.play.condition import Condition
from rules.specialties import Specialty


class Course(Struct, frozen=True, omit_defaults=True):
    """It keeps the terms that it began on."""

    skill: Label  # as on the sheet
    level: SkillLevel
    period: Annotated[int, Meta(ge=DAY, le=2**52)]
    target: int | None = None  # thrown at the end of each period
    dm: int = 0
    periods: int = 1  # to be passed
    retries: bool = False  # whether a failed period is followed by another
    teacher: Label | None = None
    overruled: bool = False  # the referee has let it pass the character's limit
    period_from: Seconds = 0
    passed: int = 0


class Happening(Struct, tag_field="happening", tag=str.lower, frozen=True, omit_defaults=True):
    at: Seconds  # game time


class Healed(Happening, frozen=True):
    """The last wound has closed."""


class TalentRose(Happening, frozen=True):
    talent: Label
    level: SkillLevel


class CourseEnded(Happening, frozen=True):
    """`overtaken`: the sheet has since changed, so that the level is not the next or is barred."""

    course: Course
    result: Literal["gained", "failed", "overtaken"]
    throw: int | None = None  # the last one, before its DM
    raised: tuple[Specialty, ...] = ()


class Birthday(Happening, frozen=True):
    age: Count
    throws_due: bool = False


class Pension(Happening, frozen=True):
    """Due. The caller moves the money."""

    credits: int


class Timeline(Struct, omit_defaults=True):
    """Each mark moves by whole periods, so it is the same however the time was divided."""

    seed: bytes  # secret, even from the owner
    month_from: Seconds  # game time
    year_from: Seconds  # driven time
    months: int = 0
    course_throws: int = 0
    course: Course | None = None
    last_course: CourseEnded | None = None
    asked_of: int | None = None  # the teacher who has yet to agree
    pupils: dict[int, Label] = {}  # those who ask to be taught, and what
    aging_due: list[Count] = []  # the ages whose throws wait for the referee

    def dice(self, purpose: str, number: int) -> Dice:
        """The same dice whenever they are looked at."""
        return Dice(b"%b/%b/%d" % (self.seed, purpose.encode(), number))


class Traveller(Candidate, kw_only=True):
    """A character in play."""

    condition: Condition = field(default_factory=Condition)
    timeline: Timeline | None = None  # None until they are first in play
    rolled_here: bool = False
