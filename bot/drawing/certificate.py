"""A character's ratings as a crew certificate."""

from collections.abc import Iterator
from functools import cache

from PIL import Image

from bot.drawing import ribbons
from bot.drawing.backdrop import HEIGHT, HORIZON, RAY_LENGTH, backdrop
from bot.drawing.palette import DIM, GOLD, LEVEL_COLOURS, PANEL, SILVER, UNLIT, WHITE
from bot.drawing.picture import CENTRE, WIDTH, Picture, Text, colour_table
from bot.drawing.sunrise import Point, ray_steps
from bot.drawing.typeface import printable
from bot.render.cards import ISSUER, Card
from rules.specialties import CATEGORIES, LEVELS, Level, height

MARGIN = 54
HOLDER_TOP, HOLDER_BOTTOM = 390, 606
_ROOM = WIDTH - 2 * MARGIN
_COLUMN = 380
_LINE = 51
_LINES_A_COLUMN = 12
_FOOT = HEIGHT - 54


def draw_certificate(card: Card) -> bytes:
    picture = Picture(_blank_form(card.alive).copy())
    for corners, lit in ray_steps(card.ratings):
        if lit:
            picture.polygon(CENTRE, HORIZON, _scaled(corners), LEVEL_COLOURS[lit])
    _holder(picture, card)
    for x, y, category in _categories():
        for line, specialty in enumerate(CATEGORIES[category], 1):
            _rating(picture, x, y + line * _LINE, specialty, card.ratings.get(specialty))
    edition = Text(card.rules, 25)
    picture.write(WIDTH - MARGIN - 8, _FOOT, edition, DIM, "r")
    return picture.png(_colours(card.alive))


@cache
def _blank_form(alive: bool) -> Image.Image:
    picture = backdrop(alive)
    metal = GOLD if alive else SILVER
    picture.write_spaced(CENTRE, 76, Text(ISSUER, 38, "Bold"), metal, gap=7)
    title = "CREW CERTIFICATE" if alive else "CREW CERTIFICATE · IN MEMORIAM"
    picture.write_spaced(CENTRE, 122, Text(title, 26), WHITE, gap=8)
    rays = Picture(picture.image.copy())
    for corners, _ in ray_steps({}):
        rays.polygon(CENTRE, HORIZON, _scaled(corners), "#ffe9c4" if alive else SILVER)
    picture.image = Image.blend(picture.image, rays.image, 0.13)
    for x, y, category in _categories():
        heading = Text(category.upper(), 25, "Bold")
        picture.write(x, y + 6, heading, metal)
        indent = round(heading.width) + 14
        picture.box(x + indent, y + 6, _COLUMN - indent, 2, UNLIT)
    picture.write(MARGIN + 8, _FOOT, Text("RCES ratings rise from E to A", 25), DIM)
    return picture.image


@cache
def _colours(alive: bool) -> Image.Image:
    sky = _blank_form(alive).crop((0, 0, WIDTH, HOLDER_TOP))
    return colour_table(sky.resize((WIDTH // 3, HOLDER_TOP // 3), Image.Resampling.NEAREST))


def _scaled(corners: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple((x * RAY_LENGTH, -y * RAY_LENGTH) for x, y in corners)


def _categories() -> Iterator[tuple[int, int, str]]:
    """Where each heading goes. With their specialties they fill two columns exactly."""
    lines = 0
    for category, specialties in CATEGORIES.items():
        column, line = divmod(lines, _LINES_A_COLUMN)
        yield MARGIN + column * (_ROOM - _COLUMN), HOLDER_BOTTOM + 22 + line * _LINE, category
        lines += 1 + len(specialties)


def _rating(picture: Picture, x: int, y: int, specialty: str, level: Level | None) -> None:
    picture.plate(x, y - 23, _COLUMN, 46, PANEL)
    picture.write(x + 58, y, Text(specialty, 29), WHITE if level else DIM)
    if level:
        picture.badge(x + 23, y, level)
    else:
        picture.box(x + 16, y - 1, 14, 3, DIM)
    for step in range(len(LEVELS)):
        colour = LEVEL_COLOURS[level] if level and step < height(level) else UNLIT
        picture.box(x + _COLUMN - 52 + step * 8, y + 5 - step * 4, 5, 7 + step * 4, colour)


def _holder(picture: Picture, card: Card) -> None:
    """Name, career and medals, centred together in the space under the horizon."""
    lines = [(text, WHITE) for text in _name_lines(card.name)]
    if career := card.career:
        lines.append((Text(career, 32).fitted(_ROOM, 22), GOLD if card.alive else SILVER))
    rack = ribbons.rack(card.medals, _ROOM)
    heights = [round(text.size * 1.22) for text, _ in lines]
    y = (HOLDER_TOP + HOLDER_BOTTOM - sum(heights) - len(rack) * ribbons.ROW_HEIGHT) // 2
    for (text, colour), line_height in zip(lines, heights, strict=True):
        picture.write(CENTRE, y + line_height // 2 - 4, text, colour, "m")
        y += line_height
    for number, row in enumerate(rack):
        ribbons.draw_row(picture, y + 22 + number * ribbons.ROW_HEIGHT, row)


def _name_lines(name: str) -> list[Text]:
    name = printable(name)
    whole = Text(name, 76, "Bold").fitted(_ROOM, 44)
    if whole.words == name:
        return [whole]
    middle = len(name) // 2
    breaks = [at for at, letter in enumerate(name, 1) if letter in " -" and abs(at - middle) < 12]
    cut = min(breaks, key=lambda at: abs(at - middle), default=middle)
    halves = [Text(half, 42, "Bold").fitted(_ROOM, 20) for half in (name[:cut], name[cut:])]
    return [half._replace(size=min(each.size for each in halves)) for half in halves]
