"""The open guild files. Each has one connection and one thread, which runs one job at a time."""

import asyncio
import logging
import sqlite3
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Awaitable, Callable, Container
from functools import partial
from itertools import islice
from typing import TypeVar

import aiosqlite

from bot.store import pending, schema
from bot.store.folder import Folder

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

log = logging.getLogger(__name__)
MAX_OPEN = 240  # at three descriptors each, with room under the usual 1,024
_MAX_OPENING = 16


class _File(aiosqlite.Connection):
    """Takes a whole job to its thread at once, where aiosqlite would hop for each statement."""

    async def run(self, job: Job[T]) -> T:
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result


def _in_transaction(job: Job[T], announced: list[int], db: sqlite3.Connection) -> T:
    before = db.total_changes
    db.execute("BEGIN")
    try:
        result = job(db)
        # Marks ride on a commit that has to be made anyway. The loop only ever appends to them.
        marks = len(announced) if db.total_changes != before else 0
        pending.mark_announced(db, announced[:marks])
        db.commit()
    except BaseException:
        db.rollback()
        raise
    del announced[:marks]
    return result


def _write_marks(announced: list[int], db: sqlite3.Connection) -> None:
    """Not forced to disk: a mark that is lost costs only a look at the channel."""
    if announced:
        db.execute("PRAGMA synchronous = NORMAL")
        marks = announced.copy()
        try:
            _in_transaction(lambda db: pending.mark_announced(db, marks), [], db)
            del announced[: len(marks)]
        finally:
            db.execute("PRAGMA synchronous = FULL")


class Guilds:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._open: OrderedDict[int, _File] = OrderedDict()
        self._changing: dict[int, asyncio.Future[None]] = {}  # being opened or closed
        self._opening = asyncio.Semaphore(_MAX_OPENING)
        self._users = Counter[int]()
        self._inspected: set[int] = set()
        self._announced: defaultdict[int, list[int]] = defaultdict(list)

    async def transact(self, guild_id: int, job: Job[T]) -> T:
        """Runs `job` in one transaction, and returns once that is safely on disk."""
        return await self.run(guild_id, partial(_in_transaction, job, self._announced[guild_id]))

    async def run(self, guild_id: int, job: Job[T]) -> T:
        self._users[guild_id] += 1
        try:
            while (file := self._open.get(guild_id)) is None:
                change = self._changing.get(guild_id) or self._change(guild_id, self._load)
                await asyncio.shield(change)
            self._open.move_to_end(guild_id)
            return await file.run(job)
        finally:
            self._users[guild_id] -= 1

    def announced(self, guild_id: int, interaction_id: int) -> None:
        self._announced[guild_id].append(interaction_id)

    async def owed(self, guild_id: int, in_flight: Container[int]) -> list[pending.Owed]:
        announced = self._announced[guild_id]

        def job(db: sqlite3.Connection) -> list[pending.Owed]:
            # In this order: an interaction is marked before it stops being in flight.
            settled = (each for each in pending.owed(db) if each.interaction_id not in in_flight)
            return [each for each in settled if each.interaction_id not in announced]

        return await self.run(guild_id, job)

    def unmarked(self) -> list[int]:
        return [guild_id for guild_id in self._open if self._announced.get(guild_id)]

    async def write_marks(self, guild_id: int) -> None:
        await self.run(guild_id, partial(_write_marks, self._announced[guild_id]))

    def _change(
        self, guild_id: int, change: Callable[[int], Awaitable[None]]
    ) -> asyncio.Future[None]:
        async def run() -> None:
            try:
                await change(guild_id)
            finally:
                del self._changing[guild_id]

        self._changing[guild_id] = task = asyncio.create_task(run())
        return task

    async def _load(self, guild_id: int) -> None:
        async with self._opening:
            inspect = guild_id not in self._inspected
            file = _File(partial(schema.connect, self.folder, guild_id, inspect=inspect), 64)
            await file
            self._inspected.add(guild_id)
            self._open[guild_id] = file
            idle = (id_ for id_ in self._open if not self._users[id_])
            for oldest in list(islice(idle, max(len(self._open) - MAX_OPEN, 0))):
                self._release(oldest)

    def _release(self, guild_id: int) -> asyncio.Future[None]:
        file = self._open.pop(guild_id)

        async def close(_guild_id: int) -> None:
            async with self._opening:  # so that closing files cannot pile up behind opening ones
                try:
                    await file.run(partial(_write_marks, self._announced[guild_id]))
                except sqlite3.Error as error:
                    log.warning("Guild %d: marks not saved (%s)", guild_id, error.sqlite_errorname)
                finally:
                    await file.close()

        return self._change(guild_id, close)

    async def close(self, guild_id: int | None = None) -> None:
        """One guild's file, or all of them."""
        await asyncio.gather(*self._changing.values(), return_exceptions=True)
        chosen = [id_ for id_ in self._open if guild_id in (None, id_)]
        await asyncio.gather(*map(self._release, chosen))
