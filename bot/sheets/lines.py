"""Cuts a stat block's lines into labelled parts, and finds the scores in them."""

import re

from bot.sheets import scores
from bot.sheets.amounts import STARTS_SUM
from bot.sheets.facts import facts_masked
from bot.sheets.labels import LABELS, SHARED_LEVELS, UNUSED, heading_named
from bot.sheets.layout import WORD, Line, lay_out
from bot.sheets.text import EDGES, at, is_blank
from rules.refusal import Refusal
from rules.vocabulary import SCORE_NAMES, is_skill

SKILL_LISTS = ("skills", "talents", *SHARED_LEVELS)
LISTS = (*SKILL_LISTS, "ratings", "medals", "possessions")
_BESIDE_A_UPP = (None, "upp", "name", "age", "terms", "rank", "service", "status")
_ANY = "|".join(map(re.escape, sorted(LABELS, key=len, reverse=True)))
# Without a colon, most labels could as well begin a name or a skill.
_LEADING = (
    "name|characteristics|stats|attributes|edition|careers?|rank|talents|psionics|ratings|medals"
    "|benefits|equipment|possessions|gear|home ?world|species|notes|debts?|salary|height|weight"
    "|hits|initiative|ship shares|seed|term(?= \\d)|terms(?=\\s+\\d)|level[ -]\\d(?: skills)?"
)
_LABEL = re.compile(
    rf"(?<![^\s,;|(/])(?:(?!(?:service|history) ?: ?\d\d?\b(?! terms?))(?<!heavy )({_ANY}) ?[:=]"
    rf"|(?<![^\t])(?!(?:service|history)\t\d)({_ANY})\t"
    rf"|^({_LEADING})\b(?!-|[a-z ]{{1,20}}:)|(?<![a-z] )(skills)\b"
    r"|(upp)\b(?=\W{0,20}+(?:[a-z]{0,5}\d|[a-f]{6}\b|[a-f] |str))"
    r"|(cash|money|credits|pension|retirement pay|debt|salary)(?: of)?"
    rf"(?=\s{{1,20}}+{STARTS_SUM}))",
    re.IGNORECASE,
)
_VALUE = re.compile(r"[:\t†]")
_OPENS_ASIDE = re.compile(r"term \d|ship:", re.IGNORECASE)


def read_lines(text: str) -> list[Line]:
    """A heading's label covers the lines under it: a list's or an aside's all, another's one."""
    lines = lay_out(text)
    aside, heading, label = None, None, None
    for above, line in zip([None, *lines], lines, strict=False):
        is_parted = bool(line.gap) and not (above and not above.parts and above in (aside, heading))
        if aside and _closes(aside, line, is_parted and line.gap == "blank"):
            aside = None
        if heading and (line.depth or is_parted):
            heading, label = None, None
        if own := _heading(line, label):
            aside = aside if aside and aside.depth else line if own == "aside" else None
            heading, label = line, None if own == "aside" else own
        else:
            with at(f"Line {line.number}"):
                last, is_open = _divide(line, label)
            if is_open:
                heading, label = heading or line, last
            elif label not in LISTS or last != label or line.scores.keys() - {"Psi"}:
                heading, label = None, None
            aside = aside or (line if _OPENS_ASIDE.match(line.text) else None)
        line.aside = aside
    return lines


def _closes(aside: Line, line: Line, is_parted: bool) -> bool:
    """Under a Markdown heading it runs to the next of that rank, and otherwise for a paragraph."""
    return 0 < line.depth <= aside.depth if aside.depth else bool(line.depth) or is_parted


def _heading(line: Line, under: str | None) -> str | None:
    """The field of a line that is only a label."""
    title = line.text.rstrip(": ")
    field = heading_named(title) if len(title) < 40 and not _VALUE.search(title) else None
    if field in SCORE_NAMES.values() or (under in SKILL_LISTS and is_skill(title)):
        return None
    is_a_word = field in ("name", "dead", "status") and title.lower() not in ("name", "status")
    return None if is_a_word and not line.text.endswith(":") else field


def _divide(line: Line, label: str | None) -> tuple[str | None, bool]:
    """Fills in a line's parts. Returns its last label, and whether that promises more."""
    parts, start = [], 0
    for found in _LABEL.finditer(line.text):
        own = LABELS.get(found[found.lastindex or 0].lower(), "other")
        parts.append((label, line.text[start : found.start()]))
        label, start = own, found.start() if own in UNUSED else found.end()  # a note quotes it
    parts.append((label, line.text[start:]))
    for index, (field, text) in enumerate(parts):
        if WORD.search(text) and not is_blank(text):
            _add_part(line, field, text.strip(" \t:="), is_carried=index == 0)
    return label, label in LISTS and line.text.endswith((",", ":"))


def _add_part(line: Line, label: str | None, text: str, is_carried: bool) -> None:
    if label in (*_BESIDE_A_UPP, "skills", "talents"):
        spelt, text = scores.spelt_out(text)
        scores.merge(line.scores, spelt)
    if label == "upp":
        label, text = None, _without_upp(line, text.strip(EDGES), scores.LABELLED_UPP)
    if label in _BESIDE_A_UPP:
        text = _without_upp(line, text, scores.BARE_UPP)
    elif is_carried and (rest := _without_upp(line, text, scores.BARE_UPP)) != text:
        label, text = None, rest  # the next character has begun
    line.parts.append((label, text))


def _without_upp(line: Line, text: str, pattern: re.Pattern[str]) -> str:
    found = list(pattern.finditer(facts_masked(text)))
    if len(found) > 1:  # a name in capitals can be all hex letters
        found = [upp for upp in found if not upp[0].isalpha()] or found
    if not found:
        return text
    if len({upp[0] for upp in found}) > 1:
        raise Refusal(f"Both {found[0][0]} and {found[1][0]} look like a UPP. Put Cr before a sum.")
    scores.merge(line.scores, scores.read_upp(found[0][0]))
    line.has_upp = True
    return f"{text[: found[0].start()]}|{text[found[0].end() :]}"
