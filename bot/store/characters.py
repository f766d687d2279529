"""The characters that one action works on: each is loaded once, and written if it has changed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import json

from bot.store import ledger
from bot.store.documents import as_doc
from bot.store.dossier import IN_PLAY, Dossier, Status
from bot.store.ledger import Payment
from rules.names import name_key

decode = json.Decoder(Dossier).decode
_ALIVE = "json_extract(doc, '$.character.alive') IS NOT 0"


class Listing(NamedTuple):
    id: int
    name: str


class Columns(NamedTuple):
    """What the table repeats from a dossier, to search on."""

    owner_id: int | None
    status: Status
    listed: bool
    name: str


def columns(dossier: Dossier) -> Columns:
    return Columns(dossier.owner_id, dossier.status, dossier.listed, dossier.character.name)


@dataclass(slots=True)
class _Loaded:
    """A dossier, beside what the file holds of it."""

    dossier: Dossier
    doc: str
    columns: Columns
    balance: int  # by the ledger


class Characters:
    def __init__(self, db: Connection, settle: Callable[[Dossier], None] = lambda _: None) -> None:
        """`settle` brings a dossier up to the present, as it is loaded and before it is written."""
        self.db, self._settle = db, settle
        self._loaded: dict[int, _Loaded] = {}

    def add(self, dossier: Dossier) -> None:
        """With no credits, which arrive through `pay`."""
        loaded = _Loaded(dossier, as_doc(dossier), columns(dossier), balance=0)
        self.db.execute(
            "INSERT INTO characters (id, owner_id, status, listed, name, name_key, doc)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (dossier.id, *loaded.columns, name_key(dossier.name), loaded.doc),
        )
        self._loaded[dossier.id] = loaded

    def pay(self, dossier: Dossier, payment: Payment) -> None:
        dossier.character.credits += payment.amount
        self._loaded[dossier.id].balance += payment.amount
        ledger.add(self.db, dossier.id, payment)

    def erase(self, dossier: Dossier) -> None:
        """For good, with every record and mention of them."""
        for table in ("records", "ledger"):
            self.db.execute(
                f"UPDATE {table} SET other_name = NULL WHERE other_id = ?", (dossier.id,)
            )
        self.db.execute("DELETE FROM characters WHERE id = ?", (dossier.id,))
        del self._loaded[dossier.id]

    def write_changes(self) -> None:
        self.write_columns()
        for loaded in self._loaded.values():
            self._settle(loaded.dossier)  # who may have come into play, or left it
            if loaded.dossier.character.credits != loaded.balance:
                raise AssertionError("credits moved without an entry in the ledger")
            if (doc := as_doc(loaded.dossier)) != loaded.doc:
                loaded.doc = doc
                self.db.execute(
                    "UPDATE characters SET doc = ? WHERE id = ?", (doc, loaded.dossier.id)
                )

    def write_columns(self) -> None:
        """Before any query on them, so that it sees what this action has changed."""
        for loaded in self._loaded.values():
            dossier = loaded.dossier
            present = dossier.owner_id, dossier.status, dossier.listed, dossier.character.name
            if present != loaded.columns:
                loaded.columns = Columns(*present)
                self.db.execute(
                    "UPDATE characters SET owner_id = ?, status = ?, listed = ?, name = ?,"
                    " name_key = ? WHERE id = ?",
                    (*present, name_key(dossier.name), dossier.id),
                )

    def _select(self, query: str, *values: object) -> list[tuple[int, str]]:
        self.write_columns()
        return self.db.execute(query, values).fetchall()

    def _one_copy(self, character_id: int, doc: str) -> Dossier:
        if character_id not in self._loaded:
            dossier = decode(doc)
            balance = dossier.character.credits
            self._loaded[character_id] = _Loaded(dossier, doc, columns(dossier), balance)
            self._settle(dossier)
        return self._loaded[character_id].dossier

    def _where(self, condition: str, *values: object) -> list[Dossier]:
        rows = self._select(f"SELECT id, doc FROM characters WHERE {condition}", *values)
        return [self._one_copy(*row) for row in rows]

    def get(self, character_id: int) -> Dossier | None:
        if loaded := self._loaded.get(character_id):
            return loaded.dossier
        query = "SELECT id, doc FROM characters WHERE id = ?"
        row = self.db.execute(query, (character_id,)).fetchone()
        return self._one_copy(*row) if row else None

    def __getitem__(self, character_id: int) -> Dossier:
        """For an id that the file itself refers to."""
        if (dossier := self.get(character_id)) is None:
            raise KeyError(character_id)
        return dossier

    def named(self, name: str) -> list[Dossier]:
        return self._where("name_key = ? AND status != 'deleted'", name_key(name))

    def owned_by(self, user_id: int) -> list[Dossier]:
        return self._where("owner_id = ? AND status != 'deleted' ORDER BY name_key", user_id)

    def ever_owned_by(self, user_id: int) -> list[Dossier]:
        return self._where("owner_id = ? ORDER BY name_key", user_id)

    def renamed(self, user_id: int) -> list[Dossier]:
        """The player's living characters who have had another name."""
        condition = "owner_id = ? AND status != 'deleted' AND instr(doc, 'former_names')"
        return self._where(f"{condition} AND {_ALIVE}", user_id)

    def latest_first(self, user_id: int, status: Status) -> list[Dossier]:
        """By when each was last in the log."""
        return self._where(
            "owner_id = ? AND status = ?"
            " ORDER BY (SELECT max(id) FROM records WHERE character_id = characters.id) DESC",
            *(user_id, status),
        )

    def npcs(self, status: Status, limit: int = -1) -> list[Dossier]:
        condition = "owner_id IS NULL AND status = ? ORDER BY name_key LIMIT ?"
        return self._where(condition, status, limit)

    def everyone(self) -> list[Dossier]:
        return self._where("status != 'deleted'")

    def party(self, limit: int = -1, skip: int = 0) -> list[Dossier]:
        """The players' living characters."""
        condition = f"status = 'player' AND {_ALIVE} ORDER BY name_key, id LIMIT ? OFFSET ?"
        return self._where(condition, limit, skip)

    def players(self, limit: int) -> list[int]:
        """The users who have a living character that the table knows of."""
        rows = self._select(
            f"SELECT DISTINCT owner_id, '' FROM characters WHERE status = 'player' AND listed"
            f" AND {_ALIVE} ORDER BY owner_id LIMIT ?",
            limit,
        )
        return [user_id for user_id, _ in rows]

    def asking_lessons_of(self, user_id: int) -> list[Dossier]:
        """From any character of that player's."""
        return self._where(
            f"status = 'player' AND instr(doc, 'lesson_request') AND {_ALIVE}"
            " AND json_extract(doc, '$.timeline.lesson_request.teacher_id')"
            " IN (SELECT id FROM characters WHERE owner_id = ? AND status = 'player')"
            " ORDER BY name_key",
            user_id,
        )

    def retired_by(self, user_id: int) -> list[Dossier]:
        retired = "instr(doc, 'retired_by') AND json_extract(doc, '$.retired_by') = ?"
        return self._where(f"owner_id IS NULL AND {retired}", user_id)

    def search(
        self, part: str, viewer_id: int, *, referee: bool, whole_words: bool, limit: int
    ) -> list[Listing]:
        """Among those in play, or waiting for approval, whom the viewer may know of."""
        statuses: Iterable[Status] = (*IN_PLAY, "npc") if referee else IN_PLAY
        wanted, gap = ", ".join(f"'{status}'" for status in statuses), " " * whole_words
        rows = self._select(
            "SELECT id, name FROM characters INDEXED BY characters_by_name"
            f" WHERE ((status IN ({wanted}) AND (listed OR owner_id = ?1 OR ?2))"
            " OR (status = 'pending' AND (owner_id = ?1 OR ?2)))"
            " AND instr(' ' || name_key || ' ', ?3) ORDER BY name_key, id LIMIT ?4",
            *(viewer_id, referee, f"{gap}{name_key(part)}{gap}", limit),
        )
        return list(map(Listing._make, rows))

    def search_own(self, part: str, user_id: int) -> list[Listing]:
        rows = self._select(
            "SELECT id, name FROM characters WHERE owner_id = ? AND status IN ('player', 'pending')"
            " AND instr(name_key, ?) ORDER BY name_key",
            *(user_id, name_key(part)),
        )
        return list(map(Listing._make, rows))

    def count(self, owner_id: int | None = None) -> int:
        query = "SELECT count(*), '' FROM characters WHERE status != 'deleted'"
        if owner_id is None:
            return self._select(query)[0][0]
        return self._select(f"{query} AND owner_id = ?", owner_id)[0][0]

    def active(self, user_id: int) -> Dossier | None:
        found = self._where("id = (SELECT active_id FROM players WHERE id = ?)", user_id)
        return next(iter(found), None)

    def activate(self, dossier: Dossier) -> None:
        self.db.execute(
            "INSERT OR REPLACE INTO players (id, active_id) VALUES (?, ?)",
            (dossier.owner_id, dossier.id),
        )

    def deactivate(self, dossier: Dossier) -> bool:
        """Returns whether they were anyone's active character."""
        query = "DELETE FROM players WHERE id = ? AND active_id = ?"
        return self.db.execute(query, (dossier.owner_id, dossier.id)).rowcount > 0
