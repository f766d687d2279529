"""The parts of a tables file that are used in play. A part left out keeps its default."""

from typing import Annotated, Generic, TypeVar

from pydantic import Field

from rules.tables.cells import Name, Number
from rules.tables.section import Section

T = TypeVar("T")
Multiplier = Annotated[float, Field(ge=0.01, le=20)]
LadderTarget = Annotated[Number, Field(ge=0, le=30)]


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


class PlayTables(Section):
    ladders: Ladders = Field(default_factory=Ladders)
