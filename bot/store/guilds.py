"""The open guild files. Each has one connection and one thread, which runs one job at a time."""

import asyncio
import logging
import sqlite3
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice
from typing import TypeVar

import aiosqlite

from bot.store import pending, schema
from bot.store.folder import Folder
from bot.store.pending import Mark

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

log = logging.getLogger(__name__)
# At three descriptors a file, these leave room for sockets under the usual limit of 1,024.
MAX_OPEN = 230
_MAX_CHANGING = 30


class _File(aiosqlite.Connection):
    """Takes a whole job to its thread at once, where aiosqlite would hop for each statement."""

    async def run(self, job: Job[T]) -> T:
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result


def _in_transaction(job: Job[T], marks: list[Mark], db: sqlite3.Connection) -> T:
    before = db.total_changes
    db.execute("BEGIN")
    try:
        result = job(db)
        # Marks ride on a commit that has to be made anyway. The loop only ever appends to them.
        riding = marks.copy() if db.total_changes != before else []
        pending.mark_announced(db, riding)
        db.commit()
    except BaseException:
        db.rollback()
        raise
    del marks[: len(riding)]
    return result


def _write_marks(marks: list[Mark], db: sqlite3.Connection) -> None:
    """Not forced to disk: a mark that is lost costs only a look at the channel."""
    if written := marks.copy():
        db.execute("PRAGMA synchronous = NORMAL")
        try:
            _in_transaction(partial(pending.mark_announced, marks=written), [], db)
            del marks[: len(written)]
        finally:
            db.execute("PRAGMA synchronous = FULL")


class Guilds:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.marks: defaultdict[int, list[Mark]] = defaultdict(list)  # not yet in their files
        self._open: OrderedDict[int, _File] = OrderedDict()
        self._changing: dict[int, asyncio.Future[None]] = {}  # being opened or closed
        self._room = asyncio.Semaphore(MAX_OPEN + _MAX_CHANGING)
        self._users = Counter[int]()
        self._inspected: set[int] = set()

    async def transact(self, guild_id: int, job: Job[T]) -> T:
        """Runs `job` in one transaction, and returns once that is safely on disk."""
        return await self.run(guild_id, partial(_in_transaction, job, self.marks[guild_id]))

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
            if (excess := len(self._open) - MAX_OPEN) > 0:
                idle = (id_ for id_ in self._open if not self._users[id_])
                for oldest in list(islice(idle, excess)):
                    self._release(oldest)

    def unmarked(self) -> list[int]:
        return [guild_id for guild_id in self._open if self.marks.get(guild_id)]

    async def write_marks(self, guild_id: int) -> None:
        await self.run(guild_id, partial(_write_marks, self.marks[guild_id]))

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
        await self._room.acquire()
        inspect = guild_id not in self._inspected
        file = _File(partial(schema.connect, self.folder, guild_id, inspect=inspect), 64)
        try:
            await file
        except BaseException:
            self._room.release()
            raise
        self._inspected.add(guild_id)
        self._open[guild_id] = file

    def _release(self, guild_id: int) -> asyncio.Future[None]:
        file = self._open.pop(guild_id)

        async def close(_guild_id: int) -> None:
            try:
                if self.marks[guild_id]:
                    await file.run(partial(_write_marks, self.marks[guild_id]))
            except sqlite3.Error as error:
                log.warning("Guild %d: marks not saved (%s)", guild_id, error.sqlite_errorname)
            finally:
                await file.close()
                self._room.release()

        return self._change(guild_id, close)

    async def close(self, guild_id: int | None = None) -> None:
        """One guild's file, or all of them."""
        await asyncio.gather(*self._changing.values(), return_exceptions=True)
        chosen = [id_ for id_ in self._open if guild_id in (None, id_)]
        await asyncio.gather(*map(self._release, chosen))
