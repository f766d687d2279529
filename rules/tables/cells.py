"""The kinds of value that a tables file holds, each read as forgivingly as is safe."""

import re
from collections.abc import Callable, Iterable
from string import capwords
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from rules.character import CHARACTERISTICS, clean_name
from rules.refusal import Refusal, quoted
from rules.specialties import fold
from rules.tables import names
from rules.tables.book1 import CASCADES, CHANGES, SERVICES

_MAX_NAME = 40
_CHANGE = re.compile(r"([+-] ?\d+) ?([a-z]+)|([a-z]+) ?([+-] ?\d+)", re.IGNORECASE)
_CONDITIONS = (
    *map(str.lower, (*CHARACTERISTICS, *names.TALENTS)),
    *("psi", "required_talent", "gambling", "rank", "teaching_rank"),
)


def spellings(known: Iterable[str]) -> dict[str, str]:
    return {fold(name): name for name in known}


def one_of(known: Iterable[str]) -> AfterValidator:
    by_fold = spellings(known)

    def check(typed: str) -> str:
        if fold(typed) not in by_fold:
            raise ValueError(f"{quoted(typed)} is not one of: {', '.join(by_fold.values())}")
        return by_fold[fold(typed)]

    return AfterValidator(check)


def _name(typed: str) -> str:
    try:
        name = clean_name(typed)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    if len(name) > _MAX_NAME:
        raise ValueError(f"{quoted(name)} is longer than {_MAX_NAME} characters")
    return name


def _row(known: dict[str, str]) -> Callable[[str], str]:
    def check(typed: str) -> str:
        change = _CHANGE.fullmatch(typed.replace("−", "-"))
        if not change:
            if not fold(typed) and "" not in known:
                raise ValueError(f"{quoted(typed)} names no skill")
            # One spelling for any skill, so that "legal" and "Legal" do not count as two.
            return known.get(fold(typed)) or capwords(typed)
        by, characteristic = change[1] or change[4], change[2] or change[3]
        row = f"{by.replace(' ', '')} {characteristic.capitalize()}"
        if row not in CHANGES:
            raise ValueError(
                f"{quoted(typed)} is not a change of 1 to 3 in {', '.join(CHARACTERISTICS)}; "
                "name a skill without its level"
            )
        return row

    return check


def _number(value: Any) -> Any:
    """Rulebooks print a throw as 7+ and money as Cr1,000."""
    if isinstance(value, bool):
        raise ValueError("should be a number, not true or false")
    if isinstance(value, str) and re.fullmatch(r"(?i)(cr ?)?\d+(,\d{3})*\+?", value.strip()):
        return re.sub(r"\D", "", value)
    return value


def _has_dm(modifier: dict[str, int]) -> dict[str, int]:
    if not -6 <= modifier.get("dm", 99) <= 6:
        raise ValueError("needs a dm from -6 to 6, as in { dm = 1, int = 9 }")
    return modifier


_SKILLS = spellings(
    row
    for service in SERVICES.values()
    for row in (*service.service, *service.education, *service.advanced, "Zero-G Combat")
) | spellings(member for members in CASCADES.values() for member in members)
_SKILLS |= dict.fromkeys(("gun", "guncbt"), "Gun Combat")
_SKILLS |= {"bladecbt": "Blade Combat", "jackot": "Jack-of-all-Trades", "atv": "ATV"}
_BENEFITS = spellings(
    row for service in SERVICES.values() for row in service.benefits if row not in CHANGES
) | {"tas": names.TRAVELLERS_AID, "": names.NOTHING}

Number = Annotated[int, BeforeValidator(_number)]
Target = Annotated[Number, Field(ge=2, le=15)]
Name = Annotated[str, AfterValidator(_name)]
SkillRow = Annotated[Name, AfterValidator(_row(_SKILLS))]
BenefitRow = Annotated[Name, AfterValidator(_row(_BENEFITS))]
CashRow = Annotated[Number, Field(ge=0, le=10_000_000)]
TalentName = Annotated[str, one_of(names.TALENTS)]
GeneralRow = Annotated[str, one_of(("Normal", "Special"))]
AssignmentRow = Annotated[str, one_of(names.ASSIGNMENTS)]
SpecialRow = Annotated[str, one_of(names.SPECIAL_ASSIGNMENTS)]
Modifier = Annotated[
    dict[Annotated[str, one_of(("dm", *_CONDITIONS))], Number], AfterValidator(_has_dm)
]
Modifiers = Annotated[list[Modifier], Field(max_length=6)]
