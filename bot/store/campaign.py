"""A guild's settings and the state of its campaign."""

from functools import lru_cache
from sqlite3 import Connection
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct, field, json

from rules.career.state import Options, RankSystem
from rules.centre import Policy, Starport
from rules.character import EDITIONS, Edition, Label
from rules.clock import Clock, Seconds
from rules.crews import LIFT
from rules.specialties import Level, Specialty
from rules.tables.loader import default_tables, load_tables

if TYPE_CHECKING:
    from rules.tables.schema import Tables

Switch = Literal["on", "off"]
LIFT_OFF = "Lift-off"


class Settings(Struct, frozen=True, omit_defaults=True):
    role: int | None = None
    channel: int | None = None
    edition: Edition = "classic"
    editions: Annotated[tuple[Edition, ...], Meta(min_length=1)] = EDITIONS
    policy: Policy = "current"
    recommendations: Switch = "off"
    rolls: Literal["10", "5"] = "10"
    outstanding: Switch = "off"
    catastrophes: Literal["flag", "bar", "off"] = "flag"
    editing: Literal["players", "referee"] = "players"
    enlistment: Literal["book", "automatic"] = "book"
    knights: Switch = "off"
    ranks: RankSystem = "throws"
    survival: Literal["choice", "death"] = "choice"

    def career_options(self) -> Options:
        return Options(
            automatic_enlistment=self.enlistment == "automatic",
            all_knights=self.knights == "on",
            ranks=self.ranks,
            death_only=self.survival == "death",
        )


class Hall(Struct, frozen=True):
    drawn_at: Seconds
    starport: Starport
    week: int


class Campaign(Struct, frozen=True, omit_defaults=True):
    settings: Settings = Settings()
    clock: Clock = Clock()
    starport: Starport = "A"
    minimums: dict[Label, dict[Specialty, Level]] = field(
        default_factory=lambda: {LIFT_OFF: dict(LIFT)}
    )
    tables_id: int | None = None  # None: the tables that ship with Crewbook
    hall: Hall | None = None
    table_channels: tuple[int, ...] = ()  # the last two that results were posted in, latest first
    referee_id: int | None = None  # the last to act as one; the bot cannot list a role's members

    def table_channel(self, besides: int) -> int | None:
        return next((each for each in self.table_channels if each != besides), None)


_decode = lru_cache(maxsize=256)(json.Decoder(Campaign).decode)


def as_doc(value: object) -> str:
    return json.encode(value).decode()


def load(db: Connection) -> Campaign:
    return _decode(db.execute("SELECT doc FROM campaign").fetchone()[0])


def save(db: Connection, campaign: Campaign) -> None:
    db.execute("UPDATE campaign SET doc = ?", (as_doc(campaign),))


def keep_tables(db: Connection, toml: str) -> int:
    row = db.execute("SELECT id FROM rule_tables WHERE toml = ?", (toml,)).fetchone()
    if row:
        return int(row[0])
    return db.execute("INSERT INTO rule_tables (toml) VALUES (?)", (toml,)).lastrowid or 0


def tables_text(db: Connection, tables_id: int) -> str:
    return str(db.execute("SELECT toml FROM rule_tables WHERE id = ?", (tables_id,)).fetchone()[0])


def tables(db: Connection, tables_id: int | None) -> "Tables":
    return default_tables() if tables_id is None else load_tables(tables_text(db, tables_id))
