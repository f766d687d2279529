"""The game times from which a character's wounds, enhancements and psionic points are reckoned."""

from msgspec import Struct

from rules.character import Score
from rules.clock import Seconds

Times = tuple[Seconds, Seconds, Seconds]  # for Str, Dex and End


class Condition(Struct, omit_defaults=True):
    healing_from: Times | None = None  # None while unhurt
    enhanced_until: Times = (0, 0, 0)
    spent: Score = 0  # psionic points, as of `used_at`
    used_at: Seconds = 0
    regenerated: bool = False  # since the points were last full


def with_one(three: tuple[int, int, int], index: int, value: int) -> tuple[int, int, int]:
    values = list(three)
    values[index] = value
    return values[0], values[1], values[2]
