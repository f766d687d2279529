"""One action as one transaction: run at most once, with its announcement stored beside it."""

from sqlite3 import Connection
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from bot.actions.context import Action, ActionContext
from bot.gateway.routing import Router
from bot.render.controls import Button, Sealed, Style
from bot.render.message import Outcome, PublicMessage
from bot.store import interactions, offers
from bot.store.documents import as_doc
from bot.store.interactions import PendingAnnouncement


class Done(NamedTuple):
    outcome: Outcome | None  # None for an interaction that has arrived twice
    pending_in: int | None = None  # the channel, if an announcement was stored
    erases: bool = False


class _StoredButton(Struct):
    label: str
    control: Sealed
    style: Style


class _Stored(Struct):
    text: str
    rows: list[list[_StoredButton]] = []
    notify: list[int] = []


def _stored(message: PublicMessage) -> str:
    buttons = [row for row in message.rows if isinstance(row, list)]
    return as_doc({"text": message.text, "rows": buttons, "notify": message.notify})


def announcement(pending: PendingAnnouncement) -> PublicMessage:
    stored = json.decode(pending.doc, type=_Stored)
    rows = [[Button(b.label, b.control, b.style) for b in row] for row in stored.rows]
    return PublicMessage(stored.text, rows, notify=stored.notify)


def run(ctx: ActionContext, router: Router, action: Action) -> Done:
    """In the open transaction of `ctx.db`."""
    db: Connection = ctx.db
    request, before = ctx.request, db.total_changes
    if interactions.has_run(db, request.id):
        return Done(None)
    outcome = action(ctx)
    if ctx.token:
        offers.discard_draft(db, ctx.token)
    ctx.token = request.id  # that of the controls now on offer
    ctx.characters.write_columns()
    outcome = router.sealed(replace(outcome, direct=ctx.direct, notices=ctx.notices), ctx)
    ctx.characters.write_changes()
    if db.total_changes == before:
        return Done(outcome)

    pending = None
    if outcome.public and outcome.public_as != "update":
        pending = PendingAnnouncement(request.id, ctx.announcing_in(), _stored(outcome.public))
    interactions.mark_run(db, request.id, 0 if ctx.erases else ctx.user_id, pending)
    return Done(outcome, pending.channel_id if pending else None, ctx.erases)
