"""What each ship pays its hands, and what it still owes them."""

from sqlite3 import Connection
from typing import NamedTuple

from rules.character import MAX_CREDITS


class Engagement(NamedTuple):
    ship_id: int
    character_id: int
    wage: int
    counted_to: int


def engagements(db: Connection) -> list[Engagement]:
    """Of every hand who has a wage."""
    query = "SELECT ship_id, character_id, wage, counted_to FROM hands WHERE wage > 0 ORDER BY id"
    return list(map(Engagement._make, db.execute(query).fetchall()))


def set_wage(db: Connection, ship_id: int, character_id: int, wage: int, driven: int) -> None:
    """A first wage runs from now, and a changed one applies to the month under way."""
    db.execute(
        "UPDATE hands SET counted_to = iif(wage, counted_to, ?), wage = ?"
        " WHERE ship_id = ? AND character_id = ?",
        (driven, wage, ship_id, character_id),
    )


def fall_due(db: Connection, engagement: Engagement, amount: int, counted_to: int) -> None:
    hand = engagement.ship_id, engagement.character_id
    db.execute(
        "UPDATE hands SET counted_to = ? WHERE ship_id = ? AND character_id = ?",
        (counted_to, *hand),
    )
    if amount:
        db.execute(
            "INSERT INTO arrears (ship_id, character_id, credits) VALUES (?1, ?2, min(?3, ?4))"
            " ON CONFLICT DO UPDATE SET credits = min(credits + ?3, ?4)",
            (*hand, amount, MAX_CREDITS),
        )


def arrears(db: Connection, ship_id: int) -> dict[int, int]:
    """By character."""
    query = "SELECT character_id, credits FROM arrears WHERE ship_id = ? ORDER BY rowid"
    return dict(db.execute(query, (ship_id,)).fetchall())


def owed_to(db: Connection, character_id: int) -> dict[str, int]:
    """By the name of the ship."""
    query = "SELECT name, credits FROM arrears JOIN ships ON ships.id = ship_id"
    return dict(db.execute(f"{query} WHERE character_id = ?", (character_id,)).fetchall())


def clear_arrears(db: Connection, ship_id: int) -> None:
    db.execute("DELETE FROM arrears WHERE ship_id = ?", (ship_id,))
