"""From a character's skills, under any edition's names, to the levels that they test at."""

from collections.abc import Mapping
from functools import cache, lru_cache

from rules import packaged
from rules.character import DEX, EDU, INT, SOC, Edition
from rules.specialties import ALIASES, CHARACTERISTIC, SPECIALTIES, Specialty, fold

_Key = tuple[str, str]  # a folded name and its folded branch
_Grant = tuple[Specialty, str]  # and the mark that it has in skills.toml
_HAS_SIBLINGS = ("mongoose", "cepheus")
_FIXING = {"Admin": EDU, "Legal": EDU, "Bribery": SOC, "Persuasion": SOC, "Forgery": DEX}


@lru_cache(maxsize=4096)
def _key(name: str) -> _Key:
    base, _, branch = name.partition("(")
    return fold(base), "*" if branch == "*)" else fold(branch)


def _grant(cell: str) -> _Grant:
    name = cell.lstrip("~0/")
    return ALIASES[fold(name)], cell.removesuffix(name)


@cache
def _tables() -> tuple[dict[_Key, list[_Key]], dict[str, dict[_Key, list[_Grant]]]]:
    data = packaged.table("skills")
    synonyms: dict[_Key, list[_Key]] = {}
    for group in data["same"]:
        for name in group:
            synonyms.setdefault(_key(name), []).extend(map(_key, group))
    editions = {
        edition: {_key(name): list(map(_grant, cells)) for name, cells in skills.items()}
        for edition, skills in data["editions"].items()
    }
    editions["megatraveller"] = editions["classic"]
    return synonyms, editions


def _names_for(key: _Key) -> list[_Key]:
    return [key, *_tables()[0].get(key, ())]


@lru_cache(maxsize=4096)
def _grants(edition: Edition, name: str) -> list[_Grant]:
    known = _tables()[1][edition]
    base, branch = _key(name)
    bare = _names_for((base, ""))
    branches = [(other, part) for part in (branch, "*") for other, _ in bare] if branch else []
    for key in (*_names_for((base, branch)), *branches, *bare):
        if key in known:
            return known[key]
    return []


def specialty_levels(edition: Edition, skills: Mapping[str, int]) -> dict[Specialty, int]:
    """The level at which each specialty tests, in card order. An absent one is unskilled."""
    return _specialty_levels(edition, tuple(skills.items())).copy()


@lru_cache(maxsize=512)
def _specialty_levels(
    edition: Edition, skills: tuple[tuple[str, int], ...]
) -> dict[Specialty, int]:
    best: dict[Specialty, int] = {}
    halved: dict[Specialty, int] = {}
    for name, level in skills:
        for specialty, mark in _grants(edition, name):
            if mark == "/":
                halved[specialty] = max(level // 2, halved.get(specialty, 0))
            else:
                worth = 0 if mark == "0" else level - 1 if mark == "~" else level
                best[specialty] = max(worth, best.get(specialty, 0))
    levels = halved | best
    return {specialty: levels[specialty] for specialty in SPECIALTIES if specialty in levels}


def specialty_of(edition: Edition, name: str) -> Specialty | None:
    """The specialty that a skill chiefly serves."""
    return next((specialty for specialty, mark in _grants(edition, name) if not mark), None)


def same_skill(edition: Edition, one: str, other: str) -> bool:
    """Navigation and Astrogation are one skill in Classic and two in Mongoose, for example."""
    if _key(one) == _key(other):
        return True
    known = _tables()[1][edition]
    distinct = _key(one) in known and _key(other) in known
    return not distinct and _key(other) in _names_for(_key(one))


def skill_level(edition: Edition, skills: Mapping[str, int], name: str) -> int | None:
    """The level that a task on any named skill or specialty uses; None if unskilled."""
    levels = [level for held, level in skills.items() if same_skill(edition, name, held)]
    if levels:
        return max(levels)
    base, branch = _key(name)
    family = {_key(held)[1]: level for held, level in skills.items() if _key(held)[0] == base}
    specialty = specialty_of(edition, name)
    # A specialty pools its branches, which a task in one of them must not.
    if specialty and not _is_sibling(edition, name, specialty, skills):
        return specialty_levels(edition, skills).get(specialty)
    if not family:
        return 0 if specialty else None
    if not branch:
        return max(family.values())
    return 0 if edition in _HAS_SIBLINGS else family.get("")


def _is_branch(edition: Edition, name: str) -> bool:
    """Cepheus names each branch of Gunnery as a skill of its own."""
    has_siblings = any(mark == "0" for _, mark in _grants(edition, name))
    return bool(_key(name)[1]) or (edition == "cepheus" and has_siblings)


def _is_sibling(
    edition: Edition, name: str, specialty: Specialty, skills: Mapping[str, int]
) -> bool:
    """Whether a branch is asked for, and the specialty comes only from other branches."""
    sources = [held for held in skills if specialty_of(edition, held) == specialty]
    branches = all(_is_branch(edition, each) for each in (name, *sources))
    return edition in _HAS_SIBLINGS and bool(sources) and branches


def characteristic_for(edition: Edition, name: str) -> int:
    named = ALIASES.get(fold(name)) if _grants(edition, name) else None
    if specialty := specialty_of(edition, name) or named:
        return CHARACTERISTIC[specialty]
    return next((i for skill, i in _FIXING.items() if same_skill(edition, name, skill)), INT)
