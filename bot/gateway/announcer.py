"""Results that were saved but not announced are announced afterwards, once."""

import logging
import time
from functools import partial
from sqlite3 import Connection
from typing import TYPE_CHECKING

import discord

from bot.gateway.faults import UNDELIVERED, describe
from bot.store import campaign, pending
from bot.store.pending import Mark, Owed

if TYPE_CHECKING:
    from bot.gateway.client import Crewbook

log = logging.getLogger(__name__)
_FIRST_WAIT, _LONGEST_WAIT = 5.0, 3600.0  # Discord bans an address that is refused too often


class Announcer:
    def __init__(self, bot: "Crewbook") -> None:
        self._bot = bot
        self._retries: dict[int, tuple[float, float]] = {}  # by guild: when, and the wait before

    def report(self, interaction: discord.Interaction, message_id: int | None) -> None:
        """With no `message_id`, the announcement failed."""
        guild_id = interaction.guild_id or 0
        if message_id is not None:
            self._bot.files.marks[guild_id].append(Mark(message_id, interaction.id))
        # A post that got through is also a sign that an earlier one now could.
        if message_id is None or guild_id in self._retries:
            self._retries[guild_id] = 0, _FIRST_WAIT
        self._bot.upkeep.wake()

    @property
    def waiting(self) -> bool:
        return bool(self._retries)

    def due(self) -> list[int]:
        return [id_ for id_, (when, _) in self._retries.items() if when <= time.monotonic()]

    def _books(self, guild_id: int, db: Connection) -> tuple[list[Owed], list[Owed], set[int]]:
        """What is owed, what is still being posted, and the messages that are spoken for."""
        # In this order: an interaction is marked before it stops being in flight.
        in_flight, marks = self._bot.in_flight.copy(), self._bot.files.marks[guild_id].copy()
        marked = {mark.interaction_id for mark in marks}
        unmarked = [owed for owed in pending.owed(db) if owed.interaction_id not in marked]
        return (
            [owed for owed in unmarked if owed.interaction_id not in in_flight],
            [owed for owed in unmarked if owed.interaction_id in in_flight],
            pending.posted(db) | {mark.message_id for mark in marks},
        )

    async def catch_up(self, guild_id: int) -> None:
        files, held_up = self._bot.files, set[int]()
        _, wait = self._retries.pop(guild_id, (0, _FIRST_WAIT))
        debts, _, _ = await files.run(guild_id, partial(self._books, guild_id))
        for owed in debts:
            message_id = None
            try:
                if owed.channel_id not in held_up:
                    message_id = await self._post(guild_id, owed)
            except UNDELIVERED as error:
                log.warning("Guild %d: a result is still unposted (%s)", guild_id, describe(error))
            if message_id is None:
                held_up.add(owed.channel_id)
            else:
                files.marks[guild_id].append(Mark(message_id, owed.interaction_id))
                await files.write_marks(guild_id)
        if held_up:
            retry = time.monotonic() + wait, min(wait * 2, _LONGEST_WAIT)
            self._retries.setdefault(guild_id, retry)
            self._bot.upkeep.wake()

    async def _post(self, guild_id: int, owed: Owed) -> int | None:
        post, files = self._bot.post, self._bot.files
        try:
            if candidates := await post.lookalikes(owed):
                # Two results can read the same, and one message cannot stand for both.
                _, busy, taken = await files.run(guild_id, partial(self._books, guild_id))
                if any(other.message.text == owed.message.text for other in busy):
                    return None
                if found := next((each for each in candidates if each not in taken), None):
                    return found
            return await post.announce(owed)
        except discord.NotFound:
            channel_id = (await files.run(guild_id, campaign.load)).table_channel(owed.channel_id)
            if channel_id is None:
                raise
            return await post.announce(owed._replace(channel_id=channel_id))
