"""The automatic chooser: a careful player who likes useful skills."""

from collections.abc import Collection

from rules.career.enlistment import BEST_FOR
from rules.career.life import NO, YES, Choices, Chooser, Life
from rules.career.mustering import BENEFITS, CASH, WITH_DM, excess_levels
from rules.career.passage import INJURY
from rules.dice import Dice
from rules.skills import specialty_of

_LAST_SEARCH_AGE = 25
_COMFORTABLE = 15_000


def autopilot(
    whims: Dice, terms: int = 4, *, skills: Collection[str] = (), arm: str | None = None
) -> Chooser:
    """`whims` are dice of its own, so that a career's dice fall the same whoever chooses.

    It serves up to `terms` terms, and leans towards any `skills` or `arm` that it is given.
    """
    pick = whims.pick

    def by_skills(_life: Life, choices: Choices) -> str:
        if skills:
            wanted = max(choices, key=lambda name: sum(row in skills for row in choices[name]))
            if any(row in skills for row in choices[wanted]):
                return wanted
        return pick(tuple(choices))

    def table(life: Life, choices: Choices) -> str:
        if excess_levels(life) >= 0:  # another level would only be given up at the end
            return next(
                (name for name in ("Personal Development", "Life") if name in choices), ""
            ) or (by_skills(life, choices))
        return by_skills(life, choices)

    def by_arm(life: Life, choices: Choices) -> str:
        return arm if arm is not None and arm in choices else by_skills(life, choices)

    def talent(_life: Life, choices: Choices) -> str:
        plans = [name for name in choices if name.startswith(BEST_FOR)]
        if arm and BEST_FOR + arm in plans:
            return BEST_FOR + arm
        likeliest = max(plans or choices, key=lambda name: choices[name])
        return pick((likeliest, *plans))

    def weapon(life: Life, choices: Choices) -> str:
        for name in life.character.skills:
            if name in choices and name not in life.character.possessions:
                return name
        return next(iter(choices)) if life.character.possessions else pick(tuple(choices))

    def cascade(life: Life, choices: Choices) -> str:
        for name in life.character.skills:
            if name in choices:
                return name
        return pick(tuple(choices))

    def limit(_life: Life, choices: Choices) -> str:
        def dearness(name: str) -> tuple[bool, bool, int]:
            rated = specialty_of("classic", name) is not None
            return name in skills, rated, -int(choices[name][0])

        return min(choices, key=dearness)

    return {
        "search": lambda life, _: YES if life.career.age <= _LAST_SEARCH_AGE else NO,
        "talent": talent,
        "academy": lambda _life, _: YES,
        "arm": by_arm,
        "general": lambda _life, _: YES,  # special assignments are safer, and teach more
        "risk": _free_risk,
        "promotion": lambda _life, _: YES,
        "table": table,
        "cascade": cascade,
        "cross-training": by_skills,
        "secondment": lambda _life, choices: max(choices, key=lambda name: choices[name][::-1]),
        "stay": lambda _life, _: NO,
        "fate": lambda _life, _: INJURY,
        "injury": lambda _life, choices: max(choices, key=lambda name: choices[name]),
        "reenlist": lambda life, _: YES if life.career.terms < terms else NO,
        "transfer": lambda _life, choices: next(iter(choices)),
        "muster": _muster,
        "weapon": weapon,
        "limit": limit,
    }


def _free_risk(_life: Life, choices: Choices) -> str:
    """The most risk that leaves the chance of survival as it is."""
    return [risk for risk, chances in choices.items() if chances[0] == choices["0"][0]][-1]


def _muster(life: Life, choices: Choices) -> str:
    table = CASH if CASH in choices and life.character.credits < _COMFORTABLE else BENEFITS
    return table + WITH_DM if table + WITH_DM in choices else table
