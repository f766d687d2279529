"""The open guild files. Each has one connection and one thread, which runs one job at a time."""

import asyncio
import logging
import sqlite3
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import aiosqlite

from bot.store import pending, schema
from bot.store.folder import Folder
from bot.store.pending import Mark

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

log = logging.getLogger(__name__)
MAX_OPEN = 128  # each has a thread and three descriptors


class _File(aiosqlite.Connection):
    """A thread that takes a whole job at once, and that can move on to another guild's file.

    As it comes, aiosqlite hops threads for each statement and starts a thread for each file.
    """

    async def run(self, job: Job[T], opener: Callable[[], sqlite3.Connection] | None = None) -> T:
        def work() -> T:
            if opener:
                self._connection = opener()
            return job(self._conn)

        result: T = await self._execute(work)  # type: ignore[no-untyped-call]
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


def _put_away(guild_id: int, marks: list[Mark], db: sqlite3.Connection) -> None:
    try:
        _write_marks(marks, db)
    except sqlite3.Error as error:
        log.warning("Guild %d: marks not saved (%s)", guild_id, type(error).__name__)
    db.close()


class Guilds:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.marks: defaultdict[int, list[Mark]] = defaultdict(list)  # not yet in their files
        self._open: OrderedDict[int, _File] = OrderedDict()  # least recently used first
        self._spare: list[_File] = []
        self._threads = 0
        self._room = asyncio.Semaphore(MAX_OPEN)
        self._queues = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._locks = defaultdict[int, asyncio.Lock](asyncio.Lock)  # held while a file is in use
        self._inspected: set[int] = set()

    async def transact(self, guild_id: int, job: Job[T]) -> T:
        """Runs `job` in one transaction, and returns once that is safely on disk."""
        return await self.run(guild_id, partial(_in_transaction, job, self.marks[guild_id]))

    async def run(self, guild_id: int, job: Job[T]) -> T:
        # A guild's queue takes one place in the room, however long it is.
        async with self._queues[guild_id], self._room, self._locks[guild_id]:
            if (file := self._open.get(guild_id)) is None:
                return await self._open_and_run(guild_id, job)
            self._open.move_to_end(guild_id)
            # Lets the loop finish its round, or the thread would wake only to wait for it.
            await asyncio.sleep(0)
            return await file.run(job)

    async def _open_and_run(self, guild_id: int, job: Job[T]) -> T:
        file, opened = await self._free_file(), False

        def opener() -> sqlite3.Connection:
            nonlocal opened
            db = schema.connect(self.folder, guild_id, inspect=guild_id not in self._inspected)
            self._inspected.add(guild_id)
            opened = True
            return db

        try:
            return await file.run(job, opener)
        finally:
            if opened:
                self._open[guild_id] = file
            else:
                self._spare.append(file)

    async def _free_file(self) -> _File:
        if self._spare:
            return self._spare.pop()
        idle = next((id_ for id_ in self._open if not self._locks[id_].locked()), None)
        if self._threads >= MAX_OPEN and idle is not None:
            async with self._locks[idle]:
                return await self._vacate(idle)
        self._threads += 1
        file = _File(partial(sqlite3.connect, ":memory:"), iter_chunk_size=64)
        await file
        return file

    async def _vacate(self, guild_id: int) -> _File:
        file = self._open.pop(guild_id)
        await file.run(partial(_put_away, guild_id, self.marks[guild_id]))
        return file

    def unmarked(self) -> list[int]:
        return [guild_id for guild_id in self._open if self.marks.get(guild_id)]

    async def write_marks(self, guild_id: int) -> None:
        await self.run(guild_id, partial(_write_marks, self.marks[guild_id]))

    async def release(self, guild_id: int) -> None:
        """Closes one file, which also empties its write-ahead log."""
        async with self._locks[guild_id]:
            if guild_id in self._open:
                self._spare.append(await self._vacate(guild_id))

    async def close(self) -> None:
        await asyncio.gather(*map(self.release, list(self._locks)))
        while self._spare:
            self._threads -= 1
            await self._spare.pop().close()
