"""Medals as a rack of ribbons."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from bot.drawing.palette import GOLD, SILKS, SILVER, WHITE
from bot.drawing.picture import CENTRE, Picture, Text
from bot.drawing.typeface import printable
from bot.render.text import counted
from rules.career.medals import COMBAT_RIBBON, COMMAND_RIBBON, PURPLE_HEART, medal_name

ROW_HEIGHT = 36
_ROWS = 2
_ACROSS = 4
_RIBBON = 58
_GAP = 22
_RED, _BLUE, _GREEN, _PURPLE, _ORANGE, _TEAL = SILKS
# A ribbon's field, the edging of its centre, that centre, and how far in the edging starts.
_PATTERNS = {
    medal_name("SEH"): (_BLUE, GOLD, GOLD, 15),
    medal_name("MCG"): (_RED, WHITE, _BLUE, 12),
    medal_name("MCUF"): (_ORANGE, WHITE, _RED, 15),
    PURPLE_HEART: (WHITE, _PURPLE, _PURPLE, 4),
    COMBAT_RIBBON: (_GREEN, WHITE, _GREEN, 9),
    COMMAND_RIBBON: (_TEAL, GOLD, _GREEN, 9),
}


class Ribbon(NamedTuple):
    medal: str
    label: Text


def rack(medals: Sequence[str], room: int) -> list[list[Ribbon]]:
    """Rows of ribbons: named in full when each can have a row, and otherwise by initials."""
    counts = Counter(printable(medal_name(medal)) for medal in medals)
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


def _pattern(medal: str) -> tuple[str, str, str, int]:
    """Any other follows from its name, so that a referee's own medals have ribbons too."""
    field, centre, edging, band = sha256(medal.encode()).digest()[:4]
    silks = SILKS[field % len(SILKS)], (WHITE, GOLD)[edging % 2], SILKS[centre % len(SILKS)]
    return _PATTERNS.get(medal, (*silks, 6 + band % 4 * 3))


def _weave(picture: Picture, x: int, y: int, medal: str) -> None:
    field, edging, centre, inset = _pattern(medal)
    for margin, colour in ((0, field), (inset, edging), (inset + 4, centre)):
        picture.box(x + margin, y, 48 - 2 * margin, 20, colour)
