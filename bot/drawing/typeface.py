"""Roboto, from a package so that no system font is needed, and what it can print."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal

from reportlab.pdfbase.ttfonts import TTFont

Weight = Literal["Regular", "Bold"]

_STACKED_ACCENTS = re.compile(r"([\u0300-\u036f]{2})[\u0300-\u036f]+")


def font_path(weight: Weight) -> str:
    return str(files("font_roboto") / "files" / f"Roboto-{weight}.ttf")


@cache
def outlines(weight: Weight) -> TTFont:
    return TTFont(weight, font_path(weight))


def printable(text: str) -> str:
    """One line with no missing-glyph box, and no tower of accents to climb out of it."""
    known = "".join(map(_stand_in, unicodedata.normalize("NFC", text)))
    return " ".join(_STACKED_ACCENTS.sub(r"\1", known).split()) or ("�" if text else "")


def _stand_in(letter: str) -> str:
    """Ornamental letters become plain, other scripts are marked as lost, and emoji are dropped."""
    glyphs = outlines("Regular").face.charToGlyph
    for spelling in (letter, unicodedata.normalize("NFKC", letter)):
        if all(ord(part) in glyphs and part.isprintable() for part in spelling):
            return spelling
    if letter.isspace():
        return " "
    return "�" if letter.isalnum() else ""
