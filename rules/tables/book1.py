"""The Book 1 services, cascades and aging table."""

from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rules import packaged
from rules.character import CHARACTERISTICS

_Characteristic = Literal["Str", "Dex", "End", "Int", "Edu", "Soc"]
_SixRows = Annotated[tuple[str, ...], Meta(min_length=6, max_length=6)]
INDEX = {name: index for index, name in enumerate(CHARACTERISTICS)}
# A row such as "+1 Str", as (characteristic, change).
CHANGES = {f"{by:+} {name}": (i, by) for name, i in INDEX.items() for by in (-3, -2, -1, 1, 2, 3)}


class Requirement(Struct, frozen=True, forbid_unknown_fields=True):
    target: int
    dms: tuple[tuple[int, _Characteristic, int], ...] = ()

    def dm(self, scores: Sequence[int]) -> int:
        total = 0
        for dm, characteristic, least in self.dms:
            if scores[INDEX[characteristic]] >= least:
                total += dm
        return total


class Service(Struct, forbid_unknown_fields=True):
    enlistment: Requirement
    survival: Requirement
    reenlistment: int
    personal: _SixRows
    service: _SixRows
    education: _SixRows
    advanced: _SixRows
    benefits: Annotated[tuple[str, ...], Meta(min_length=7, max_length=7)]
    cash: Annotated[tuple[int, ...], Meta(min_length=7, max_length=7)]
    commission: Requirement | None = None
    promotion: Requirement | None = None
    ranks: tuple[str, ...] = ()
    automatic: dict[int, str] = {}
    skills_a_term: int = 1
    pension: bool = True
    basic_tables: dict[str, tuple[str, ...]] = {}  # these two are worked out from the rest
    all_tables: dict[str, tuple[str, ...]] = {}

    def __post_init__(self) -> None:
        self.basic_tables = {
            "Personal Development": self.personal,
            "Service Skills": self.service,
            "Education": self.education,
        }
        self.all_tables = self.basic_tables | {"Advanced Education": self.advanced}


class AgeBand(Struct, frozen=True, forbid_unknown_fields=True):
    from_age: int
    losses: tuple[tuple[_Characteristic, int, int], ...]


class _Book1(Struct, forbid_unknown_fields=True):
    cascades: dict[str, tuple[str, ...]]
    aging: tuple[AgeBand, ...]
    services: dict[str, Service]


_BOOK = msgspec.convert(packaged.table("book1"), _Book1, str_keys=True)
SERVICES = _BOOK.services
DRAFT = tuple(SERVICES)
AGING = _BOOK.aging
CASCADES = {name: dict.fromkeys(members, ()) for name, members in _BOOK.cascades.items()}
