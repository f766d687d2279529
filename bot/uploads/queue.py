"""Shares the workers among servers, so that one server's uploads never hold up another's."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from bot.uploads.bound import USUAL, Limits, bounded
from rules.refusal import Refusal

T = TypeVar("T")

WORKERS = 4
_LONG = 5  # seconds
_LONGEST_WAIT = 1.25  # with the bound itself, under five seconds


class UploadQueue:
    def __init__(self) -> None:
        self._parsing: set[int] = set()  # guild ids: each has one worker at most
        self._freed = asyncio.Condition()

    async def parse(self, guild_id: int, parse: Callable[[], T], limits: Limits = USUAL) -> T:
        """Awaits `bounded(parse, limits)`, in its turn."""
        # Large backups take minutes, so they never get the last workers.
        room = WORKERS if limits.seconds < _LONG else WORKERS // 2
        try:
            async with asyncio.timeout(_LONGEST_WAIT), self._freed:
                await self._freed.wait_for(
                    lambda: guild_id not in self._parsing and len(self._parsing) < room
                )
                self._parsing.add(guild_id)
        except TimeoutError:
            raise Refusal("Another upload is still being read. Try again in a moment.") from None
        try:
            return await asyncio.to_thread(bounded, parse, limits)
        finally:
            self._parsing.remove(guild_id)
            async with self._freed:
                self._freed.notify_all()
