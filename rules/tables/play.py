"""The parts of a tables file that are used in play. A part left out keeps its default."""

from functools import cache
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from rules import packaged
from rules.clock import DAY
from rules.tables.cells import Name, Number, TalentName, Target, one_of
from rules.tables.section import Section

T = TypeVar("T")
Multiplier = Annotated[float, Field(ge=0.01, le=20)]
LadderTarget = Annotated[Number, Field(ge=0, le=30)]
Points = Annotated[Number, Field(ge=0, le=30)]
Length = Annotated[Number, Field(ge=1, le=365)]
Effect = Annotated[str, one_of(("shield", "thought", "strength", "endurance", "regeneration"))]


@cache
def _shipped_data() -> dict[str, Any]:
    return packaged.table("play")


def _shipped(*path: str) -> Any:
    """A field that a file may leave out, as those from before it existed do."""

    def read() -> Any:
        data = _shipped_data()
        for key in path:
            data = data[key]
        return data

    return Field(default_factory=read, validate_default=True)


class TestTargets(Section, Generic[T]):
    D: T
    C: T
    B: T
    A: T


class Ladder(Section, Generic[T]):
    rungs: Annotated[dict[Name, T], Field(min_length=2, max_length=20)]
    tests: TestTargets[T]
    margin: Annotated[Number, Field(ge=1, le=20)]


class Ladders(Section):
    """One left out keeps its default."""

    tne: Ladder[Multiplier] | None = None
    classic: Ladder[LadderTarget] | None = None
    megatraveller: Ladder[LadderTarget] | None = None
    mongoose: Ladder[LadderTarget] | None = None
    cepheus: Ladder[LadderTarget] | None = None


class Power(Section):
    talent: TalentName
    level: Points = 0
    points: Points = 0
    throw: Target | None = None
    effect: Effect | None = None
    does: Annotated[str, Field(max_length=60, pattern=r"^[^\p{C}]*$")] = ""


class PsionicSystem(Section):
    rest_hours: Points
    points_an_hour: Annotated[Number, Field(ge=1, le=30)]
    enhancement_minutes: Annotated[Number, Field(ge=1, le=10_000)]
    enhancement_fades: bool
    highest_enhanced_score: Points
    regeneration_needs_rest: bool
    teleport_head_start: Points
    powers: Annotated[dict[Name, Power], Field(max_length=50)]
    ranges: Annotated[dict[Name, dict[TalentName, Points]], Field(max_length=15)]


class Psionics(Section):
    book3: PsionicSystem = _shipped("psionics", "book3")
    cepheus: PsionicSystem = _shipped("psionics", "cepheus")


class Time(Section):
    month_days: Annotated[Length, Field(ge=7)] = _shipped("time", "month_days")
    healing_a_day: Points = _shipped("time", "healing_a_day")
    test_hours: TestTargets[Points] = _shipped("time", "test_hours")

    @property
    def month(self) -> int:
        return self.month_days * DAY


class IntDm(Section):
    least: Points = Field(alias="int")
    dm: Annotated[Number, Field(ge=-6, le=6)]


class Book4Course(Section):
    weeks_taught: Length
    months_alone: Length
    throw: Target
    int_dms: Annotated[list[IntDm], Field(max_length=6)]


class MongooseCourse(Section):
    period_weeks: Length
    throw: Target


class CepheusCourse(Section):
    weeks_a_level: Length


class Training(Section):
    book4: Book4Course = _shipped("training", "book4")
    mongoose: MongooseCourse = _shipped("training", "mongoose")
    cepheus: CepheusCourse = _shipped("training", "cepheus")


class PlayTables(Section):
    ladders: Ladders = Field(default_factory=Ladders)
    psionics: Psionics = Field(default_factory=Psionics)
    time: Time = Field(default_factory=Time)
    training: Training = Field(default_factory=Training)
