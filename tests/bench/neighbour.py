"""What the other guilds feel while one works flat out."""

import asyncio

from tests.bench import campaigns, traffic
from tests.bench.report import table
from tests.loopback.interaction import Upload
from tests.loopback.process import Bot
from tests.loopback.server import loopback

_GUILDS, _RATE = 100, 100
_AT_ONCE = 2  # so that the next job is always waiting
_MOST_JOBS = 20_000


async def _importing(member, _backup):
    file = Upload("crew.csv", campaigns.crew_csv(500))
    saved = await member.click(await member.slash("character import", file=file), "import-save")
    assert "Saved 500" in saved.text, saved.text


async def _restoring(member, backup):
    restored = await member.click(await member.slash("referee restore", file=backup), "restore")
    assert "Restored" in restored.text, restored.text


async def _drawing(member, _backup):
    whose = {"character": campaigns.name_of(0)}
    card = await member.slash("rces ratings", **whose)
    record = await member.slash("character export", format="pdf", **whose)
    assert not card.refused, card.text
    assert record.upload.name.endswith(".pdf")


async def _flat_out(guild, job, backup, stop):
    """A new referee each time, since one user's allowance would soon run out."""
    for done in range(_MOST_JOBS):
        if stop.is_set():
            return done
        await job(guild.join(manages=True), backup)
    return _MOST_JOBS


async def run(options, directory):
    seconds, data_dir, rows = options.seconds or 20, directory / "neighbour", []
    large = campaigns.build(directory, **campaigns.LARGE)
    jobs = {
        "Nothing": None,
        "Importing 500 rows": _importing,
        "Restoring 100,000 tests": _restoring,
        "Drawing certificates and PDFs": _drawing,
    }
    async with loopback() as discord:
        tables = traffic.populate(discord, directory, data_dir, _GUILDS)
        busy = campaigns.install(discord, data_dir, large)
        async with Bot(discord, data_dir) as bot:
            backup = (await busy.referee.slash("referee backup")).upload
            for name, job in jobs.items():
                await bot.idle()
                stop = asyncio.Event()
                async with asyncio.TaskGroup() as group:
                    hands = range(_AT_ONCE if job else 0)
                    work = [group.create_task(_flat_out(busy, job, backup, stop)) for _ in hands]
                    sent = await traffic.drive(tables, _RATE, seconds, name)
                    stop.set()
                rows.append((name, sum(task.result() for task in work), *traffic.summary(sent)))
    note = (
        f"{_GUILDS} other guilds send {_RATE} everyday interactions a second for {seconds:.0f} s."
    )
    table("A busy neighbour", ("One guild is", "Jobs done", *traffic.HEADINGS), rows, note)
    return traffic.faults(bot)
