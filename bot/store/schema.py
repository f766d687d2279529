"""Opening a guild's file: checking it, and bringing it up to the present version."""

import sqlite3
from contextlib import closing
from functools import cache
from importlib.resources import files

from bot.store.folder import Folder, copy_database, open_read_only
from rules.refusal import Refusal


class UnusableFile(Refusal):
    """The file is left as it is, for the operator."""


DAMAGED = (
    "This server's campaign file is damaged, so Crewbook has left it untouched. "
    "Ask whoever hosts the bot to put back a backup."
)
_NEWER = (
    "This server's campaign was saved by a newer Crewbook, and has been left untouched. "
    "Ask whoever hosts the bot to upgrade it."
)


@cache
def scripts() -> tuple[str, ...]:
    """The migrations in order. A file's version is how many of them it has had."""
    found = (entry for entry in files("migrations").iterdir() if entry.name.endswith(".sql"))
    return tuple(entry.read_text("utf-8") for entry in sorted(found, key=lambda e: e.name))


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, to: int | None = None) -> None:
    """All the steps in one transaction, so that a failure leaves the old version whole."""
    to = len(scripts()) if to is None else to
    steps = "\n".join(scripts()[version(db) : to])
    try:
        db.executescript(f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA user_version = {to}; COMMIT;")
    finally:
        db.rollback()


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_disk_fault(error: sqlite3.Error) -> bool:
    return _code(error) in (
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_READONLY,
    )


def _inspect(folder: Folder, guild_id: int) -> None:
    """Read-only, so that not even a checkpoint touches a file that turns out to be unusable."""
    with closing(open_read_only(folder.file(guild_id))) as db:
        if version(db) > len(scripts()):
            raise UnusableFile(_NEWER)
        foreign = not version(db) and db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if foreign or db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise UnusableFile(DAMAGED)


def connect(folder: Folder, guild_id: int, *, inspect: bool) -> sqlite3.Connection:
    path = folder.file(guild_id)
    if not path.exists():
        path.touch(mode=0o600)
    elif inspect:
        _inspect(folder, guild_id)
    db = sqlite3.connect(path, isolation_level=None)
    try:
        found = version(db)
        if found > len(scripts()):
            raise UnusableFile(_NEWER)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            "PRAGMA wal_autocheckpoint = 200;"  # a log that is reused soon is cheaper to sync
            "PRAGMA cache_size = -512; PRAGMA journal_size_limit = 8388608"
        )
        if found < len(scripts()):
            if found:
                copy_database(db, folder.aside(guild_id, f"version-{found}.sqlite3"))
            migrate(db)
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db
