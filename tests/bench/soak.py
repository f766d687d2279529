"""Many guilds at a steady rate: latency, memory and descriptors."""

import asyncio
import resource
import time

import psutil

from tests.bench import traffic
from tests.bench.profiling import profiled
from tests.bench.report import progress, table
from tests.loopback.process import Bot
from tests.loopback.server import loopback

_DESCRIPTORS = 1024
_SAMPLES_A_SECOND = 10
_RSS_SHOWN = 6


async def _watch(pid, samples):
    process = psutil.Process(pid)
    while True:
        samples.append((process.memory_info().rss, process.num_fds()))
        await asyncio.sleep(1 / _SAMPLES_A_SECOND)


def _megabytes(size):
    return f"{size / 1e6:.0f}"


async def run(options, directory):
    seconds, data_dir, samples = options.seconds or 300, directory / "soak", []
    async with loopback() as discord:
        tables = traffic.populate(discord, directory, data_dir, options.guilds)
        async with Bot(discord, data_dir) as bot:
            bot.limit(resource.RLIMIT_NOFILE, _DESCRIPTORS)
            watcher = asyncio.create_task(_watch(bot.pid, samples))
            progress("The bot is looking through its files")
            connected = time.perf_counter()
            await bot.idle(patience=600)
            sweep, first, cpu = time.perf_counter() - connected, len(samples), bot.cpu
            async with profiled(bot, options.profile):
                sent = await traffic.drive(tables, options.rate, seconds, "Soak")
            cpu = bot.cpu - cpu
            watcher.cancel()

    memory, descriptors = zip(*samples, strict=True)
    moments = (first + (len(memory) - 1 - first) * n // (_RSS_SHOWN - 1) for n in range(_RSS_SHOWN))
    headings = "Cores used", "RSS MB, start to end", "Peak RSS MB", "Peak descriptors"
    row = (
        *traffic.summary(sent),
        f"{cpu / seconds:.2f}",
        " → ".join(_megabytes(memory[moment]) for moment in moments),
        _megabytes(max(memory)),
        f"{max(descriptors)} of {_DESCRIPTORS:,}",
    )
    title = f"Soak: {options.guilds:,} guilds, {options.rate} a second, {seconds:.0f} s"
    note = f"{traffic.MIX} It begins once start-up's sweep of the files is over: {sweep:.1f} s."
    note += f" Memory and descriptors are sampled {_SAMPLES_A_SECOND} times a second."
    table(title, (*traffic.HEADINGS, *headings), [row], note)
    return traffic.faults(bot)
