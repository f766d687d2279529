"""The parts of a personnel record that anyone may read. They see a Card and nothing else."""

from collections.abc import Sequence

from reportlab.platypus import Flowable, Spacer

from bot.drawing import paper
from bot.drawing.palette import LEVEL_COLOURS
from bot.drawing.paper import ROOM, Command, section, table, text
from bot.render.cards import Card
from bot.render.text import tallied
from rules.specialties import CATEGORIES, LEVELS, MEANINGS, Level

_BADGE = 20
_CATEGORY_COLUMNS = (
    ("Space", "Navigation", "Combat"),
    ("Communications", "Interpersonal"),
    ("Engineering",),
)


def identity(card: Card) -> list[Flowable]:
    status = ("" if card.alive else "Deceased", card.rules)
    summary = " · ".join(filter(None, (card.career, *status)))
    return [text(card.name, paper.NAME), text(summary, paper.CAREER)]


def medals(card: Card) -> list[Flowable]:
    return section("Medals", *paper.columns(tallied(card.medals), 2))


def ratings(card: Card) -> list[Flowable]:
    columns = [
        [part for category in categories for part in _category(card, category)]
        for categories in _CATEGORY_COLUMNS
    ]
    return section("RCES ratings", table([columns], [ROOM / 3] * 3, paper.FLUSH), keep=175)


def key_to_ratings() -> list[Flowable]:
    levels = [(level, MEANINGS[level].capitalize()) for level in reversed(LEVELS)]
    return section("What the ratings mean", _lettered(levels, ROOM))


def _category(card: Card, category: str) -> list[Flowable]:
    rows = [(card.ratings.get(specialty), specialty) for specialty in CATEGORIES[category]]
    return [text(category.upper(), paper.LABEL), _lettered(rows, ROOM / 3 - 6), Spacer(0, 3)]


def _lettered(rows: Sequence[tuple[Level | None, str]], width: float) -> Flowable:
    cells = [
        [text(level or "–", paper.CENTRED), text(words, paper.BODY if level else paper.FAINT)]
        for level, words in rows
    ]
    badges: list[Command] = [
        ("BACKGROUND", (0, row), (0, row), LEVEL_COLOURS[level] if level else paper.TINT)
        for row, (level, _) in enumerate(rows)
    ]
    between: Command = ("LINEBELOW", (0, 0), (0, -1), 1.5, "white")
    return table(cells, [_BADGE, width - _BADGE], between, *badges)
