"""Cuts a stat block's lines into labelled parts, and finds the scores in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.sheets import scores
from bot.sheets.amounts import MONEY, NUMBER, STARTS_SUM, YEARLY
from bot.sheets.labels import LABELS
from bot.sheets.limits import MAX_LINES
from bot.sheets.scores import Scores
from bot.sheets.skills import wraps
from bot.sheets.text import EDGES, at, is_blank, plain
from rules.refusal import Refusal
from rules.specialties import fold
from rules.vocabulary import SCORE_NAMES

Part = tuple[str | None, str]  # a field, if the text has a label, and the text

_LISTS = ("skills", "talents", "ratings", "medals", "possessions", "other")
_ANY = "|".join(sorted(LABELS, key=len, reverse=True))
# Without a colon, most labels could as well begin a name or a skill.
_LEADING = (
    "name|characteristics|stats|attributes|edition|careers?|rank|talents|psionics|ratings|medals"
    "|benefits|equipment|possessions|gear|home ?world|species|notes|debts?|salary|height|weight"
    "|hits|initiative|ship shares|term(?= \\d)|terms(?=\\s+\\d)"
)
_LABEL = re.compile(
    rf"(?<![^\s,;|(/])(?:(?!service ?: ?\d\d?\b(?! terms?))(?<!heavy )({_ANY}) ?[:=]"
    rf"|^({_ANY})$|(?<![^\t])(?!(?:service|history)\t\d)({_ANY})\t"
    rf"|^({_LEADING})\b(?!-)|(upp|skills)\b"
    r"|(cash|money|credits|pension|retirement pay|debt|salary)(?: of)?"
    rf"(?=\s{{1,20}}+{STARTS_SUM}))",
    re.IGNORECASE,
)
FACT = re.compile(
    rf"(?P<pension>{MONEY}|(?<![\w,.]){NUMBER}(?={YEARLY}))"
    rf"(?:(?:{YEARLY})? (?:annual )?(?:pension|retirement(?: pay)?)|{YEARLY})"
    rf"|(?P<credits>{MONEY})"
    r"|\baged?[ \t-]{0,20}+(?P<age>\d{1,3})\b(?![.,]\d)(?: years(?: old)?)?"
    r"|\b(?P<years>\d{1,3})(?: years old| yrs old| ?y/?o)\b"
    r"|(?<![\w.-])(?P<terms>\d\d?)[ -]terms?\b(?![ \t]{1,20}+\d\d?$)"
    r"|\bterms (?P<served>\d\d?)\b|(?P<status>†)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(?:[#>•·◦▪+-]{1,6} ?(?![\d#>+-])|[#>•+-]{1,6} |\d{1,3}[.)] ){1,3}")
_WORD = re.compile(r"[^\W_]|†")


@dataclass(slots=True)
class Line:
    number: int
    text: str
    opens_paragraph: bool
    parts: list[Part] = field(default_factory=list)
    scores: Scores = field(default_factory=dict)
    has_upp: bool = False

    def has(self, label: str) -> bool:
        return any(own == label for own, _ in self.parts)


def read_lines(text: str) -> list[Line]:
    lines = list(_joined(text))
    carried = None
    for line in lines:
        with at(f"Line {line.number}"):
            carried = _divide(line, None if line.opens_paragraph else carried)
    return lines


def _joined(text: str) -> Iterator[Line]:
    """Lines without their markup, with a wrapped skill or a grid of scores put back on one."""
    raw = text.split("\n", MAX_LINES)
    if len(raw) > MAX_LINES:
        raise Refusal(f"That is more than {MAX_LINES:,} lines of text.")
    held, gap = None, True
    for number, typed in enumerate(raw, 1):
        with at(f"Line {number}"):
            line = _BULLET.sub("", plain(typed)).strip(" |")
            if not _WORD.search(line):
                gap = gap or not (held and _grid_names(held.text))
            elif held and not gap and (both := _join(held.text, line)):
                held.text = plain(both)
            else:
                if held:
                    yield held
                held, gap = Line(number, line, gap), False
    if held:
        yield held


def _grid_names(text: str) -> list[str]:
    names = text[:200].replace("|", " ").replace("Social S", "SocialS").split()
    return names if len(names) > 2 and all(fold(n) in SCORE_NAMES for n in names) else []


def _join(line: str, following: str) -> str | None:
    if (names := _grid_names(line)) and len(values := scores.unnamed_values(following)) == len(
        names
    ):
        return " ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))
    return f"{line} {following}" if len(line) < 2000 and wraps(line, following) else None


def _divide(line: Line, carried: str | None) -> str | None:
    """Fills in a line's parts, and returns the label that runs on to the next line."""
    parts: list[Part] = []
    label, start, is_bare = carried, 0, False
    for found in _LABEL.finditer(line.text):
        parts.append((label, line.text[start : found.start()]))
        label = LABELS.get(found[found.lastindex or 0].lower(), "other")
        start = found.start() if label == "other" else found.end()  # a note quotes the label too
        is_bare = found.end() == len(line.text)
    parts.append((label, line.text[start:]))
    for index, (own, text) in enumerate(parts):
        if _WORD.search(text) and not is_blank(text):
            _add_part(line, own, text.strip(" \t:="), is_carried=index == 0)
    if is_bare:
        return label
    if label not in _LISTS or line.scores:
        return None
    # A list runs to the paragraph's end once it has a line of its own, or a comma promises one.
    return label if len(parts) == 1 or line.text.endswith(",") else None


def _add_part(line: Line, label: str | None, text: str, is_carried: bool) -> None:
    if label == "upp":
        label, text = None, _without_labelled_upp(line, text.strip(EDGES + "()"))
    if label in (None, "name", "age", "terms", "rank", "service", "skills", "talents"):
        spelt, text = scores.spelt_out(text)
        scores.merge(line.scores, spelt)
    if label in (None, "name", "age", "terms", "rank", "service"):
        text = _without_upp(line, text)
    elif is_carried and label in _LISTS and (rest := _without_upp(line, text)) != text:
        label, text = None, rest  # the next character has begun
    line.parts.append((label, text))


def _without_labelled_upp(line: Line, text: str) -> str:
    """Takes the forms that only a label marks as a UPP, such as "7 8 9 10 11 6"."""
    if not text or scores.spelt_out(text)[0] or scores.BARE_UPP.search(text):
        return text
    upp, *rest = [text] if scores.unnamed_values(text) or len(text) < 8 else text.split(None, 1)
    _take_upp(line, upp.strip(EDGES))
    return "".join(rest)


def _without_upp(line: Line, text: str) -> str:
    no_sums = FACT.sub(lambda fact: " " * len(fact[0]), text)
    found = list(scores.BARE_UPP.finditer(no_sums))
    if len(found) > 1:  # a name in capitals can be all hex letters
        found = [upp for upp in found if not upp[0].isalpha()] or found
    if len({upp[0] for upp in found}) > 1:
        raise Refusal(f"Both {found[0][0]} and {found[1][0]} look like a UPP. Put Cr before a sum.")
    if not found:
        return text
    _take_upp(line, found[0][0])
    return f"{text[: found[0].start()]}|{text[found[0].end() :]}"


def _take_upp(line: Line, upp: str) -> None:
    scores.merge(line.scores, scores.read_upp(upp))
    line.has_upp = True
