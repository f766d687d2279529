"""Wording that the certificate and the personnel record share."""

from collections import Counter
from collections.abc import Iterable

from bot.public import Card

ISSUER = "REFORMATION COALITION"


def career_line(card: Card) -> str:
    age = None if card.age is None else f"Age {card.age}"
    return " · ".join(filter(None, (card.rank, card.service, age)))


def tally(things: Iterable[str]) -> list[str]:
    """Each thing once, with a count where it repeats."""
    return [counted(thing, count) for thing, count in Counter(things).items()]


def counted(thing: str, count: int) -> str:
    return f"{thing} ×{count}" if count > 1 else thing
