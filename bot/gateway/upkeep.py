"""What runs in the background: catching up on announcements, and clearing what has expired."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from bot.gateway.components import workshop
from bot.gateway.faults import explain
from bot.store import pending
from bot.store.folder import write_private
from bot.warmup import warm_up

if TYPE_CHECKING:
    from bot.gateway.client import Crewbook

_BUSY, _IDLE = 5, 3600  # seconds between rounds
_TICKS_BETWEEN_MARKS = 6


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


async def _for_guild(guild_id: int, chore: Callable[[int], Awaitable[None]]) -> None:
    """One guild's trouble must not stop the others' chores."""
    try:
        await chore(guild_id)
    except Exception as error:
        explain(error, guild_id)


class Upkeep:
    def __init__(self, bot: "Crewbook") -> None:
        self._bot, self._folder = bot, bot.files.folder

    def start(self) -> None:
        if not self.often.is_running():
            self.often.start()
            self.daily.start()

    def stop(self) -> None:
        self.often.cancel()
        self.daily.cancel()

    def wake(self) -> None:
        if self.often.seconds != _BUSY:
            self.often.change_interval(seconds=_BUSY)

    @tasks.loop(seconds=_IDLE)
    async def often(self) -> None:
        bot = self._bot
        for guild_id in bot.announcer.due():
            await _for_guild(guild_id, bot.announcer.catch_up)
        if self.often.current_loop % _TICKS_BETWEEN_MARKS == 0:
            bot.gate.forget_the_rested()
            for guild_id in bot.files.unmarked():
                await _for_guild(guild_id, bot.files.write_marks)
        if not (bot.announcer.waiting or bot.files.unmarked()):
            self.often.change_interval(seconds=_IDLE)

    @tasks.loop(hours=24)
    async def daily(self) -> None:
        """Its first run, just after connecting, is what recovers from a crash."""
        serves = self._bot.config.serves
        for guild_id in filter(serves, self._folder.guild_ids()):
            await _for_guild(guild_id, self._tend)
        for guild_id, copy in self._folder.expired_copies(_now()):
            if serves(guild_id):
                copy.unlink(missing_ok=True)

    @often.before_loop
    async def _warm_up(self) -> None:
        await asyncio.get_running_loop().run_in_executor(workshop, warm_up)

    def _is_own_folder(self) -> bool:
        """Another application's token sees none of these servers, which is no removal."""
        path, application = self._folder.root / "application", str(self._bot.application_id)
        if not path.exists():
            write_private(path, application.encode())
        return path.read_text().strip() == application

    async def _tend(self, guild_id: int) -> None:
        bot, folder = self._bot, self._folder
        own = self._is_own_folder()
        # In an outage a guild is unavailable, but still listed.
        if bot.get_guild(guild_id):
            folder.mark_present(guild_id)
            await bot.announcer.catch_up(guild_id)
            await bot.files.transact(guild_id, partial(pending.prune, now=_now()))
        elif own and bot.is_ready() and folder.removed_long_ago(guild_id, _now()):
            await bot.files.release(guild_id)
            folder.delete(guild_id)
        elif own and bot.is_ready():
            self.removed(guild_id)

    def removed(self, guild_id: int) -> None:
        self._folder.mark_removed(guild_id, _now())
