"""A stat block's lines without their markup, and with what layout has parted put back together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from bot.sheets.labels import is_filler
from bot.sheets.limits import MAX_LINES
from bot.sheets.scores import Scores, unnamed_values
from bot.sheets.skills import as_branch, with_level_label, wraps
from bot.sheets.text import at, plain
from rules.refusal import Refusal
from rules.specialties import fold
from rules.vocabulary import SCORE_NAMES

Part = tuple[str | None, str]  # a field, if the text has a label, and the text
Gap = Literal["", "rule", "blank"]

WORD = re.compile(r"[^\W_]|†")
_BULLET = re.compile(r"^(?:[#>•·◦▪+-]{1,6} ?(?![\d#>+-])|[#>•+-]{1,6} |\d{1,3}[.)] ){1,3}")
_CELL_WALL = re.compile(r" *(?:\||\.{3,}) *")


@dataclass(slots=True, eq=False)
class Line:
    number: int
    text: str
    gap: Gap  # what lies above it
    depth: int  # of a Markdown heading
    indent: int
    parts: list[Part] = field(default_factory=list)
    scores: Scores = field(default_factory=dict)
    has_upp: bool = False
    is_mention: bool = False  # its scores are not the character's present ones
    aside: "Line | None" = None  # the heading of a history or the like that it stands under

    def has(self, *labels: str) -> bool:
        return any(own in labels for own, _ in self.parts)


def lay_out(text: str) -> list[Line]:
    lines: list[Line] = []
    parent = None  # the skill that the next line may be a branch of
    for line in _bare_lines(text):
        last = lines[-1] if lines else None
        if parent and (branch := as_branch(parent.text, line.text, line.indent > parent.indent)):
            if last is parent and not any(map(str.isdecimal, parent.text)):
                line.gap = lines.pop().gap
            line.text = branch
        elif last and (both := _joined(last, line)):
            with at(f"Line {line.number}"):
                last.text = plain(both)
            continue
        else:
            parent = line
        lines.append(line)
    return lines


def _bare_lines(text: str) -> Iterator[Line]:
    raw = text.split("\n", MAX_LINES)
    if len(raw) > MAX_LINES:
        raise Refusal(f"That is more than {MAX_LINES:,} lines of text.")
    gap: Gap = "blank"
    for number, typed in enumerate(raw, 1):
        with at(f"Line {number}"):
            marked = plain(typed)
        line = _BULLET.sub("", _CELL_WALL.sub("\t", marked))
        if WORD.search(line := line.strip(" \t|")):
            depth = len(marked) - len(marked.lstrip("#"))
            yield Line(number, with_level_label(line), gap, depth, len(typed) - len(typed.lstrip()))
            gap = ""
        elif marked[:1] != "|":
            gap = (gap or "rule") if marked else "blank"


def _joined(line: Line, following: Line) -> str | None:
    """A row of characteristics with the row of their scores, or a skill that has wrapped."""
    names = re.sub(r"(?i)social s", "socials", line.text[:200]).replace("|", " ").split()
    names = [name for name in names if not is_filler(name)]
    if names and all(fold(name) in SCORE_NAMES for name in names):
        first, _, rest = following.text.partition("\t")
        values = unnamed_values(rest if is_filler(first) else following.text)
        if len(values) == len(names):
            return " ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))
    is_wrapped = not following.gap and len(line.text) < 2000 and wraps(line.text, following.text)
    return f"{line.text} {following.text}" if is_wrapped else None
