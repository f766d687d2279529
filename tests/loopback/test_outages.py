"""Discord or the disk fails, and no result is lost or doubled."""

import asyncio
import resource
import signal
from itertools import product
from math import inf

from tests.loopback.books import reconcile
from tests.loopback.seat import FEE, Seat
from tests.loopback.server import DEADLINE
from tests.loopback.waiting import until

NOT_POSTED = "could not post it here"
HICCUPS = (
    {"status": 429},
    {"status": 500},
    {"status": 502, "taken": True},
    {"status": 503},  # which discord.py does not retry for an ordinary message
    {"status": 503, "taken": True},
)


async def suffer(bot, struck, hiccup):
    seat = await Seat(bot).take()
    sitting = seat.test() if struck == "public response" else await seat.paid_test()
    requests = {"announcement": seat.guild.starport.posting, "DM": seat.player.dms.posting}
    fault = bot.discord.inject(requests.get(struck, sitting.answering), **hiccup)

    await seat.hears_the_dice(await sitting)
    await seat.is_announced()
    await until(lambda: fault.hits)
    return seat


async def test_a_429_or_5xx_at_any_step_loses_and_doubles_nothing(bot):
    """Side by side, each in its own guild, since most of them wait for a retry."""
    cases = list(product(("public response", "private response", "announcement", "DM"), HICCUPS))
    seats = await asyncio.gather(*(suffer(bot, *case) for case in cases))
    await reconcile(bot, *(seat.books for seat in seats))

    for case, seat in zip(cases, seats, strict=True):
        assert len(seat.books.sittings) == 1, case
        assert len(seat.player.dms.said) <= 1, case


async def test_after_a_missed_deadline_everything_arrives_another_way(bot):
    free, paid, reader = [await Seat(bot).take() for _ in range(3)]
    late = free.test(), await paid.paid_test(), reader.player.slash("character sheet")
    with bot.frozen():
        for interaction in late:
            interaction.deadline = DEADLINE
            interaction.send()
        await asyncio.sleep(DEADLINE + 0.1)
    assert all(interaction.missed for interaction in await asyncio.gather(*late))

    for seat, interaction in zip((free, paid), late, strict=False):
        await seat.is_announced()
        await seat.hears_the_dice(interaction)
    await until(lambda: any("7A8B95" in text for text in reader.player.dms.said))
    await reconcile(bot, free.books, paid.books)
    assert paid.books.fees_paid == FEE


async def test_what_is_sent_while_the_gateway_is_down_is_replayed_and_run_once(bot, seat):
    session = bot.discord.gateway.session(seat.guild.id, bot.token)
    await seat.check()
    await session.drop()
    during = seat.test().send()

    await seat.hears_the_dice(await during)
    await reconcile(bot, seat.books)
    assert session.resumes == 1
    assert seat.books.stored.total() == 2


async def test_a_result_whose_channel_is_deleted_is_announced_in_another(bot, seat):
    guild = seat.guild
    await seat.check()
    seat.player.channel = guild.bar
    sitting = seat.test()
    on_its_way = bot.discord.inject(sitting.answering)
    sitting.send()
    await until(lambda: on_its_way.hits)
    guild.delete(guild.bar)
    on_its_way.end()

    await seat.hears_the_dice(sitting)
    await seat.is_announced(2)
    await reconcile(bot, seat.books)
    assert len(guild.starport.said) == 2


async def test_without_permission_the_player_is_told_and_the_result_is_posted_later(bot, seat):
    seat.guild.starport.refusal = 50013
    check = await seat.check(dm=1)
    await until(lambda: NOT_POSTED in check.text)
    assert "send messages" in check.text
    assert not seat.books.announced

    seat.guild.starport.refusal = None
    await seat.is_announced()
    await reconcile(bot, seat.books)


async def test_with_no_history_to_read_the_nonce_stops_a_second_announcement(bot, seat):
    channel = seat.guild.starport
    bot.discord.inject(channel.reading, status=403, code=50001, times=inf)
    bot.discord.inject(channel.posting, status=503, taken=True)
    await seat.check(dm=1)

    def attempts():
        return sum(call.path == {"channel": str(channel.id)} for call in bot.discord.calls)

    await until(lambda: attempts() == 2)
    assert seat.books.announced.total() == 1


async def test_a_later_result_in_the_same_words_does_not_stand_in_for_a_lost_one(bot, seat):
    outage = bot.discord.inject(seat.guild.starport.posting, status=503)
    no_history = bot.discord.inject(seat.guild.starport.reading, 503, times=inf)
    lost = await seat.check(dm=20)
    await until(lambda: NOT_POSTED in lost.text)
    await seat.check(dm=20)
    await seat.is_announced()
    no_history.end()
    await reconcile(bot, seat.books)

    assert outage.hits == 1
    assert list(seat.books.announced.values()) == [2]


async def test_a_crash_just_before_or_after_an_announcement_leaves_it_made_once(bot):
    seats = [await Seat(bot).take() for _ in range(2)]
    for seat, taken in zip(seats, (False, True), strict=True):
        paying = await seat.paid_test()
        stuck = bot.discord.inject(seat.guild.starport.posting, taken=taken)
        paying.send()
        await until(lambda stuck=stuck: stuck.hits)
    await bot.stop(signal.SIGKILL)
    assert [seat.books.announced.total() for seat in seats] == [0, 1]

    await reconcile(bot, *(seat.books for seat in seats))
    assert [seat.books.fees_paid for seat in seats] == [FEE, FEE]


async def test_a_crash_while_catching_up_in_a_busy_channel_doubles_nothing(bot, seat):
    channel = seat.guild.starport
    stuck = bot.discord.inject(channel.posting)
    seat.check(dm=1).send()
    await until(lambda: stuck.hits)
    await bot.stop(signal.SIGKILL)
    channel.chatter(250)

    made_up = bot.discord.inject(channel.posting, taken=True)
    async with bot:
        await until(lambda: made_up.hits)
    channel.chatter(250)
    await reconcile(bot, seat.books)
    assert seat.books.announced.total() == 1


async def test_on_a_full_disk_the_player_is_told_and_pays_nothing_until_there_is_room(bot, seat):
    paying, newcomer = await seat.paid_test(), Seat(bot)
    await bot.idle()
    log = seat.books.file.with_name(f"{seat.books.file.name}-wal")
    roomy = bot.limit(resource.RLIMIT_FSIZE, log.stat().st_size + 6000)  # full in mid-commit
    assert "could not save" in (await paying).text
    bot.limit(resource.RLIMIT_FSIZE, 0)
    assert "could not save" in (await paying.again()).text
    assert "could not save" in (await newcomer.player.slash("enlist")).text
    assert (seat.books.sittings, seat.books.fees_paid) == ([], 0)

    bot.limit(resource.RLIMIT_FSIZE, roomy)
    await seat.hears_the_dice(await paying.again())
    await newcomer.take()
    await reconcile(bot, seat.books, newcomer.books)
    assert seat.books.fees_paid == FEE
