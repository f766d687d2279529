"""Actions run straight on a database, for properties that need thousands of them."""

import sqlite3
from importlib import import_module
from itertools import count

from bot.actions.context import ActionContext, Caller, Request
from bot.gateway import routing, transaction
from bot.gateway.client import extensions
from bot.render.controls import Menu, Picker
from bot.store import schema
from bot.store.characters import Characters
from bot.store.folder import CampaignKey
from rules.refusal import Refusal
from tests.support.table import TableLuck

REFEREE, PLAYER = 1, 2
ROUTER = routing.Router()
for extension in extensions():
    ROUTER.add(*getattr(import_module(extension), "ROUTES", ()))


def ways(message):
    """The id of each button and menu option, by its label."""
    found = {}
    for row in message.rows:
        if isinstance(row, Menu):
            found |= {option.label: option.value.custom_id for option in row.options}
        elif not isinstance(row, Picker):
            found |= {button.label: button.control.custom_id for button in row}
    return found


class Desk:
    def __init__(self, seed=0, db=None, folder=None):
        self.db = db or sqlite3.connect(":memory:", isolation_level=None)
        schema.migrate(self.db)
        self.db.execute("PRAGMA foreign_keys = ON")
        self.luck, self.folder, self.now = TableLuck(seed), folder, 1_800_000_000
        self._ids = count(10**18 + seed * 10**6)
        self.refusal = None  # the text of the latest

    @property
    def characters(self):
        return Characters(self.db)

    def _transact(self, user_id, action, token=0):
        caller = Caller(user_id, (), manages_server=user_id == REFEREE)
        request = Request(next(self._ids), CampaignKey(1), 1, caller, self.now, 10 * 2**20, token)
        try:
            with self.db:
                self.db.execute("BEGIN")
                ctx = ActionContext(self.db, request, self.luck, self.folder)
                return transaction.run(ctx, ROUTER, action).outcome
        except Refusal as refusal:
            self.refusal = str(refusal)
            return None

    def run(self, user_id, action, *arguments):
        """The outcome, or None for a refusal."""
        return self._transact(user_id, lambda ctx: action(ctx, *arguments))

    def click(self, user_id, message, label):
        """The first button or menu option whose label starts so."""
        offered = ways(message)
        custom_id = offered.get(label) or next(v for k, v in offered.items() if k.startswith(label))
        click = ROUTER.read(custom_id, ())
        return self._transact(user_id, routing.guarded(click), click.token)
