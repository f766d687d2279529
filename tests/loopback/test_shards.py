from tests.loopback.books import reconcile
from tests.loopback.payloads import snowflake
from tests.loopback.process import Bot
from tests.loopback.seat import Seat


def on_shard(discord, data_dir, shard):
    return Bot(discord, data_dir, SHARD_COUNT="2", SHARD_IDS=str(shard))


def guild_on(discord, shard):
    return discord.add_guild(snowflake() & ~(1 << 22) | shard << 22)


def files_of(guild, data_dir):
    return {path.name: path.stat().st_mtime_ns for path in data_dir.glob(f"{guild.id}*")}


async def test_two_processes_serve_their_own_guilds_and_leave_the_others_alone(discord, data_dir):
    guilds = guild_on(discord, 0), guild_on(discord, 1)
    async with on_shard(discord, data_dir, 0) as first:
        seats = [await Seat(first, guilds[0]).take()]
        assert await first.stop() == 0
    closed = files_of(guilds[0], data_dir)

    async with on_shard(discord, data_dir, 1) as second:
        seats.append(await Seat(second, guilds[1]).take())
        await second.idle()  # its sweep of the folder is over
        # Even a read would have left a write-ahead log beside the file.
        assert files_of(guilds[0], data_dir) == closed

        async with first:
            for bot, seat in zip((first, second), seats, strict=True):
                await seat.hears_the_dice(await seat.test())
                await bot.idle()
                assert {p for p in bot.open_files if p.suffix == ".sqlite3"} == {seat.books.file}
            await reconcile(first, seats[0].books)
        await reconcile(second, seats[1].books)
    assert not list(data_dir.glob("*.removed"))


async def test_a_second_process_on_the_same_guilds_refuses_to_start(bot, seat):
    twins = Bot(bot.discord, bot.data_dir), on_shard(bot.discord, bot.data_dir, 1)
    for twin in twins:
        assert await twin.run() == 1
        assert twin.log.startswith("Another Crewbook is already serving these shards")
    await seat.hears_the_dice(await seat.test())
