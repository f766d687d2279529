"""Deleting or retiring a character, and approving one."""

from collections.abc import Sequence

from bot.render.controls import Button, Control, confirm_or_cancel
from bot.render.message import Message
from bot.render.navigation import MatterControl
from bot.render.text import bold, lines, small, user
from bot.store.dossier import Dossier
from bot.store.records import Logged


class Parting(Control, frozen=True):
    character_id: int


class Delete(Parting, frozen=True):
    pass


class Retire(Parting, frozen=True):
    pass


class Approve(MatterControl, frozen=True):
    approved: bool


def deleting(dossier: Dossier, consequences: Sequence[str]) -> Message:
    advice = "`/character export` saves a copy first."
    if dossier.owner_id:
        advice += " Brought back under this name, they still have their ratings, waits and debts."
    answers = confirm_or_cancel("Delete", Delete(dossier.id), cancel="Keep")
    return Message(lines(f"Delete {bold(dossier.name)}?", *consequences, small(advice)), [answers])


def retiring(dossier: Dossier, consequences: Sequence[str]) -> Message:
    question = f"Retire {bold(dossier.name)}? They leave any crew, and become the referee's NPC."
    advice = "`/character export` saves a copy first. Only the referee can hand them back."
    answers = confirm_or_cancel("Retire", Retire(dossier.id), cancel="Keep")
    return Message(lines(question, *consequences, small(advice)), [answers])


def application(logged: Logged, sheet: str) -> Message:
    answers = [
        Button("Approve", Approve(logged.id, approved=True), "success"),
        Button("Turn down", Approve(logged.id, approved=False), "danger"),
    ]
    return Message(
        lines(f"📝 {user(logged.actor_id)} asks you to approve this character.", sheet), [answers]
    )
