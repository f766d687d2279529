"""The shape of a tables file. Its bounds are what keep any accepted file playable."""

from functools import cached_property
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import Field, model_validator

from rules.tables.cells import (
    AssignmentRow,
    BenefitRow,
    CashRow,
    GeneralRow,
    Modifier,
    Modifiers,
    Name,
    Number,
    SkillRow,
    SpecialRow,
    TalentName,
    Target,
)
from rules.tables.names import TALENTS
from rules.tables.order import order_tables
from rules.tables.play import PlayTables
from rules.tables.section import Section
from rules.tables.yearly import OrderTables

T = TypeVar("T")


class Table(Section, Generic[T]):
    """A list of rows, alone or with DMs."""

    rows: Annotated[list[T], Field(min_length=6, max_length=16)]
    dms: Modifiers = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, given: Any) -> Any:
        return {"rows": given} if isinstance(given, list) else given


class TwoDiceTable(Table[AssignmentRow]):
    rows: Annotated[list[AssignmentRow], Field(min_length=11, max_length=16)]


class SkillTable(Table[SkillRow]):
    open_on: list[AssignmentRow] | None = None  # None: on every assignment


class Course(Section):
    throw: Annotated[Number, Field(ge=1, le=6)]
    skills: Annotated[list[SkillRow], Field(max_length=10)]


class Enlistment(Section):
    find_centre: Annotated[Target, Field(le=12)]
    find_centre_dms: Modifiers
    minimum_psi: Annotated[Number, Field(ge=1, le=12)]
    basic_training: Course


class TalentThrows(Section):
    learn: Target
    improve: Target


class Talents(Section):
    experience_throws_per_assignment: Annotated[Number, Field(ge=0, le=4)]
    Telepathy: TalentThrows
    Clairvoyance: TalentThrows
    Telekinesis: TalentThrows
    Awareness: TalentThrows
    Teleportation: TalentThrows

    @cached_property
    def throws(self) -> dict[str, TalentThrows]:
        return {name: getattr(self, name) for name in TALENTS}


class Resolution(Section):
    survival: Target | None = None
    decoration: Target | None = None
    promotion: Target | None = None
    skills: Target | None = None
    enlisted_only: bool = False


class Resolutions(Section):
    raid: Resolution = Field(alias="Raid")
    counter_insurgency: Resolution = Field(alias="Counter Insurgency")
    police_action: Resolution = Field(alias="Police Action")
    internal_security: Resolution = Field(alias="Internal Security")
    ground_duty: Resolution = Field(alias="Ground Duty")
    space_duty: Resolution = Field(alias="Space Duty")
    training: Resolution = Field(alias="Training")
    patrol: Resolution = Field(alias="Patrol")
    garrison: Resolution = Field(alias="Garrison")


class Arm(Section):
    talents: Annotated[list[TalentName], Field(min_length=1, max_length=5)]
    survival_dm: Modifier | None = None
    promotion_dm: Modifier | None = None
    promotion_throws_per_term: Annotated[Number, Field(ge=0, le=4)] = 4
    general: Table[GeneralRow]
    specific: TwoDiceTable
    special: Table[SpecialRow]
    special_teaching: Table[SpecialRow] | None = None
    skills: Table[SkillRow]
    resolution: Resolutions


class Special(Section):
    specialist_school: Table[SkillRow]
    ship_training: Course
    recruiting: Course
    knighthood: Target


class Ranks(Section):
    enlisted: Annotated[list[Name], Field(min_length=1, max_length=15)]
    teaching: Annotated[list[Name], Field(min_length=1, max_length=15)]


class Reenlistment(Section):
    throw: Target
    dms: Modifiers


class MusteringOut(Section):
    benefits: Table[BenefitRow]
    cash: Table[CashRow]
    benefits_dm: Modifier = Field(default_factory=lambda: {"dm": 1, "teaching_rank": 5})
    cash_dm: Modifier = Field(default_factory=lambda: {"dm": 1, "gambling": 1})


class Tables(PlayTables):
    enlistment: Enlistment
    talents: Talents
    arms: Annotated[dict[Name, Arm], Field(min_length=2, max_length=5)]
    skill_tables: Annotated[dict[Name, SkillTable], Field(max_length=8)]
    special: Special
    ranks: Ranks
    reenlistment: Reenlistment
    mustering_out: MusteringOut

    @model_validator(mode="after")
    def _distinct_tables(self) -> Self:
        if shared := self.arms.keys() & self.skill_tables.keys():
            raise ValueError(f"{min(shared)} names both an arm and a skill table")
        return self

    @cached_property
    def order(self) -> OrderTables:
        return order_tables(self.model_dump(by_alias=True, exclude_none=True))
