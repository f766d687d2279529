"""The referee's log, which is only ever added to."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import Literal, NamedTuple, get_args

from msgspec import json

from bot.store.campaign import as_doc
from rules.specialties import Level, Specialty
from rules.standing import Grant, History, Override, Record, Ruling, Sitting, rulings
from rules.tasks import Attempt

Kind = Literal[
    "test", "fix", "bribe", "flag", "check", "rating", "edit", "credits", "character", "ship",
    "setting", "hall",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
When = Literal["next", "last"]


class Note(Record, frozen=True):
    """An act that nothing is worked out from, in plain words."""

    text: str
    reason: str = ""


class Adjustment(Record, frozen=True):
    """A setting changed. The values are ready to show, and may be mentions."""

    setting: str
    before: str
    after: str


class Check(Record, frozen=True):
    attempt: Attempt


class Approach(Record, frozen=True):
    specialty: Specialty
    level: Level
    when: When
    credits: int
    skill: str
    pitch: str = ""
    sitting_id: int | None = None  # the test meant by "last"


class Bribe(Record, frozen=True):
    """What the owner may know of a fix: their own money and their own roll."""

    specialty: Specialty
    level: Level
    credits: int
    result: Literal["taken", "rolled", "refused"]
    attempt: Attempt | None = None


class Flag(Record, frozen=True):
    specialty: Specialty
    cause: Literal["test", "bribe", "skill rose"]
    barred: bool = False


Entry = Sitting | Override | Grant | Note | Adjustment | Check | Approach | Bribe | Flag


class Logged(NamedTuple):
    id: int
    at: int
    actor_id: int | None
    character_id: int | None
    name: str | None
    entry: Entry

    @property
    def key(self) -> str:
        """For a button. An id alone can come round again, after an erasure or a restore."""
        return f"{self.id}.{(self.at ^ (self.character_id or 0)) & 0xFFFFFF:x}"


decode = json.Decoder(Entry).decode


def add(
    db: Connection, at: int, actor_id: int, character_id: int | None, kind: Kind, entry: Entry
) -> int:
    cursor = db.execute(
        "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (at, actor_id, character_id, kind, getattr(entry, "specialty", None), as_doc(entry)),
    )
    return cursor.lastrowid or 0


def select(db: Connection, rest: str, *values: object, source: str = "records") -> list[Logged]:
    rows = db.execute(
        "SELECT records.id, at, actor_id, character_id, name, records.doc"
        f" FROM {source} LEFT JOIN characters ON characters.id = character_id {rest}",
        values,
    )
    return [Logged._make((*row[:5], decode(row[5]))) for row in rows.fetchall()]


def _history(db: Connection, character_id: int, condition: str, value: object) -> History:
    rows = db.execute(
        f"SELECT id, doc FROM records WHERE character_id = ? AND {condition} ORDER BY id",
        (character_id, value),
    )
    return [(record_id, decode(doc)) for record_id, doc in rows.fetchall()]


def in_specialty(db: Connection, character_id: int, specialty: str) -> History:
    return _history(db, character_id, "specialty = ?", specialty)


def rulings_on(db: Connection, character_id: int, logged: Sequence[Logged]) -> dict[int, Ruling]:
    """The tests among a character's `logged` records, each as any later fix has left it."""
    if not logged:
        return {}
    fixes = _history(db, character_id, "id > ? AND +kind = 'fix'", min(each.id for each in logged))
    return rulings([*((each.id, each.entry) for each in logged), *fixes])


def for_owner(db: Connection, character_id: int, limit: int = -1, skip: int = 0) -> list[Logged]:
    """The kinds of record that a character's owner may read, newest first."""
    return select(
        db,
        "WHERE character_id = ? AND +kind IN ('test', 'hall', 'check', 'bribe')"
        " ORDER BY records.id DESC LIMIT ? OFFSET ?",
        *(character_id, limit, skip),
    )


def page(
    db: Connection, kind: Kind | None, character_id: int | None, before: int, limit: int
) -> list[Logged]:
    """Newest first. The hall's own tests are many, and show only when asked for."""
    conditions, values = ["records.id < ?"], list[object]([before])
    if character_id:
        conditions.append("character_id = ?")
        values.append(character_id)
    if kind:
        indexed = kind != "test" and not character_id
        conditions.append("kind = ? AND kind != 'test'" if indexed else "+kind = ?")
        values.append(kind)
    elif not character_id:
        conditions.append("+kind != 'hall'")
    where = " AND ".join(conditions)
    return select(db, f"WHERE {where} ORDER BY records.id DESC LIMIT ?", *values, limit)


def with_dice(db: Connection) -> Iterator[Entry]:
    rows = db.execute("SELECT doc FROM records WHERE +kind IN ('test', 'check', 'bribe')")
    return (decode(doc) for (doc,) in rows)


def forget_actor(db: Connection, user_id: int) -> None:
    db.execute("UPDATE records SET actor_id = NULL WHERE actor_id = ?", (user_id,))


def times_of_acts(db: Connection, user_id: int) -> list[int]:
    """Without repeats, since a flag is logged in the same second as its test."""
    rows = db.execute("SELECT DISTINCT at FROM records WHERE actor_id = ? ORDER BY at", (user_id,))
    return [at for (at,) in rows.fetchall()]
