"""Working state: interactions already run, announcements owed, one-use buttons and drafts."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import json

from bot.message import Button, PublicMessage
from bot.store.campaign import as_doc

_SNOWFLAKE_DAY = 86_400_000 << 22
_DISCORD_EPOCH_MS = 1_420_070_400_000
_decode = json.Decoder(tuple[str, list[list[Button]]]).decode


class Owed(NamedTuple):
    interaction_id: int
    channel_id: int
    message: PublicMessage


class Mark(NamedTuple):
    message_id: int
    interaction_id: int


def has_run(db: Connection, interaction_id: int) -> bool:
    found = db.execute("SELECT 1 FROM interactions WHERE id = ?", (interaction_id,)).fetchone()
    return found is not None


def mark_run(
    db: Connection,
    interaction_id: int,
    user_id: int,
    channel_id: int | None,
    owed: PublicMessage | None,
) -> None:
    announcement = channel_id, as_doc((owed.text, owed.rows)) if owed else None
    db.execute(
        "INSERT INTO interactions VALUES (?, ?, ?, ?, NULL)",
        (interaction_id, user_id, *announcement),
    )


def mark_announced(db: Connection, marks: Iterable[Mark]) -> None:
    for mark in marks:
        db.execute("UPDATE interactions SET announcement = NULL, message_id = ? WHERE id = ?", mark)


def posted(db: Connection) -> set[int]:
    return {id_ for (id_,) in db.execute("SELECT message_id FROM interactions WHERE message_id")}


def owed(db: Connection) -> list[Owed]:
    rows = db.execute(
        "SELECT id, channel_id, announcement FROM interactions WHERE announcement IS NOT NULL"
    )
    return [Owed(row[0], row[1], PublicMessage(*_decode(row[2]))) for row in rows.fetchall()]


def spend(db: Connection, token: int) -> bool:
    """True the first time only."""
    return db.execute("INSERT OR IGNORE INTO spent VALUES (?)", (token,)).rowcount == 1


def keep_draft(db: Connection, token: int, user_id: int, kind: str, payload: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", (token, user_id, kind, payload))


def take_draft(db: Connection, token: int, user_id: int) -> bytes | None:
    key = (token, user_id)
    row = db.execute("SELECT payload FROM drafts WHERE token = ? AND user_id = ?", key).fetchone()
    db.execute("DELETE FROM drafts WHERE token = ? AND user_id = ?", key)
    return bytes(row[0]) if row else None


def prune(db: Connection, now: int) -> None:
    """Ids and tokens are Discord snowflakes, which begin with their time."""
    today = (now * 1000 - _DISCORD_EPOCH_MS) << 22
    db.execute(
        "DELETE FROM interactions WHERE id < ? AND (announcement IS NULL OR id < ?)",
        (today - _SNOWFLAKE_DAY, today - 30 * _SNOWFLAKE_DAY),
    )
    db.execute("DELETE FROM drafts WHERE token < ?", (today - 7 * _SNOWFLAKE_DAY,))


def forget_user(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM interactions WHERE user_id = ?", (user_id,))
    db.execute("DELETE FROM drafts WHERE user_id = ?", (user_id,))
