"""The entries of the log that wait for the referee. A deleted character's wait for their return."""

from collections.abc import Iterable
from sqlite3 import Connection

from bot.store.entries import Approach
from bot.store.records import Logged, select

_MATTERS = "matters CROSS JOIN records ON records.id = record_id"
_PRESENT = "characters.status != 'deleted'"


def add(db: Connection, record_id: int) -> None:
    db.execute("INSERT INTO matters (record_id) VALUES (?)", (record_id,))


def close(db: Connection, matters: Iterable[Logged]) -> None:
    db.executemany("DELETE FROM matters WHERE record_id = ?", [(each.id,) for each in matters])


def close_flags(db: Connection, character_id: int, specialty: str) -> None:
    db.execute(
        "DELETE FROM matters WHERE record_id IN"
        " (SELECT id FROM records WHERE character_id = ? AND +kind = 'flag' AND specialty = ?)",
        (character_id, specialty),
    )


def get(db: Connection, record_id: int) -> Logged | None:
    found = select(db, f"WHERE record_id = ? AND {_PRESENT}", record_id, source=_MATTERS)
    return next(iter(found), None)


def newest(db: Connection, limit: int = -1) -> list[Logged]:
    """Those on which a player waits, and then the flags."""
    rest = f"WHERE {_PRESENT} ORDER BY kind = 'flag', record_id DESC LIMIT ?"
    return select(db, rest, limit, source=_MATTERS)


def of(db: Connection, character_id: int) -> list[Logged]:
    return select(db, "WHERE character_id = ? AND +records.id IN matters", character_id)


def offers_of(db: Connection, character_id: int) -> list[tuple[Logged, Approach]]:
    """Their bribes that have yet to be answered."""
    return [(each, each.entry) for each in of(db, character_id) if isinstance(each.entry, Approach)]


def close_offers(db: Connection, character_id: int) -> None:
    close(db, (logged for logged, _ in offers_of(db, character_id)))


def aging_throws(db: Connection) -> list[int]:
    """The ids of those that wait, oldest first."""
    rows = db.execute(
        f"SELECT record_id FROM {_MATTERS} JOIN characters ON characters.id = character_id"
        f" WHERE {_PRESENT} AND json_extract(records.doc, '$.record') = 'agingdue' ORDER BY 1"
    )
    return [record_id for (record_id,) in rows]


def count(db: Connection) -> int:
    query = f"{_MATTERS} JOIN characters ON characters.id = character_id WHERE {_PRESENT}"
    return int(db.execute(f"SELECT count(*) FROM {query}").fetchone()[0])
