"""SIGKILL under load. CREWBOOK_KILLS=200 is the full size."""

import asyncio
import os
import random
import signal

from tests.loopback.books import SKILL, reconcile
from tests.loopback.seat import PAY, Seat
from tests.loopback.waiting import until

KILLS = int(os.environ.get("CREWBOOK_KILLS", "5"))
NAMES = ("Ann Lee", "Dov Haran", "Kira Voss", "Zoë Quill")
_MOST_LAPS = 1000


async def seated(bot):
    """A guild whose tests are free, one that keeps each fee, and one that refunds a pass."""
    seats = []
    for policy in ("early", "mid", "current"):
        guild = bot.discord.add_guild()
        await guild.referee.slash("referee settings", policy=policy)
        for name in NAMES:
            seats.append(await Seat(bot, guild, name).take())
            await guild.referee.slash("rces recommend", applicant=name)
    return seats


async def play(seat):
    referee = seat.guild.referee
    for _ in range(_MOST_LAPS):
        asked = await seat.test("B")
        if asked.controls(PAY):
            await seat.player.click(asked, PAY)
        await seat.check()
        await seat.check(dm=1)
        await referee.slash("referee rating", character=seat.name, specialty=SKILL, level="none")
        await referee.slash("referee clock", advance="3 days")


async def kill_under_load(bot, seats, calls):
    taken = bot.discord.calls
    taken.clear()
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(play(seat)) for seat in seats]
        await until(lambda: len(taken) >= calls, pause=0.001)
        assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        for player in players:
            player.cancel()


async def test_kills_at_random_moments_lose_and_double_nothing(bot):
    bot.discord.limits.enforced = False  # so that many results are under way at each kill
    seats = await seated(bot)
    books = [seat.books for seat in seats[:: len(NAMES)]]
    moments, backlog = random.Random(KILLS), 0
    await kill_under_load(bot, seats, 300)
    for _ in range(KILLS - 1):
        for each in books:
            each.check()
            backlog = max(backlog, (each.stored - each.announced).total())
        bot.discord.nonces.clear()
        async with bot:  # an early kill lands in the catching up
            await kill_under_load(bot, seats, moments.randint(1, 200))

    print(f"{KILLS} kills, {sum(each.stored.total() for each in books)} results, ", end="")
    print(f"up to {backlog} of a guild's unannounced at once")
    await reconcile(bot, *books)
    assert all(each.sittings for each in books)
    assert any(each.fees_paid for each in books)
