"""What a typed skill means. The answer never depends on a sheet, so the table may be told it."""

import re
from functools import cache
from string import capwords

from rules.character import CHARACTERISTICS, TNE_ATTRIBUTES, Character, clean_name
from rules.refusal import Refusal, quoted
from rules.skills import skill_match
from rules.specialties import ALIASES, fold
from rules.vocabulary import SCORE_NAMES, is_skill, spelling, words

_LEVEL_AFTER = re.compile(r"(?<=\D)[\s:=+–—−-]*(\d{1,2}|\(\d{1,2}\))$")
_INDEX = {
    fold(name): index
    for names in (CHARACTERISTICS, TNE_ATTRIBUTES)
    for index, name in enumerate(names)
}


class UnknownSkill(Refusal):
    """`name` is what was typed, tidied, for a user who means it all the same."""

    def __init__(self, name: str) -> None:
        self.name, self.guesses = name, _guesses(name)
        hint = f" Did you mean {' or '.join(self.guesses)}?" if self.guesses else ""
        super().__init__(f"{quoted(name)} is not a skill that I know.{hint}")


def without_level(typed: str) -> str:
    return _LEVEL_AFTER.sub("", typed.strip())


def characteristic_named(typed: str) -> int | None:
    return _INDEX.get(fold(SCORE_NAMES.get(fold(without_level(typed)), "")))


@cache
def _lone_branches() -> dict[str, str]:
    """Branches that name their skill unaided, as "slug" does and "personal" does not."""
    cascades = ("Gun Combat", "Melee", "Gunner", "Engineer", "Pilot", "Drive", "Electronics")
    return {
        key: f"{skill} ({branch})"
        for skill in cascades
        for key, branch in words().branches[skill].exact.items()
        if len(key) > 3 and key != "grav"
    }


def known_skills() -> list[str]:
    return [name for name in words().skills.names.values() if name not in words().talents]


def _guesses(name: str) -> list[str]:
    from rapidfuzz import fuzz, process  # slow to import

    near = process.extract(
        name, known_skills(), scorer=fuzz.ratio, processor=fold, score_cutoff=60, limit=3
    )
    return [skill for skill, _, _ in near]


def skill_or_talent_named(typed: str, *, as_typed: bool = False) -> str:
    """In any case, by alias or branch, with a level after it, or misspelt."""
    name = clean_name(without_level(clean_name(typed, "skill")), "skill")
    if not is_skill(name) and (branch := _lone_branches().get(fold(name))):
        return branch
    if (spelt := spelling(name)).known:
        return clean_name(spelt.name, "skill")
    if specialty := ALIASES.get(fold(name)):
        return specialty
    name = clean_name(capwords(name), "skill") if name.islower() else name
    if not as_typed:
        raise UnknownSkill(name)
    return name


def skill_named(typed: str, *, as_typed: bool = False) -> str:
    """The proper name of a skill to roll. An unknown one is refused, or taken `as_typed`."""
    if (index := characteristic_named(typed)) is not None:
        raise Refusal(f"{CHARACTERISTICS[index]} is a characteristic. Name a skill.")
    if SCORE_NAMES.get(fold(without_level(typed))) == "Psi":
        raise Refusal("Psionic strength is no skill. Use a power with /psi use.")
    name = skill_or_talent_named(typed, as_typed=as_typed)
    if (talent := name.partition(" (")[0]) in words().talents:
        raise Refusal(f"{talent} is a talent, not a skill. Use its powers with /psi use.")
    return name


def skill_on_sheet(typed: str, character: Character) -> str:
    """As `skill_named`, but a house skill will do if the character has it."""
    try:
        return skill_named(typed)
    except UnknownSkill as unknown:
        if skill_match(character.edition, character.skills, unknown.name):
            return unknown.name
        raise
