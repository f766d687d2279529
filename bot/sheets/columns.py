"""Characters who stand side by side, a column each."""

import csv
import re
from contextlib import suppress
from itertools import chain, dropwhile, pairwise, zip_longest

from bot.sheets import scores
from bot.sheets.blocks import read_blocks
from bot.sheets.draft import UNNAMED
from bot.sheets.labels import field_named, is_filler
from bot.sheets.reading import Reading
from bot.sheets.table import NO_HEADINGS, Row, check_size
from bot.sheets.text import at, check_count, is_blank, plain
from rules.character import Edition
from rules.refusal import Refusal

_SEPARATOR = re.compile(
    r'^[ |"*]{0,9}(?:str|strength|upp)[ :"*]{0,20}([\t|;,])', re.IGNORECASE | re.MULTILINE
)
_WALL = re.compile(r"([\t|])")
_WIDEST = 500
_UNSKILLED = re.compile(r"-\d\d?")


def text_rows(text: str) -> list[Row]:
    """Cells parted by the separator that follows a label of scores, or else lined up by spaces."""
    lines = text.split("\n")
    if found := _SEPARATOR.search(text) or _WALL.search(text):
        rows = csv.reader((line.strip(" |") for line in lines), delimiter=found[1])
        with suppress(csv.Error):
            return [[cell.strip() for cell in row] for row in rows]
    body = (line[:_WIDEST] for line in dropwhile(lambda title: "  " not in title.strip(), lines))
    inked = "".join(max(column) for column in zip_longest(*body, fillvalue=" "))
    cuts = [0, *(gap.end() for gap in re.finditer(r"(?<=\S)  +", inked)), None]
    return [[line[start:end].strip() for start, end in pairwise(cuts)] for line in lines]


def read_cells(rows: list[Row], edition: Edition) -> list[Reading]:
    """A spreadsheet with no row of headings: characters in columns, or one character's sheet."""
    text = "\n".join("\t".join(filter(None, row)) for row in rows)
    try:
        return read_columns(rows, edition) or read_blocks(text, edition)
    except Refusal as refusal:
        raise Refusal(f"{NO_HEADINGS} Read as a stat block: {refusal}") from None


def read_columns(rows: list[Row], edition: Edition) -> list[Reading] | None:
    """None unless two columns or more each hold a named character."""
    is_labelled = any(map(_labels_scores, rows))
    if not is_labelled and not any(map(_has_scores_twice, rows)):
        return None
    check_size(len(rows), max(map(len, rows)))
    columns = list(zip_longest(*rows, fillvalue=""))
    labels = columns.pop(0) if is_labelled else [""] * len(rows)
    found, refusals = [], []
    for number, column in enumerate(columns, 1 + is_labelled):
        text = "\n".join(map(_line, labels, column))
        try:
            with at(f"Column {number}"):
                found.append(read_blocks(text, edition) if text.strip() else [])
        except Refusal as refusal:
            refusals.append(refusal)
    if sum(any(each.character.name != UNNAMED for each in readings) for readings in found) < 2:
        return None
    if refusals:
        raise refusals[0]
    check_count(sum(map(len, found)))
    return list(chain(*found))


def _has_scores_twice(row: Row) -> bool:
    return len(row) > 1 and sum(scores.first_at(cell) is not None for cell in row) > 1


def _labels_scores(row: Row) -> bool:
    return len(row) > 2 and field_named(row[0]) in ("Str", "upp") and all(row[1:3])


def _line(label: str, cell: str) -> str:
    if is_blank(cell) or _UNSKILLED.fullmatch(plain(cell)):
        return ""
    return f"{label.rstrip(':')}: {cell}" if label and not is_filler(label) else cell
