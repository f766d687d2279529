"""The certificate's art: dawn over a dark world, in a gilt frame."""

from math import cos, sin, tau
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.drawing.palette import DIM, GOLD, NIGHT, SILVER, WHITE
from bot.drawing.picture import CENTRE, WIDTH, Picture
from bot.drawing.sunrise import SUN, Point

HEIGHT = 1300
HORIZON = 356
RAY_LENGTH = 200
_WORLD_RADIUS = 2100


def backdrop(alive: bool) -> Picture:
    """For the dead the sun is eclipsed and the gilt is silver."""
    picture = Picture(_sky(("#16305e", "#8a4a52", "#f09a4a") if alive else ("#1c2740",) * 3))
    _stars(picture)
    metal = GOLD if alive else SILVER
    picture.polygon(CENTRE, HORIZON, _circle(SUN * RAY_LENGTH), "#fff3cf" if alive else WHITE)
    if not alive:
        picture.polygon(CENTRE, HORIZON, _circle(SUN * RAY_LENGTH - 4), NIGHT)
    picture.polygon(CENTRE, HORIZON, _world(0, _WORLD_RADIUS), "#ffe2a1" if alive else SILVER)
    picture.polygon(CENTRE, HORIZON, _world(4, _WORLD_RADIUS * 1.08), NIGHT)
    picture.box(0, HORIZON + 60, WIDTH, HEIGHT, NIGHT)
    _frame(picture, metal)
    return picture


def _sky(glows: tuple[str, ...]) -> Image.Image:
    shrink = 4  # a blur is as good, and far quicker, on a small image
    size = (WIDTH // shrink, HEIGHT // shrink)
    sky = Image.new("RGB", size, NIGHT)
    x, y = CENTRE / shrink, (HORIZON + 24) / shrink
    spreads = ((150, 62, 18), (105, 24, 13), (72, 11, 7))
    for colour, (across, up, blur) in zip(glows, spreads, strict=True):
        glow = Image.new("L", size)
        ImageDraw.Draw(glow).ellipse((x - across, y - up, x + across, y + up), 255)
        sky.paste(colour, mask=glow.filter(ImageFilter.GaussianBlur(blur)))
    sky = sky.resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)
    # A weave hides the bands that 256 colours leave in a gradient, and compresses as grain cannot.
    rows = b"".join(bytes(row) * (WIDTH // 2) for row in ((243, 251), (255, 247)))
    weave = Image.frombytes("L", sky.size, rows * (HEIGHT // 2))
    return ImageChops.multiply(sky, weave.convert("RGB"))


def _stars(picture: Picture) -> None:
    scatter = Random(1201)
    for _ in range(230):
        x, y = scatter.randrange(WIDTH), scatter.randrange(HORIZON - 30)
        behind_title = abs(x - CENTRE) < 350 and 50 < y < 145
        behind_rays = abs(complex(x - CENTRE, y - HORIZON)) < RAY_LENGTH + 10
        radius, colour = scatter.choice(((0.8, DIM), (1.0, DIM), (1.2, SILVER), (1.8, WHITE)))
        if not (behind_title or behind_rays):
            picture.polygon(x, y, _circle(radius), colour)


def _circle(radius: float) -> tuple[Point, ...]:
    return tuple((radius * cos(tau * i / 60), radius * sin(tau * i / 60)) for i in range(60))


def _world(depth: int, radius: float) -> tuple[Point, ...]:
    limb = [(x, depth + x * x / (2 * radius)) for x in range(-CENTRE, CENTRE + 1, 10)]
    return (*limb, (CENTRE, 62), (-CENTRE, 62))


def _frame(picture: Picture, metal: str) -> None:
    def cut_corners(inset: int, cut: int) -> list[Point]:
        left, top, right, bottom = inset, inset, 2 * WIDTH - inset, 2 * HEIGHT - inset
        return [
            (left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut),
            (right - cut, bottom), (left + cut, bottom), (left, bottom - cut), (left, top + cut),
        ]  # fmt: skip

    mount = Image.new("L", (2 * WIDTH, 2 * HEIGHT), 255)
    ImageDraw.Draw(mount).polygon(cut_corners(32, 64), 0)
    picture.image.paste(NIGHT, mask=mount.reduce(2))
    lines = Image.new("L", mount.size)
    for inset, cut, strength, width in ((32, 64, 255, 6), (50, 55, 110, 2)):
        ImageDraw.Draw(lines).polygon(cut_corners(inset, cut), outline=strength, width=width)
    picture.image.paste(metal, mask=lines.reduce(2))
