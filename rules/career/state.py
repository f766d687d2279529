"""A career between stages: all that must be stored to go on with it."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

from rules.character import Character, Count, Label

FIRST_AGE = 18
TERM_YEARS = 4
GUARDIAN: Final = "guardian"
ServiceName = Literal["guardian", "navy", "marines", "army", "scouts", "merchants", "other"]
SERVICE_NAMES: tuple[ServiceName, ...] = get_args(ServiceName)
Stage = Literal[
    "enlistment", "search", "academy", "year", "term's end", "term", "mustering out", "done"
]
RankSystem = Literal["throws", "none", "alternate", "combined"]


class Options(Struct, frozen=True, omit_defaults=True):
    """The referee's settings as they stood when the career began."""

    automatic_enlistment: bool = False
    all_knights: bool = False
    ranks: RankSystem = "throws"
    death_only: bool = False


class Order(Struct, omit_defaults=True):
    """A recruit's place among the Psionic Guardians."""

    arm: str = ""
    rank: Count = 0  # from 1, through the enlisted and then the teaching ranks
    academy_years: Count = 0
    promotion_throws: Count = 0  # this term
    cross_trained: list[Label] = []
    schools: list[Label] = []
    muster_rolls: Count = 0


class Career(Struct, omit_defaults=True):
    character: Character
    wanted: ServiceName
    options: Options = Options()
    stage: Stage = "enlistment"
    age: Annotated[int, Meta(ge=FIRST_AGE, le=500)] = FIRST_AGE
    terms: Count = 0
    service: str = "other"  # the Book 1 service, which is Other while seeking the order
    drafted: bool = False
    rank: Annotated[int, Meta(ge=0, le=6)] = 0  # in that service
    muster_rolls: Count = 0  # on that service's tables
    cash_rolls: Count = 0
    order: Order | None = None

    @property
    def years_left_in_term(self) -> int:
        """Terms end at 22, 26, 30 and so on, whenever they began."""
        return TERM_YEARS - (self.age - FIRST_AGE) % TERM_YEARS

    @property
    def at_terms_end(self) -> bool:
        return self.years_left_in_term == TERM_YEARS


def new_career(name: str, service: ServiceName, options: Options) -> Career:
    return Career(Character(name, [0, 0, 0, 0, 0, 0]), service, options)
