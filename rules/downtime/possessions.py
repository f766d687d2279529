"""Gear: a list of names, in which a thing held twice is named twice."""

import re

from rules.character import MAX_POSSESSIONS, clean_name
from rules.refusal import Refusal, quoted
from rules.specialties import fold

_ENTRY = re.compile(
    r"([+\-−–]?)\s*(?:(\d{1,4})\s*[x×]\s+)?(.*?)(?:\s+[x×]\s?(\d{1,4}))?", re.DOTALL
)
_BETWEEN = re.compile(r"[;\n]|,(?!\d{3}\b)(?![^(]*\))")


def read_changes(typed: str) -> list[tuple[str, int]]:
    """Each thing with its change in number, from "Rifle, Medkit x2, -Low Passage"."""
    changes = []
    for part in filter(None, map(str.strip, _BETWEEN.split(typed))):
        entry = _ENTRY.fullmatch(part)
        assert entry  # every part of the pattern is optional
        number = int(entry[2] or entry[4] or 1)
        changes.append(
            (clean_name(entry[3], "possession"), number if entry[1] in ("", "+") else -number)
        )
    if not changes:
        raise Refusal("List possessions such as: Rifle, Medkit x2, -Low Passage.")
    return changes


def _as_held(held: list[str], name: str) -> str | None:
    alike = (each for each in held if fold(each) and fold(each) == fold(name))
    return name if name in held else next(alike, None)


def take(held: list[str], name: str, number: int) -> tuple[list[str], str]:
    """What is left, and the thing's name as it was held."""
    found, left = _as_held(held, name), list(held)
    if found is None:
        raise Refusal(f"There is no {quoted(name)} among the possessions.")
    if held.count(found) < number:
        raise Refusal(f"There is only {held.count(found)} of {quoted(found)}, and not {number}.")
    for _ in range(number):
        left.remove(found)
    return left, found


def add(held: list[str], name: str, number: int) -> list[str]:
    if len(held) + number > MAX_POSSESSIONS:
        raise Refusal(f"A character can have {MAX_POSSESSIONS} possessions at most.")
    return held + [_as_held(held, name) or name] * number


def changed(held: list[str], typed: str) -> list[str]:
    for name, number in read_changes(typed):
        held = add(held, name, number) if number >= 0 else take(held, name, -number)[0]
    return held
