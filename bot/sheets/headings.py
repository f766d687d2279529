"""Unlabelled words, such as "Merchant 3rd Officer Odile Marsh"."""

import re
from typing import NamedTuple

from bot.sheets.editions import edition_named
from bot.sheets.facts import DEATH, NARRATIVE
from bot.sheets.labels import is_filler
from bot.sheets.secrecy import TITLE
from bot.sheets.skills import is_possession
from bot.sheets.text import EDGES
from rules.character import MAX_NAME
from rules.specialties import fold
from rules.vocabulary import is_skill, words

_GAP = re.compile(
    r"[;|·•\t]|\((?! ?x ?\d)|(?<!\d)\)|(?<!x\d)\)|,(?!\d{3}| (?:Jr|Sr|[IVX]{1,3})\b)|  | [-/] "
)
_SURNAME_FIRST = re.compile(
    r"(?P<last>(?:(?:van|von|de[lnr]?|d[aiu]|d[ao]s|l[ae]|al|el) ){0,2}[\w'’-]+), "
    r"(?P<first>[\w'’-]+(?: [\w'’.-]+)?)(?= *(?:[|\t(]|$))",
    re.IGNORECASE,
)
_AFTER_NAME = re.compile(r"(.{1,60}?)(?:, | - | \(| of the | the )([^(),]{1,60})\)?")
_FORMER = re.compile(r"(?:ex[- ]|former |retired )", re.IGNORECASE)
_NOT_A_NAME = re.compile(
    r"(?:(?:human|vargr|aslan|vilani|solomani|zhodani|male|female|non-binary|[mf]|retired) ?){1,3}$"
    r"|(?:fe)?male |non-binary |(?:here|this) is |here['’]s |.*(?:[?!]$|:)|[\d\W]*$"
    r"|.*\w-\d\d?\b|\S+ .* \d\d?\b|.* \d{3}\b",
    re.IGNORECASE,
)


class Phrase(NamedTuple):
    text: str
    fields: dict[str, str]  # what it holds, if it is understood


def phrases(text: str) -> list[Phrase]:
    found = []
    name = _SURNAME_FIRST.match(text)
    if name and all(_fields(half) == {"name": half} for half in name.groups()):
        found, text = [Phrase(name[0], {"name": name[0]})], text[name.end() :]
    pieces = (piece.strip(EDGES.replace(".", "") + '"') for piece in _GAP.split(text))
    return found + [Phrase(piece, _fields(piece)) for piece in pieces if not is_filler(piece)]


def career_in(text: str) -> dict[str, str]:
    """The service and rank in "Ex-Navy Commander", or nothing if it holds anything else."""
    fields, rest = styled(text)
    return fields if "service" in fields and not rest else {}


def styled(text: str) -> tuple[dict[str, str], str]:
    """The service and rank that stand before or after a name, and the name."""
    former = _FORMER.match(text)
    rest = text[former.end() if former else 0 :].split()
    known, fields = words(), dict[str, str]()
    for _ in range(2):
        # Some careers are given names too, so "Hunter Gray" is left whole.
        careers = known.careers if former or len(rest) != 2 or fold(rest[1]) in known.ranks else {}
        kinds = {"service": known.services | careers, "rank": known.ranks}
        for count, field in (
            (n, field) for n in (4, 3, 2, 1) for field in kinds if field not in fields
        ):
            if len(rest) >= count and (key := fold("".join(rest[:count]))) in kinds[field]:
                fields[field], rest = kinds[field][key], rest[count:]
                break
    if "rank" not in fields:  # as in "Senior Lieutenant" and "Rank 3", before a whole name
        ends = (n for n in (3, 2) if len(rest) > n + 1 and _ends_rank(rest[n - 2], rest[n - 1]))
        if count := next(ends, 0):
            fields["rank"], rest = " ".join(rest[:count]), rest[count:]
    if trailing := _AFTER_NAME.fullmatch(" ".join(rest)):
        more, other = styled(trailing[2])
        if more and not other:
            return more | fields, trailing[1]
    if len(rest) > 2 and "service" not in fields and fold(rest[-1]) in known.services:
        fields["service"] = rest.pop()
    return fields, " ".join(rest)


def _ends_rank(before: str, word: str) -> bool:
    return fold(word) in words().ranks or (before == "Rank" and word.isdecimal())


def _fields(text: str) -> dict[str, str]:
    if len(text) > MAX_NAME * 2:
        return {}
    if is_possession(text):
        return {"possessions": text}
    if DEATH.match(text):
        return {"status": "dead"}
    if len(text) > 2 and edition_named(text) and fold(text) != "mega":
        return {"edition": text}
    fields, name = styled(text.rstrip("."))
    if not name:
        return fields
    is_prose = name.count(" ") > 5 or len(name) > MAX_NAME or NARRATIVE.search(name)
    if is_prose or _NOT_A_NAME.match(name) or is_skill(name) or TITLE.fullmatch(name):
        return {}
    return fields | {"name": name + "." * text.endswith(("Jr.", "Sr."))}
