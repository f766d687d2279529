"""Medals as a rack of ribbons."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from bot.drawing.palette import GOLD, SILKS, SILVER, WHITE
from bot.drawing.picture import CENTRE, Picture, Text
from bot.drawing.typeface import printable
from bot.render.text import counted

ROW_HEIGHT = 36
_ROWS = 2
_ACROSS = 4
_RIBBON = 58
_GAP = 22


class Ribbon(NamedTuple):
    medal: str
    label: Text


def rack(medals: Sequence[str], room: int) -> list[list[Ribbon]]:
    """Rows of ribbons: named in full when each can have a row, and otherwise by initials."""
    counts = Counter(map(printable, medals))
    across = 1 if len(counts) <= _ROWS else _ACROSS
    labels = [
        (medal, counted(medal if across == 1 else _initials(medal), count))
        for medal, count in counts.items()
    ]
    if len(labels) > _ROWS * across:
        shown = _ROWS * across - 1
        labels[shown:] = [("", f"+{sum(list(counts.values())[shown:])} more")]
    each = (room + _GAP) / min(across, len(labels) or 1) - _RIBBON - _GAP
    ribbons = [Ribbon(medal, Text(label, 27).fitted(each, 21)) for medal, label in labels]
    return [ribbons[start : start + across] for start in range(0, len(ribbons), across)]


def draw_row(picture: Picture, y: int, row: Sequence[Ribbon]) -> None:
    widths = [_RIBBON * bool(medal) + round(label.width) + _GAP for medal, label in row]
    x = CENTRE - (sum(widths) - _GAP) // 2
    for (medal, label), width in zip(row, widths, strict=True):
        if medal:
            _weave(picture, x, y - 10, medal)
        picture.write(x + width - _GAP, y, label, SILVER, "r")
        x += width


def _initials(medal: str) -> str:
    capitals = "".join(word[0] for word in medal.split() if word[0].isupper())
    return capitals if len(capitals) > 1 else medal


def _weave(picture: Picture, x: int, y: int, medal: str) -> None:
    """The stripes follow from the name, so that a referee's own medals have ribbons too."""
    field, centre, edging, band = sha256(medal.encode()).digest()[:4]
    inset = 6 + band % 4 * 3
    stripes = (
        (0, SILKS[field % len(SILKS)]),
        (inset, (WHITE, GOLD)[edging % 2]),
        (inset + 4, SILKS[centre % len(SILKS)]),
    )
    for margin, colour in stripes:
        picture.box(x + margin, y, 48 - 2 * margin, 20, colour)
