"""Results that were saved but not announced are announced afterwards, once."""

import logging
import time
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.gateway.faults import UNDELIVERED, describe
from bot.store import pending
from bot.store.pending import Owed

if TYPE_CHECKING:
    from bot.gateway.client import Crewbook

log = logging.getLogger(__name__)
_FIRST_WAIT, _LONGEST_WAIT = 5.0, 3600.0  # Discord bans an address that is refused too often


class Announcer:
    def __init__(self, bot: "Crewbook") -> None:
        self._bot = bot
        self._retries: dict[int, tuple[float, float]] = {}  # by guild: when, and the wait before

    def report(self, interaction: discord.Interaction, *, posted: bool) -> None:
        guild_id = interaction.guild_id or 0
        if posted:
            self._bot.files.announced(guild_id, interaction.id)
        # A post that got through is also a sign that an earlier one now could.
        if not posted or guild_id in self._retries:
            self._retries[guild_id] = 0, _FIRST_WAIT
        self._bot.upkeep.wake()

    @property
    def waiting(self) -> bool:
        return bool(self._retries)

    def due(self) -> list[int]:
        return [id_ for id_, (when, _) in self._retries.items() if when <= time.monotonic()]

    async def catch_up(self, guild_id: int) -> None:
        files, claimed, unreachable = self._bot.files, set[int](), set[int]()
        _, wait = self._retries.pop(guild_id, (0, _FIRST_WAIT))
        for owed in await files.owed(guild_id, self._bot.in_flight):
            if owed.channel_id in unreachable:
                continue
            try:
                await self._post(guild_id, owed, claimed)
            except UNDELIVERED as error:
                log.warning("Guild %d: a result is still unposted (%s)", guild_id, describe(error))
                unreachable.add(owed.channel_id)
            else:
                files.announced(guild_id, owed.interaction_id)
                await files.write_marks(guild_id)
        if unreachable:
            retry = time.monotonic() + wait, min(wait * 2, _LONGEST_WAIT)
            self._retries.setdefault(guild_id, retry)
            self._bot.upkeep.wake()

    async def _post(self, guild_id: int, owed: Owed, claimed: set[int]) -> None:
        post = self._bot.post
        try:
            if not await post.already_posted(owed, claimed):
                await post.announce(owed.channel_id, owed.interaction_id, owed.message)
        except discord.NotFound:
            await self._bot.files.write_marks(guild_id)
            elsewhere = partial(pending.latest_channel, besides=owed.channel_id)
            if (channel_id := await self._bot.files.run(guild_id, elsewhere)) is None:
                raise
            await post.announce(channel_id, owed.interaction_id, owed.message)
