"""From starting the process to being connected, beside the bare bot."""

import time
from statistics import median

from tests.bench import traffic
from tests.bench.report import median_ratio, ms, progress, table
from tests.bench.yardstick import BareBot
from tests.loopback.process import Bot
from tests.loopback.server import loopback

_NOTE = (
    "Connected is `on_ready`. The launcher takes out discord.py's fixed sleeps (2 s after the last "
    "guild, and 5 s between shards), which would hide the difference."
)


async def _connecting(bot):
    start = time.perf_counter()
    async with bot:
        return time.perf_counter() - start


async def _row(directory, files, rounds):
    data_dir = directory / f"start-{files}"
    async with loopback() as discord:
        traffic.populate(discord, directory, data_dir, files)
        bot = Bot(discord, data_dir)
        await _connecting(bot)  # the first start also syncs the commands
        bots, pairs = (bot, BareBot(discord, data_dir)), []
        for number in range(rounds):
            progress(f"Starting with {files:,} files: {number + 1}/{rounds}")
            pairs.append([await _connecting(each) for each in bots])
    ours, bare = zip(*pairs, strict=True)
    return f"{files:,}", ms(median(ours)), ms(median(bare)), median_ratio(ours, bare)


async def run(options, directory):
    rows = [await _row(directory, files, options.rounds) for files in (0, options.guilds)]
    table("Start to connected", ("Guilds and files", "ms", "Bare ms", "÷ bare"), rows, _NOTE)
