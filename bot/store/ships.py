"""Ships and their berths. A captain is whoever holds the post of Captain."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store import characters
from bot.store.characters import Dossier, name_key
from rules.crews import CAPTAIN


class Ship(NamedTuple):
    id: int
    name: str


class Berth(NamedTuple):
    ship_id: int
    character_id: int
    post: str


def _ships(db: Connection, condition: str, *values: object) -> list[Ship]:
    rows = db.execute(f"SELECT id, name FROM ships WHERE {condition} ORDER BY name_key", values)
    return list(map(Ship._make, rows.fetchall()))


def search(db: Connection, part: str = "") -> list[Ship]:
    return _ships(db, "instr(name_key, ?)", name_key(part))


def get(db: Connection, ship_id: int) -> Ship | None:
    return next(iter(_ships(db, "id = ?", ship_id)), None)


def named(db: Connection, name: str) -> Ship | None:
    return next(iter(_ships(db, "name_key = ?", name_key(name))), None)


def of_player(db: Connection, user_id: int, *, as_captain: bool = False) -> list[Ship]:
    return _ships(
        db,
        "id IN (SELECT ship_id FROM characters JOIN berths ON character_id = characters.id"
        " WHERE owner_id = ? AND accepted AND (post = ? OR NOT ?))",
        *(user_id, CAPTAIN, as_captain),
    )


def add(db: Connection, name: str) -> Ship:
    cursor = db.execute("INSERT INTO ships VALUES (NULL, ?, ?)", (name, name_key(name)))
    return Ship(cursor.lastrowid or 0, name)


def delete(db: Connection, ship: Ship) -> None:
    db.execute("DELETE FROM ships WHERE id = ?", (ship.id,))


def crew(db: Connection, ship_id: int) -> list[tuple[Dossier, list[str]]]:
    """Each hand with their posts: the captain, then in order of joining."""
    rows = db.execute(
        "SELECT character_id, post, doc FROM berths JOIN characters ON characters.id = character_id"
        " WHERE ship_id = ? AND accepted ORDER BY post != ?, berths.id",
        (ship_id, CAPTAIN),
    )
    hands: dict[int, tuple[Dossier, list[str]]] = {}
    for character_id, post, doc in rows.fetchall():
        if character_id not in hands:
            hands[character_id] = characters.decode(doc), []
        hands[character_id][1].append(post)
    return list(hands.values())


def captain(db: Connection, ship_id: int) -> Dossier | None:
    row = db.execute(
        "SELECT character_id FROM berths WHERE ship_id = ? AND post = ? AND accepted",
        (ship_id, CAPTAIN),
    ).fetchone()
    return characters.get(db, row[0]) if row else None


def put(db: Connection, berth: Berth, *, accepted: bool) -> int:
    cursor = db.execute(
        "INSERT OR REPLACE INTO berths VALUES (NULL, ?, ?, ?, ?)", (*berth, accepted)
    )
    return cursor.lastrowid or 0


def invitation(db: Connection, berth_id: int) -> Berth | None:
    row = db.execute(
        "SELECT ship_id, character_id, post FROM berths WHERE id = ? AND NOT accepted", (berth_id,)
    ).fetchone()
    return Berth._make(row) if row else None


def vacate(db: Connection, character_id: int, ship_id: int | None, post: str | None = None) -> int:
    """With no ship or no post, all of them. Returns how many berths that was."""
    return db.execute(
        "DELETE FROM berths WHERE character_id = ?1"
        " AND ship_id = coalesce(?2, ship_id) AND post = coalesce(?3, post)",
        (character_id, ship_id, post),
    ).rowcount
