"""Which edition a sheet is for: the one that it names, or the one whose skills it has."""

import re
from collections.abc import Iterable

from rules.character import Edition
from rules.specialties import fold
from rules.vocabulary import words

_NAMES: dict[Edition, str] = {
    "classic": "classic|ct|lbb|book1",
    "tne": "tne|(?:the)?newera",
    "megatraveller": "mega|mt",
    "mongoose": "(?:mongoose|mgt)(?:(?:1|2|1st|2nd)(?:e|ed|edition)?)?",
    "cepheus": "ce|cepheus(?:engine|light|deluxe)?",
}
_NAME = re.compile("|".join(f"(?P<{name}>{forms})" for name, forms in _NAMES.items()))
_SURE = 4  # the weight of a skill that only some editions have
_MARGIN = 3
# The New Era's skills are also the ratings' names, and MegaTraveller's are Classic's.
_TOLD_BY_SKILLS: tuple[Edition, ...] = ("mongoose", "cepheus", "classic")


def edition_named(text: str) -> Edition | None:
    found = _NAME.fullmatch(fold(text).replace("traveller", ""))
    return next((edition for edition in _NAMES if found and found[edition]), None)


def _fit(edition: Edition, skills: set[str]) -> int:
    """A name that people use loosely, as "Medic" for Medical, weighs only 1."""
    own = words().editions["classic" if edition == "megatraveller" else edition]
    names = {name.partition(" (")[0] for name in skills} | skills
    weights = [1 if name in words().loose else _SURE for name in names & own]
    # Where a sheet has both, Navigation is done on the ground.
    return sum(weights) + _SURE * ({"Astrogation", "Navigation"} <= names and "Astrogation" in own)


def edition_of(skills: Iterable[str], default: Edition, margin: int = _MARGIN) -> Edition:
    """The default, unless another edition's names fit better by the margin."""
    held = set(skills)
    best = max(_TOLD_BY_SKILLS, key=lambda edition: _fit(edition, held))
    return best if _fit(best, held) - _fit(default, held) >= margin else default
