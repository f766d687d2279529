"""Smooth shapes and fitted text on a Pillow image."""

from functools import cache, lru_cache
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

from bot.drawing.palette import FILLS, INKS, LEVEL_COLOURS, NIGHT
from bot.drawing.sunrise import Point
from bot.drawing.typeface import Weight, font_path, printable
from rules.specialties import Level

WIDTH = 900  # shown 360 wide on a phone, so 28 here reads as 11 there
CENTRE = WIDTH // 2
MOST_BYTES = 60_000
# Widths and compression levels, tried in turn. Only a very large crew's roster is narrowed.
_ENCODINGS = (WIDTH, 6), (WIDTH, 8), (600, 8), (450, 8)
_SHADES = 3  # of an ink, at an edge. More do not show, and swell the file
_TO_SHADE = [round(cover * _SHADES / 255) * 255 // _SHADES for cover in range(256)]
_OVERSAMPLING = 4  # Pillow does not smooth the edges of shapes


class Text(NamedTuple):
    words: str
    size: int
    weight: Weight = "Regular"

    @property
    def width(self) -> float:
        return _font(self.weight, self.size).getlength(self.words)

    def fitted(self, room: float, smallest: int) -> "Text":
        """Made printable, then shrunk and at last cut short until it is no wider than `room`."""
        text = self._replace(words=printable(self.words))
        while (width := text.width) > room and text.words != "…":
            share = room / width
            if text.size > smallest:
                text = text._replace(size=max(smallest, floor(text.size * share)))
            else:
                kept = max(0, floor(len(text.words) * share) - 1)
                text = text._replace(words=text.words[:kept].rstrip() + "…")
        return text


class Picture:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def write(self, x: float, y: float, text: Text, colour: str, align: str = "l") -> None:
        """`y` is the middle of the line, and `align` is l, m or r."""
        self._stamp(x, y, _lettering(text, align), colour)

    def write_upwards(self, x: float, y: float, text: Text, colour: str) -> None:
        mask, left, top = _lettering(text, "l")
        turned = mask.transpose(Image.Transpose.ROTATE_90)
        self._stamp(x, y, _Stencil(turned, top, -left - mask.width), colour)

    def write_spaced(self, x: float, y: float, text: Text, colour: str, gap: float) -> None:
        """Widely spaced capitals, centred on `x`."""
        letters = [text._replace(words=letter) for letter in text.words]
        x -= (sum(letter.width + gap for letter in letters) - gap) / 2
        for letter in letters:
            self.write(x, y, letter, colour)
            x += letter.width + gap

    def box(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        self.image.paste(colour, (x, y, x + width, y + height))

    def polygon(self, x: float, y: float, corners: tuple[Point, ...], colour: str) -> None:
        self._stamp(x, y, _polygon(corners), colour)

    def plate(self, x: float, y: float, width: int, height: int, colour: str, cut: int = 9) -> None:
        """A box with two corners cut off."""
        corners = (
            (cut, 0), (width, 0), (width, height - cut),
            (width - cut, height), (0, height), (0, cut),
        )  # fmt: skip
        self.polygon(x, y, corners, colour)

    def badge(self, x: float, y: float, letter: Level, colour: str | None = None) -> None:
        """A rating, centred on the point."""
        self.plate(x - 20, y - 21, 40, 42, colour or LEVEL_COLOURS[letter])
        self.write(x, y, Text(letter, 34, "Bold"), NIGHT, "m")

    def png(self, colours: Image.Image) -> bytes:
        """In the colours of a `colour_table`, and light enough to upload in a moment."""
        for width, effort in _ENCODINGS:
            size = width, self.image.height * width // WIDTH
            image, file = self.image.resize(size, Image.Resampling.BOX), BytesIO()
            indexed = image.quantize(palette=colours, dither=Image.Dither.NONE)
            indexed.save(file, "PNG", compress_level=effort)
            if file.tell() <= MOST_BYTES:
                break
        return file.getvalue()

    def _stamp(self, x: float, y: float, stencil: "_Stencil", colour: str) -> None:
        self.image.paste(colour, (round(x) + stencil.left, round(y) + stencil.top), stencil.mask)


def colour_table(art: Image.Image | None = None) -> Image.Image:
    """The palette's colours, and as many of the art's as there is room for."""
    channels = [channel for fill in FILLS for channel in ImageColor.getrgb(fill)]
    for ink in INKS:
        ends = list(zip(ImageColor.getrgb(NIGHT), ImageColor.getrgb(ink), strict=True))
        for shade in range(1, _SHADES + 1):
            channels += [dark + (light - dark) * shade // _SHADES for dark, light in ends]
    if art:
        channels += art.quantize(256 - len(channels) // 3).getpalette() or []
    table = Image.new("P", (1, 1))
    table.putpalette(channels)
    return table


class _Stencil(NamedTuple):
    mask: Image.Image
    left: int
    top: int


@cache
def _font(weight: Weight, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_path(weight), size)


@lru_cache(maxsize=256)
def _lettering(text: Text, align: str) -> _Stencil:
    font, anchor = _font(text.weight, text.size), align + "m"
    left, top, right, bottom = map(round, font.getbbox(text.words, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text.words, 255, font, anchor)
    return _Stencil(mask.point(_TO_SHADE), left, top)


@lru_cache(maxsize=256)
def _polygon(corners: tuple[Point, ...]) -> _Stencil:
    xs, ys = zip(*corners, strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    size = ((ceil(max(xs)) - left) * _OVERSAMPLING, (ceil(max(ys)) - top) * _OVERSAMPLING)
    mask = Image.new("L", size)
    enlarged = [((x - left) * _OVERSAMPLING, (y - top) * _OVERSAMPLING) for x, y in corners]
    ImageDraw.Draw(mask).polygon(enlarged, 255)
    return _Stencil(mask.reduce(_OVERSAMPLING).point(_TO_SHADE), left, top)
