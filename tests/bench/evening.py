"""The highest rate of everyday play at which nothing is late, under Discord's limits."""

from math import sqrt

from tests.bench import traffic
from tests.bench.report import table
from tests.loopback.limits import GLOBAL

_GUILDS, _RATES, _HALVINGS = 500, (60, 400), 5


async def _search(bot, tables, seconds):
    (low, high), best = _RATES, None
    for _ in range(_HALVINGS):
        rate, cpu = sqrt(low * high), bot.cpu
        spell = await traffic.play(bot.discord, traffic.everyday(tables, rate, seconds), seconds)
        # Above the global limit a backlog grows, even if a short spell does not show it.
        if spell.late or spell.counted > GLOBAL[0]:
            high = rate
        else:
            low, best = rate, (f"{rate:.0f}", *spell.cells, f"{(bot.cpu - cpu) / seconds:.2f}")
        await bot.idle()
    return best or (f"under {high:.0f}",)


async def run(options, directory):
    seconds, rows, failures = options.seconds or 12, [], []
    for name, checkout in options.checkouts.items():
        async with traffic.populated(directory, _GUILDS, checkout) as (bot, tables):
            await traffic.get_going(tables)
            rows.append((name, *await _search(bot, tables, seconds)))
            failures += [line for line in bot.errors if "autocomplete" not in line]  # only late
    note = f"{_GUILDS} guilds, {seconds:.0f} s a try. Late is any message after 3 s. {traffic.MIX}"
    table("An evening", ("Bot", "A second", *traffic.HEADINGS, "Cores"), rows, note)
    return failures
