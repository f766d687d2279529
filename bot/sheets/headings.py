"""Unlabelled words, such as "Merchant 3rd Officer Odile Marsh"."""

import re
from typing import NamedTuple

from bot.sheets.labels import edition_named
from bot.sheets.secrecy import TITLE
from bot.sheets.text import EDGES
from rules.character import MAX_NAME
from rules.specialties import fold
from rules.vocabulary import is_skill, words

_GAP = re.compile(r"[;|·•\t()]|,(?!\d{3})|  | [-/] ")
_FORMER = re.compile(r"(?:ex[- ]|former |retired )", re.IGNORECASE)
_BENEFIT = re.compile(
    r"(?:\d\d? ?x? )?(?:(?:high|mid|middle|low) (?:passage|psg)s?|tas(?: member(?:ship)?)?"
    r"|travell?ers?['’]?s? aid(?: society)?|free trader|scout ship|ship shares?)"
    r"(?:[ x-]{1,3}\d\d?)?",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"(?:(?:human|vargr|aslan|vilani|solomani|zhodani|male|female|[mf]|retired) ?){1,3}$"
    r"|(?:here|this) is |here['’]s |.*(?:[?!]$|:)|[\d\W]*$"
    r"|.*\w-\d\d?\b|\S+ .* \d\d?\b|.* \d{3}\b",
    re.IGNORECASE,
)
_DEAD = ("dead", "deceased", "kia", "killed")


class Phrase(NamedTuple):
    text: str
    fields: dict[str, str]  # what it holds, if it is understood


def phrases(text: str) -> list[Phrase]:
    pieces = (piece.strip(EDGES.replace(".", "") + '"') for piece in _GAP.split(text))
    return [Phrase(piece, _fields(piece)) for piece in pieces if piece.strip(".")]


def career_in(text: str) -> dict[str, str]:
    """The service and rank in "Ex-Navy Commander", or nothing if it holds anything else."""
    fields = _fields(text)
    return fields if "service" in fields and "name" not in fields else {}


def is_benefit(text: str) -> bool:
    return bool(_BENEFIT.fullmatch(text))


def _fields(text: str) -> dict[str, str]:
    if len(text) > MAX_NAME * 2:
        return {}
    if is_benefit(text):
        return {"possessions": text}
    if fold(text) in _DEAD:
        return {"status": "dead"}
    if len(text) > 2 and edition_named(text) and fold(text) != "mega":
        return {"edition": text}
    rest = (text[former.end() :] if (former := _FORMER.match(text)) else text).rstrip(".").split()
    if career := words().careers.get(fold("".join(rest))):
        return {"service": career}
    fields = {}
    for field, known in (("service", words().services), ("rank", words().ranks)):
        for count in (3, 2, 1):
            if len(rest) >= count and fold("".join(rest[:count])) in known:
                fields[field], rest = " ".join(rest[:count]), rest[count:]
                break
    if not (name := " ".join(rest)):
        return fields
    is_prose = len(rest) > 6 or len(name) > MAX_NAME
    if is_prose or _NOT_A_NAME.match(name) or is_skill(name) or TITLE.fullmatch(name):
        return {}
    return fields | {"name": name + "." * text.endswith(("Jr.", "Sr."))}
