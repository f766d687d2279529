"""The campaign's dice, beside what fair ones would give."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.render.message import Message
from bot.render.navigation import OPEN_LOG
from bot.render.text import count, lines, small

_BAR = 10


def _spread(name: str, seen: Counter[int], totals: Sequence[int]) -> str:
    thrown, ways = seen.total(), Counter(totals)
    if not thrown:
        return ""
    tallest = max(seen.values())
    rows = (
        f"{total:>4} {seen[total]:>7} {thrown * ways[total] / len(totals):>8.1f} "
        + "█" * round(_BAR * seen[total] / tallest)
        for total in sorted(ways)
    )
    return lines(
        f"**{name}** · {count(thrown, 'throw')}", "```", "roll  thrown expected", *rows, "```"
    )


def spread(dice: Mapping[str, tuple[Counter[int], Sequence[int]]]) -> Message:
    tables = lines(*(_spread(name, *counts) for name, counts in dice.items()))
    source = "From this campaign's careers, tests, checks and bribes. Small counts stray widely."
    text = lines("### The dice so far", tables or "None have been thrown.", small(source))
    return Message(text, [[OPEN_LOG]])
