"""What each ship pays its hands, and what it still owes them."""

from sqlite3 import Connection
from typing import NamedTuple

from rules.character import MAX_CREDITS


class Engagement(NamedTuple):
    ship_id: int
    character_id: int
    wage: int
    counted_to: int


class Owed(NamedTuple):
    name: str
    credits: int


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


def fall_due(db: Connection, engagement: Engagement, owed: Owed, counted_to: int) -> None:
    hand = engagement.ship_id, engagement.character_id
    db.execute(
        "UPDATE hands SET counted_to = ? WHERE ship_id = ? AND character_id = ?",
        (counted_to, *hand),
    )
    if owed.credits:
        db.execute(
            "INSERT INTO arrears (ship_id, character_id, name, credits)"
            " VALUES (?1, ?2, ?3, min(?4, ?5))"
            " ON CONFLICT DO UPDATE SET name = ?3, credits = min(credits + ?4, ?5)",
            (*hand, *owed, MAX_CREDITS),
        )


def arrears(db: Connection, ship_id: int) -> dict[int, Owed]:
    """By character."""
    query = "SELECT character_id, name, credits FROM arrears WHERE ship_id = ? ORDER BY rowid"
    return {hand: Owed(*owed) for hand, *owed in db.execute(query, (ship_id,))}


def total_owed(db: Connection, ship_id: int) -> int:
    return sum(owed.credits for owed in arrears(db, ship_id).values())


def owed_to(db: Connection, character_id: int) -> dict[str, int]:
    """By the name of the ship."""
    query = "SELECT ships.name, credits FROM arrears JOIN ships ON ships.id = ship_id"
    return dict(db.execute(f"{query} WHERE character_id = ?", (character_id,)).fetchall())


def clear_arrears(db: Connection, ship_id: int) -> None:
    db.execute("DELETE FROM arrears WHERE ship_id = ?", (ship_id,))
