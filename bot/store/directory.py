"""A guild's campaigns, and which channel belongs to which. It is kept in the first one's file."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.folder import FIRST


class Directory(NamedTuple):
    names: dict[int, str]  # of the running campaigns, by number
    bindings: dict[int, int]  # a channel or a category, to a number
    ended: dict[int, tuple[str, int]]  # the name and the time, while the data is kept

    def number_for(self, places: Iterable[int]) -> int:
        """`places` are a channel and what holds it, the innermost first."""
        return next((self.bindings[each] for each in places if each in self.bindings), FIRST)

    def places_of(self, number: int) -> list[int]:
        return [place for place, bound in self.bindings.items() if bound == number]


def load(db: Connection) -> Directory:
    ended = db.execute("SELECT number, name, ended_at FROM campaigns WHERE ended_at NOTNULL")
    return Directory(
        dict(db.execute("SELECT number, name FROM campaigns WHERE ended_at IS NULL")),
        dict(db.execute("SELECT channel_id, number FROM bindings")),
        {number: (name, at) for number, name, at in ended},
    )


def next_number(db: Connection) -> int:
    return int(
        db.execute("SELECT seq + 1 FROM sqlite_sequence WHERE name = 'campaigns'").fetchone()[0]
    )


def add(db: Connection, number: int, name: str) -> None:
    db.execute("INSERT INTO campaigns (number, name) VALUES (?, ?)", (number, name))


def bind(db: Connection, channel_id: int, number: int) -> None:
    db.execute(
        "INSERT OR REPLACE INTO bindings (channel_id, number) VALUES (?, ?)", (channel_id, number)
    )


def unbind(db: Connection, channel_id: int) -> None:
    db.execute("DELETE FROM bindings WHERE channel_id = ?", (channel_id,))


def end(db: Connection, number: int, now: int) -> None:
    db.execute("UPDATE campaigns SET ended_at = ? WHERE number = ?", (now, number))


def forget(db: Connection, number: int) -> None:
    db.execute("DELETE FROM campaigns WHERE number = ?", (number,))
