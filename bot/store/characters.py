"""Characters, with who owns them and who may know of them."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Literal, NamedTuple

from msgspec import json

from bot.store.campaign import as_doc
from rules.centre import Candidate

# "npc" is known to the referee alone; "applicant" waits in the hall; "hired" is an NPC aboard.
Status = Literal["player", "enlisting", "npc", "applicant", "hired", "deleted"]
KNOWN_TO_ALL: tuple[Status, ...] = ("player", "applicant", "hired")


class Dossier(Candidate, kw_only=True):
    id: int
    status: Status
    owner_id: int | None = None
    rank_is_secret: bool = False  # under alternate ranks, it is a talent level
    rolled_here: bool = False
    planted: bool = False  # in the hall by the referee's hand, and so not renewed
    employer_id: int | None = None  # the ship that hired an NPC
    wage: int = 0

    @property
    def name(self) -> str:
        return self.character.name


class Listing(NamedTuple):
    id: int
    name: str


decode = json.Decoder(Dossier).decode


def name_key(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())


def columns(dossier: Dossier) -> tuple[int | None, str, str, str]:
    return dossier.owner_id, dossier.status, dossier.name, name_key(dossier.name)


def add(db: Connection, dossier: Dossier) -> None:
    db.execute(
        "INSERT INTO characters VALUES (?, ?, ?, ?, ?, ?)",
        (dossier.id, *columns(dossier), as_doc(dossier)),
    )


def save_in_place(db: Connection, dossier: Dossier) -> None:
    """For a change that leaves the owner, status and name as they were."""
    db.execute("UPDATE characters SET doc = ? WHERE id = ?", (as_doc(dossier), dossier.id))


def save(db: Connection, dossier: Dossier) -> None:
    save_in_place(db, dossier)
    db.execute(
        "UPDATE characters SET owner_id = ?1, status = ?2, name = ?3, name_key = ?4"
        " WHERE id = ?5 AND (owner_id, status, name) IS NOT (?1, ?2, ?3)",
        (*columns(dossier), dossier.id),
    )


def _where(db: Connection, condition: str, *values: object) -> list[Dossier]:
    rows = db.execute(f"SELECT doc FROM characters WHERE {condition}", values).fetchall()
    return [decode(doc) for (doc,) in rows]


def get(db: Connection, character_id: int) -> Dossier | None:
    return next(iter(_where(db, "id = ?", character_id)), None)


def named(db: Connection, name: str) -> list[Dossier]:
    return _where(db, "name_key = ? AND status != 'deleted'", name_key(name))


def owned_by(db: Connection, user_id: int) -> list[Dossier]:
    return _where(db, "owner_id = ? AND status != 'deleted' ORDER BY name_key", user_id)


def ever_owned_by(db: Connection, user_id: int) -> list[Dossier]:
    return _where(db, "owner_id = ? ORDER BY name_key", user_id)


def npcs(db: Connection, status: Status, limit: int = -1) -> list[Dossier]:
    return _where(db, "owner_id IS NULL AND status = ? ORDER BY name_key LIMIT ?", status, limit)


def everyone(db: Connection) -> list[Dossier]:
    return _where(db, "status != 'deleted'")


def search(db: Connection, part: str, statuses: Iterable[Status], limit: int) -> list[Listing]:
    wanted = ", ".join(f"'{status}'" for status in statuses)
    rows = db.execute(
        "SELECT id, name FROM characters INDEXED BY characters_by_name"
        f" WHERE status IN ({wanted}) AND instr(name_key, ?) ORDER BY name_key, id LIMIT ?",
        (name_key(part), limit),
    )
    return list(map(Listing._make, rows.fetchall()))


def search_own(db: Connection, part: str, user_id: int) -> list[Listing]:
    rows = db.execute(
        "SELECT id, name FROM characters WHERE owner_id = ? AND status = 'player'"
        " AND instr(name_key, ?) ORDER BY name_key",
        (user_id, name_key(part)),
    )
    return list(map(Listing._make, rows.fetchall()))


def count(db: Connection, owner_id: int | None = None) -> int:
    query = "SELECT count(*) FROM characters WHERE status != 'deleted'"
    if owner_id is None:
        return int(db.execute(query).fetchone()[0])
    return int(db.execute(f"{query} AND owner_id = ?", (owner_id,)).fetchone()[0])


def active(db: Connection, user_id: int) -> Dossier | None:
    return next(
        iter(_where(db, "id = (SELECT active_id FROM players WHERE id = ?)", user_id)), None
    )


def active_id(db: Connection, user_id: int) -> int | None:
    row = db.execute("SELECT active_id FROM players WHERE id = ?", (user_id,)).fetchone()
    return int(row[0]) if row else None


def activate(db: Connection, dossier: Dossier) -> None:
    db.execute("INSERT OR REPLACE INTO players VALUES (?, ?)", (dossier.owner_id, dossier.id))


def deactivate(db: Connection, dossier: Dossier) -> None:
    db.execute("DELETE FROM players WHERE id = ? AND active_id = ?", (dossier.owner_id, dossier.id))


def erase(db: Connection, dossier: Dossier) -> None:
    """For good, with every record of them."""
    db.execute("DELETE FROM characters WHERE id = ?", (dossier.id,))
