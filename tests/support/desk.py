"""Actions run straight on a database, for properties that need thousands of them."""

import sqlite3
from itertools import count

from bot.actions.turn import Caller, Request, Turn
from bot.store import schema
from rules.refusal import Refusal
from tests.support.table import TableLuck

REFEREE, PLAYER = 1, 2


class Desk:
    def __init__(self, seed=0, db=None):
        self.db = db or sqlite3.connect(":memory:", isolation_level=None)
        schema.migrate(self.db)
        self.db.execute("PRAGMA foreign_keys = ON")
        self.luck, self.now, self._ids = (
            TableLuck(seed),
            1_800_000_000,
            count(10**18 + seed * 10**6),
        )

    def run(self, user_id, action, *arguments):
        """The outcome, or None for a refusal."""
        caller = Caller(user_id, (), manages_server=user_id == REFEREE)
        request = Request(next(self._ids), 1, 1, caller, self.now, 10 * 2**20)
        try:
            with self.db:
                self.db.execute("BEGIN")
                return action(Turn(self.db, request, self.luck, None), *arguments)
        except Refusal:
            return None
