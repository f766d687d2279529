"""The approaches and flags in the log that wait for the referee."""

from collections.abc import Sequence
from sqlite3 import Connection

from bot.store.records import Logged, select

_MATTERS = "matters CROSS JOIN records ON records.id = record_id"


def add(db: Connection, record_id: int) -> None:
    db.execute("INSERT INTO matters VALUES (?)", (record_id,))


def close(db: Connection, record_ids: Sequence[int]) -> None:
    db.executemany("DELETE FROM matters WHERE record_id = ?", [(each,) for each in record_ids])


def get(db: Connection, record_id: int) -> Logged | None:
    return next(iter(select(db, "WHERE record_id = ?", record_id, source=_MATTERS)), None)


def newest(db: Connection, limit: int = -1) -> list[Logged]:
    """Approaches, on which a player waits, and then the newest flags."""
    rest = (
        "WHERE records.id IN matters AND kind = ? AND kind != 'test'"  # which admits the index
        " ORDER BY records.id DESC LIMIT ?"
    )
    found = select(db, rest, "bribe", limit)
    return found + select(db, rest, "flag", limit if limit < 0 else limit - len(found))


def of(db: Connection, character_id: int) -> list[Logged]:
    return select(db, "WHERE character_id = ? AND +records.id IN matters", character_id)


def count(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM matters").fetchone()[0])


def close_flags(db: Connection, newest_id: int) -> int:
    return db.execute(
        "DELETE FROM matters WHERE record_id <= ?"
        " AND (SELECT kind FROM records WHERE id = record_id) = 'flag'",
        (newest_id,),
    ).rowcount
