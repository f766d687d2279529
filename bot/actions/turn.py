"""What an action works with: who is asking, the open transaction, the clock and the dice."""

import secrets
from collections.abc import Collection
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from bot.message import Message, Notice
from bot.store import campaign, characters, ledger, pending, records
from bot.store.characters import Dossier
from bot.store.folder import Folder
from bot.store.records import Entry, Kind, Note
from rules.centre import Centre
from rules.character import MAX_CREDITS
from rules.dice import Dice
from rules.refusal import Refusal

if TYPE_CHECKING:
    from rules.tables.schema import Tables


class Luck:
    """All chance comes from here, and so from the operating system."""

    def seed(self) -> bytes:
        return secrets.token_bytes(32)

    def dice(self) -> Dice:
        return Dice(self.seed())

    def new_id(self) -> int:
        return int.from_bytes(self.seed()[:6]) + 1


class Caller(Struct, frozen=True):
    user_id: int
    role_ids: Collection[int]
    manages_server: bool

    def referees(self, role_id: int | None) -> bool:
        return self.manages_server if role_id is None else role_id in self.role_ids


class Audience(Struct, frozen=True):
    """Who can read a channel, each with their roles, but for bots and the server's managers."""

    readers: dict[str, frozenset[int]]
    writable: bool  # by the bot

    def outsider(self, referee_role: int | None) -> str | None:
        return next((who for who, roles in self.readers.items() if referee_role not in roles), None)


class Request(Struct, frozen=True):
    id: int  # the interaction's
    guild_id: int
    channel_id: int
    caller: Caller
    now: int
    file_limit: int


class Turn:
    def __init__(self, db: Connection, request: Request, luck: Luck, folder: Folder) -> None:
        self.db, self.request, self.luck, self.folder = db, request, luck, folder
        self.user_id, self.now = request.caller.user_id, request.now
        self.campaign = campaign.load(db)
        self.is_referee = request.caller.referees(self.settings.role)
        self.erases = False  # whether this turn must leave no trace of the caller
        self._centre: Centre | None = None

    @property
    def settings(self) -> campaign.Settings:
        return self.campaign.settings

    @property
    def tables(self) -> "Tables":
        return self.centre.tables

    @property
    def centre(self) -> Centre:
        if self._centre is None:
            settings = self.settings
            self._centre = Centre(
                campaign.tables(self.db, self.campaign.tables_id),
                self.campaign.clock.now(self.now),
                settings.policy,
                self.campaign.starport,
                recommendations=settings.recommendations == "on",
                length=10 if settings.rolls == "10" else 5,
                bonuses=settings.outstanding == "on",
            )
        return self._centre

    def check_referee(self) -> None:
        if not self.is_referee:
            who = "holds the referee role" if self.settings.role else "has Manage Server"
            raise Refusal(f"Only a referee can do that: here, someone who {who}.")

    def require_referee(self) -> None:
        """Also remembers them, as the one to tell of a bribe."""
        self.check_referee()
        if self.campaign.referee_id != self.user_id:
            self.update(referee_id=self.user_id)

    def update(self, **changes: Any) -> None:
        self.campaign, self._centre = replace(self.campaign, **changes), None
        campaign.save(self.db, self.campaign)

    def once(self, token: str) -> None:
        """For a button that must not work twice. Its token is the interaction that offered it."""
        if not pending.spend(self.db, int(token)):
            raise Refusal("That has been done already, so this click changed nothing.")

    def take_draft(self, token: str) -> bytes:
        payload = pending.take_draft(self.db, int(token), self.user_id)
        if payload is None:
            raise Refusal(
                "That preview has been used, or replaced by a newer one. Nothing changed."
            )
        return payload

    def save(self, dossier: Dossier) -> None:
        characters.save(self.db, dossier)

    def record(self, kind: Kind, dossier: Dossier | None, entry: Entry) -> int:
        character_id = dossier.id if dossier else None
        return records.add(self.db, self.now, self.user_id, character_id, kind, entry)

    def note(self, kind: Kind, dossier: Dossier | None, text: str, reason: str | None = "") -> None:
        self.record(kind, dossier, Note(text, reason or ""))

    def pay(self, dossier: Dossier, amount: int, reason: str) -> None:
        """The only way that credits move. The caller saves the dossier."""
        if abs(dossier.character.credits + amount) > MAX_CREDITS:
            raise Refusal(f"A character can hold or owe at most Cr{MAX_CREDITS:,}.")
        if amount:
            dossier.character.credits += amount
            ledger.add(self.db, dossier.id, ledger.Payment(self.now, amount, reason))

    def announcing_in(self) -> int:
        """This channel, unless it is the referee's own, where the table would never hear."""
        here = self.request.channel_id
        if here == self.settings.channel:
            return self.campaign.table_channel(besides=here) or here
        if (latest := self.campaign.table_channels[:1]) != (here,):
            self.update(table_channels=(here, *latest))
        return here

    def notice(self, message: Message, *, urgent: bool = False) -> Notice:
        settings = self.settings
        return Notice(message, settings.channel, settings.role, self.campaign.referee_id, urgent)
