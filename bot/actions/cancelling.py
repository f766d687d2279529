"""The way out of any question or preview."""

from bot.actions.turn import Turn
from bot.message import Outcome, say

_CANCELLED = "Cancelled. Nothing has changed."


def cancel(turn: Turn, token: str) -> Outcome:
    turn.once(token)
    return say(_CANCELLED)


def discard(turn: Turn, token: str) -> Outcome:
    turn.take_draft(token)
    return say(_CANCELLED)
