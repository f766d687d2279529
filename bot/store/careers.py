"""Careers under way, and the history of every career."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import Struct, json

from bot.store.documents import as_doc
from rules.career.events import Event
from rules.career.standing_orders import ALWAYS_ASK, StandingOrders
from rules.career.state import Career


class Progress(Struct):
    """A stage as it began. Replaying the answers on the seed gives the same dice every time."""

    career: Career
    seed: bytes
    answers: list[str] = []
    step: int = 0  # counts clicks, so that a stale button is known
    orders: StandingOrders = ALWAYS_ASK  # as for a career that was stored with none


class Underway(NamedTuple):
    owner_id: int
    character_id: int
    tables_id: int
    progress: Progress


decode = json.Decoder(Progress).decode
decode_career = json.Decoder(Career).decode
decode_events = json.Decoder(list[Event]).decode


def of(db: Connection, owner_id: int) -> Underway | None:
    row = db.execute(
        "SELECT character_id, tables_id, doc FROM careers WHERE owner_id = ?", (owner_id,)
    ).fetchone()
    return Underway(owner_id, row[0], row[1], decode(row[2])) if row else None


def step(db: Connection, character_id: int) -> int | None:
    query = "SELECT json_extract(doc, '$.step') FROM careers WHERE character_id = ?"
    row = db.execute(query, (character_id,)).fetchone()
    return int(row[0]) if row else None


def save(db: Connection, underway: Underway) -> None:
    db.execute(
        "INSERT INTO careers (owner_id, character_id, tables_id, doc) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (owner_id) DO UPDATE SET doc = ?4",
        (*underway[:3], as_doc(underway.progress)),
    )


def end(db: Connection, owner_id: int) -> None:
    db.execute("DELETE FROM careers WHERE owner_id = ?", (owner_id,))


def add_history(db: Connection, character_id: int, events: list[Event]) -> None:
    if events:
        db.execute(
            "INSERT INTO chapters (character_id, doc) VALUES (?, ?)", (character_id, as_doc(events))
        )


def history(db: Connection, character_id: int) -> list[Event]:
    rows = db.execute(
        "SELECT doc FROM chapters WHERE character_id = ? ORDER BY id", (character_id,)
    )
    return [event for (doc,) in rows.fetchall() for event in decode_events(doc)]


def has_history(db: Connection, character_id: int) -> bool:
    found = db.execute("SELECT 1 FROM chapters WHERE character_id = ?", (character_id,))
    return found.fetchone() is not None


def rolled_here(db: Connection) -> Iterator[Event]:
    """The events of careers that this server's dice made, and not an import."""
    rows = db.execute(
        "SELECT chapters.doc FROM chapters JOIN characters ON characters.id = character_id"
        " WHERE json_extract(characters.doc, '$.rolled_here')"
    )
    for (doc,) in rows:
        yield from decode_events(doc)
