"""What the operator meets: starting, stopping, the log and the files."""

import asyncio
import re
import resource
import signal
import stat

from tests.loopback.books import reconcile
from tests.loopback.payloads import APPLICATION_ID, snowflake
from tests.loopback.process import Bot
from tests.loopback.seat import DICE
from tests.loopback.waiting import PATIENCE, until


async def test_sigterm_finishes_what_is_under_way_and_turns_the_rest_away(bot, seat):
    sitting = seat.test()
    under_way = bot.discord.inject(sitting.answering)
    sitting.send()
    await until(lambda: under_way.hits)

    bot.process.send_signal(signal.SIGTERM)
    async with asyncio.timeout(PATIENCE):
        while "restarting" not in (await seat.player.slash("character list")).text:
            pass
    under_way.end()

    assert await bot.exit_code() == 0
    assert not list(bot.data_dir.glob("*-wal"))
    assert sitting.messages
    assert [DICE in text for text in seat.player.dms.said] == [True]
    assert not seat.books.owed


async def test_a_refused_token_gets_a_plain_message(discord, data_dir):
    bot = Bot(discord, data_dir, DISCORD_TOKEN="loopback.revoked.token")
    assert await bot.run() == 1
    assert bot.log.splitlines()[-1].startswith("Discord refused the token in DISCORD_TOKEN.")
    assert "Traceback" not in bot.log
    assert bot.token not in bot.log


async def test_the_invite_is_printed_and_commands_are_synced_only_when_changed(bot):
    assert f"https://discord.com/oauth2/authorize?client_id={APPLICATION_ID}&" in bot.log
    await bot.stop()
    async with bot:
        assert bot.discord.syncs == 1

    (record,) = bot.data_dir.glob("commands-*")
    record.write_text("as an older version left it")
    async with bot:
        assert bot.discord.syncs == 2


async def test_a_development_server_gets_the_commands_once_it_invites_the_bot(discord, data_dir):
    def registered():
        return {scope for scope, commands in discord.commands.items() if commands}

    guild_id = snowflake()
    developing = Bot(discord, data_dir, DEV_GUILD_ID=str(guild_id))
    async with developing:
        assert "Invite Crewbook to that server" in developing.log
        discord.add_guild(guild_id)
        assert await until(registered) == {guild_id}
        await developing.idle()
    async with Bot(discord, data_dir):
        assert registered() == {None}
    async with developing:
        assert registered() == {guild_id}


async def test_a_hundred_servers_play_within_macoss_256_descriptors(discord, data_dir):
    async with Bot(discord, data_dir, DESCRIPTORS="256 256") as bot:
        looks = [discord.add_guild().referee.slash("referee log") for _ in range(100)]
        assert not [look.text for look in await asyncio.gather(*looks) if look.refused]

        await bot.idle()
        bot.limit(resource.RLIMIT_NOFILE, 3)
        assert "too many files open" in (await discord.add_guild().referee.slash("enlist")).text


async def test_every_data_file_is_its_owners_alone(bot, seat):
    referee = seat.guild.referee
    backup = (await referee.slash("referee backup")).upload
    restored = await referee.click(await referee.slash("referee restore", file=backup), "Restore")
    assert "Restored" in restored.text

    paths = [bot.data_dir, *bot.data_dir.rglob("*")]
    assert {".sqlite3", ".sqlite3-wal", ".crewbook"} <= {path.suffix for path in paths}
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in paths}
    assert modes == {path.name: 0o700 if path.is_dir() else 0o600 for path in paths}


async def test_the_log_holds_no_token_skill_or_dice_even_when_things_fail(bot, seat):
    paying = await seat.paid_test()
    bot.discord.inject(paying.answering, status=429)
    bot.discord.inject(paying.answering, status=400, code=50035)
    bot.discord.inject(seat.guild.starport.posting, status=403, code=50013)
    await seat.hears_the_dice(paying.send())
    await bot.stop()
    log = bot.log
    await reconcile(bot, seat.books)

    assert log.count("HTTP 4") >= 2
    secrets = [bot.token, *bot.discord.interactions, "Pilot", "Gambling", "7A8B95", "2D"]
    assert [secret for secret in secrets if secret in log] == []
    assert not re.search(r"\b[1-6]\+[1-6]\b|[✓✗]", log)
