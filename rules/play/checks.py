"""A check: on a skill, on a characteristic alone, or a bare throw."""

import re
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.character import CHARACTERISTICS, EDITIONS, Character, Edition
from rules.dice import Dice
from rules.play.naming import characteristic_named, skill_named
from rules.play.wounds import require_conscious
from rules.refusal import Refusal, quoted
from rules.specialties import fold
from rules.tasks import (
    Attempt,
    Task,
    attempt,
    difficulty_of,
    ladder_for,
    rung_named,
    score_part,
    set_task,
)

if TYPE_CHECKING:
    from rules.tables.schema import Tables

LOWEST_TARGET, HIGHEST_TARGET = 2, 30
_THROW = re.compile(r"(?:^|\s)(\d{1,2})\s*\+$|^(\d{1,2})$")


class Terms(Struct, frozen=True, omit_defaults=True):
    """What is asked for. Only `name` and `on` may be shown to the table."""

    name: str  # empty for a bare throw
    on: Literal["skill", "characteristic", "throw"] = "skill"
    difficulty: str | None = None
    target: Annotated[int, Meta(ge=LOWEST_TARGET, le=HIGHEST_TARGET)] | None = None
    dm: int = 0
    characteristic: Annotated[int, Meta(ge=0, le=5)] | None = None


def read_terms(
    typed: str | None,
    difficulty: str | None = None,
    target: int | None = None,
    dm: int = 0,
    characteristic: int | None = None,
    *,
    as_typed: bool = False,
) -> Terms:
    """A throw may follow the skill, as in "Pilot 8+". One taken `as_typed` need not be known."""
    typed = (typed or "").strip()
    if throw := _THROW.search(typed):
        if target not in (None, number := int(throw[1] or throw[2])):
            raise Refusal(f"That gives two targets, {number}+ and {target}+. Give one.")
        typed, target = typed[: throw.start()], number
    if target is not None and not LOWEST_TARGET <= target <= HIGHEST_TARGET:
        raise Refusal(f"A target is from {LOWEST_TARGET} to {HIGHEST_TARGET}, such as 8 for 8+.")
    if target is not None and difficulty:
        raise Refusal("Give a difficulty or a target, and not both.")
    terms = Terms("", "throw", difficulty, target, dm, characteristic)
    alone = characteristic_named(typed) if typed else characteristic
    if alone is not None:
        if characteristic not in (None, alone):
            raise Refusal("That names two characteristics. Give one, or a skill with one.")
        return replace(
            terms, name=CHARACTERISTICS[alone], on="characteristic", characteristic=alone
        )
    if typed:
        return replace(terms, name=skill_named(typed, as_typed=as_typed), on="skill")
    if target is None:
        raise Refusal("Name a skill or a characteristic, or give a target such as 8 for 8+.")
    return terms


def check(character: Character, terms: Terms, tables: "Tables", dice: Dice) -> Attempt:
    require_conscious(character, "attempt a task")
    if terms.on == "skill":
        return attempt(
            character,
            terms.name,
            terms.difficulty,
            tables,
            dice,
            dm=terms.dm,
            characteristic=terms.characteristic,
            target=terms.target,
        )
    edition, ladder = character.edition, ladder_for(tables, character.edition)
    if terms.characteristic is None:
        rung, part = "", None
        margin = ladder_for(tables, "classic").margin if edition == "tne" else ladder.margin
        task = Task("2D", terms.target or 0, terms.dm, margin)
    else:
        rung, number = difficulty_of(tables, edition, terms.difficulty, terms.target)
        part = score_part(character, terms.characteristic)
        if edition == "classic" and terms.target is None:
            harder_by = int(number - difficulty_of(tables, edition, None, None)[1])
            task = Task("2D under", part.score - harder_by, terms.dm, ladder.margin)
        else:
            task = set_task(edition, ladder, number, 0, part.score, dm=terms.dm)
    faces = task.roll(dice)
    return Attempt(terms.name, None, rung, task, faces, None, part, terms.dm, needs_skill=False)


def _rungs(tables: "Tables", edition: Edition) -> list[str]:
    """Easiest first."""
    rungs = ladder_for(tables, edition).rungs
    return sorted(rungs, key=rungs.__getitem__, reverse=edition == "tne")


def _steps_from_everyday(tables: "Tables", edition: Edition) -> dict[str, int]:
    rungs = _rungs(tables, edition)
    everyday = rungs.index(rung_named(tables, edition, None))
    return {rung: index - everyday for index, rung in enumerate(rungs)}


def all_rungs(tables: "Tables") -> dict[str, int]:
    """Every edition's difficulties, easiest first, each with its steps from the everyday one."""
    steps: dict[str, int] = {}
    for edition in EDITIONS:
        steps = _steps_from_everyday(tables, edition) | steps
    return dict(sorted(steps.items(), key=lambda rung: rung[1]))


def with_any_rung(terms: Terms, tables: "Tables") -> Terms:
    """With the difficulty, which may be any edition's, properly spelt."""
    if terms.difficulty is None or terms.difficulty in all_rungs(tables):
        return terms
    rungs = {fold(name): name for name in all_rungs(tables)}
    if fold(terms.difficulty) not in rungs:
        choices = ", ".join(rungs.values())
        raise Refusal(f"{quoted(terms.difficulty)} is not a difficulty. Choose from: {choices}.")
    return replace(terms, difficulty=rungs[fold(terms.difficulty)])


def for_edition(terms: Terms, tables: "Tables", edition: Edition) -> Terms:
    """One call serves a mixed crew: a difficulty that an edition lacks becomes its nearest."""
    own = _steps_from_everyday(tables, edition)
    if terms.target is not None and edition == "tne" and terms.on != "throw":
        targets, wanted = ladder_for(tables, "classic").rungs, terms.target
        like = min(reversed(targets), key=lambda rung: abs(targets[rung] - wanted))
        steps = _steps_from_everyday(tables, "classic")[like]
    elif terms.difficulty and terms.difficulty not in own:
        steps = all_rungs(tables).get(terms.difficulty, 0)
    else:
        return terms
    return replace(terms, target=None, difficulty=min(own, key=lambda rung: abs(own[rung] - steps)))
