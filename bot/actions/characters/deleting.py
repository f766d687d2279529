"""Deleting a character. Their record stays on file, in case they are brought back."""

from bot.actions import lookup, registry
from bot.actions.careers import enlisting
from bot.actions.characters import saving
from bot.actions.context import ActionContext
from bot.actions.crews import berths
from bot.render.characters import questions
from bot.render.characters.questions import Delete, Parting
from bot.render.crews import public
from bot.render.crews.ships import succession
from bot.render.message import Message, Outcome
from bot.render.text import bold, lines
from bot.store import careers, matters
from bot.store.dossier import Dossier
from bot.store.entries import Milestone, Snapshot


def delete(ctx: ActionContext, character: str | None) -> Outcome:
    dossier = lookup.find_own(ctx, character, also=["enlisting", "pending"])
    consequences = [succession(*each) for each in berths.successions(ctx, dossier)]
    return Outcome(questions.deleting(dossier, consequences))


def at_stake(ctx: ActionContext, control: Parting) -> object:
    if (dossier := ctx.characters.get(control.character_id)) is None:
        return None
    who = dossier.name, dossier.status, dossier.owner_id
    return who, careers.step(ctx.db, dossier.id), berths.successions(ctx, dossier)


def _set_aside(ctx: ActionContext, dossier: Dossier) -> None:
    """What they asked for lapses. Whatever else waits for the referee does so until they return."""
    ctx.record(dossier, Milestone("deleted", Snapshot.of(dossier.character)))
    matters.close_offers(ctx.db, dossier.id)
    saving.withdraw_application(ctx, dossier)
    dossier.status = "deleted"


def confirm(ctx: ActionContext, control: Delete) -> Outcome:
    dossier = lookup.own_by_id(ctx, control.character_id)
    successions = berths.leave_every_ship(ctx, dossier)
    active = registry.leave_player(ctx, dossier)
    underway = careers.of(ctx.db, dossier.owner_id) if dossier.owner_id else None
    if underway and underway.character_id == dossier.id:
        enlisting.give_up(ctx, underway)
    else:
        _set_aside(ctx, dossier)
    now = f"⭐ {bold(active.name)} is now the active character." if active else None
    reply = Message(lines(f"{bold(dossier.name)} is deleted.", now))
    return Outcome(reply, public.new_captains(successions))
