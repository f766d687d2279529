"""The automatic chooser: a careful player who likes useful skills."""

from collections.abc import Collection

from rules.career.enlistment import BEST_FOR
from rules.career.life import NO, YES, Choices, Chooser, Life
from rules.career.mustering import (
    BENEFITS,
    BENEFITS_WITH_DM,
    CASH,
    CASH_WITH_DM,
    SKILL_IN,
)
from rules.career.passage import INJURY
from rules.dice import Dice
from rules.skills import specialty_of

_LAST_SEARCH_AGE = 25
_COMFORTABLE = 15_000
_SELF_IMPROVEMENT = ("Personal Development", "Life")


class _Tastes:
    """The choices that depend on what the chooser is after, or on a whim."""

    def __init__(self, whims: Dice, skills: Collection[str], arm: str | None) -> None:
        self._pick, self._whim, self._skills, self._arm = whims.pick, whims.whim, skills, arm

    def by_skills(self, _life: Life, choices: Choices) -> str:
        if self._skills:
            worth = {name: sum(row in self._skills for row in choices[name]) for name in choices}
            if best := max(worth.values()):
                return self._pick([name for name in worth if worth[name] == best])
        return self._pick([*choices])

    def table(self, life: Life, choices: Choices) -> str:
        if life.career.terms > 2 and life.excess_levels() >= 0:  # more would only be given up
            for name in _SELF_IMPROVEMENT:
                if name in choices:
                    return name
        if self._skills:
            return self.by_skills(life, choices)
        return [*choices][self._whim() % len(choices)]

    def arm(self, life: Life, choices: Choices) -> str:
        return self._arm if self._arm and self._arm in choices else self.by_skills(life, choices)

    def talent(self, _life: Life, choices: Choices) -> str:
        plans = [name for name in choices if name.startswith(BEST_FOR)]
        if self._arm and BEST_FOR + self._arm in plans:
            return BEST_FOR + self._arm
        likeliest = max(plans or choices, key=choices.__getitem__)
        return self._pick([likeliest, *plans])

    def familiar(self, life: Life, choices: Choices) -> str:
        for name in life.character.skills:
            if name in choices:
                return name
        return self._pick([*choices])

    def weapon(self, life: Life, choices: Choices) -> str:
        first = next(iter(choices))
        return first if first.startswith(SKILL_IN) else self.familiar(life, choices)

    def limit(self, _life: Life, choices: Choices) -> str:
        def dearness(name: str) -> tuple[bool, bool, int]:
            rated = specialty_of("classic", name) is not None
            return name in self._skills, rated, -int(choices[name][0])

        return min(choices, key=dearness)


def autopilot(
    whims: Dice, terms: int = 4, *, skills: Collection[str] = (), arm: str | None = None
) -> Chooser:
    """`whims` are dice of its own, so that a career's dice fall the same whoever chooses.

    It serves up to `terms` terms, and leans towards any `skills` or `arm` that it is given.
    """
    tastes = _Tastes(whims, skills, arm)
    return {
        "search": lambda life, _: YES if life.career.age <= _LAST_SEARCH_AGE else NO,
        "talent": tastes.talent,
        "academy": lambda _life, _: YES,
        "arm": tastes.arm,
        "general": lambda _life, _: YES,  # special assignments are safer, and teach more
        "risk": _free_risk,
        "promotion": lambda _life, _: YES,
        "table": tastes.table,
        "cascade": tastes.familiar,
        "cross-training": tastes.by_skills,
        "secondment": lambda _life, choices: max(choices, key=lambda name: choices[name][::-1]),
        "stay": lambda _life, _: NO,
        "fate": lambda _life, _: INJURY,
        "injury": lambda _life, choices: max(choices, key=choices.__getitem__),
        "reenlist": lambda life, _: YES if life.career.terms < terms else NO,
        "transfer": lambda _life, choices: next(iter(choices)),
        "muster": _muster,
        "weapon": tastes.weapon,
        "limit": tastes.limit,
    }


def _free_risk(_life: Life, choices: Choices) -> str:
    """The most risk that leaves the chance of survival as it is."""
    return [risk for risk, chances in choices.items() if chances[0] == choices["0"][0]][-1]


def _muster(life: Life, choices: Choices) -> str:
    if life.character.credits < _COMFORTABLE and CASH in choices:
        return CASH_WITH_DM if CASH_WITH_DM in choices else CASH
    return BENEFITS_WITH_DM if BENEFITS_WITH_DM in choices else BENEFITS
