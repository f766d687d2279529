"""Retiring a player's character, who lives on as the referee's NPC."""

from bot.actions import lookup, registry
from bot.actions.context import ActionContext
from bot.actions.crews import berths
from bot.render.characters import questions
from bot.render.characters.questions import Retire
from bot.render.crews.public import new_captains
from bot.render.crews.ships import succession
from bot.render.downtime import public
from bot.render.message import Message, Outcome
from bot.render.text import bold, lines
from bot.store import matters
from bot.store.dossier import Dossier
from bot.store.entries import Milestone, Snapshot
from rules.refusal import Refusal


def _a_players(dossier: Dossier) -> Dossier:
    if dossier.status != "player":
        raise Refusal(f"{dossier.name} is not a player's character in play.")
    return dossier


def retire(ctx: ActionContext, character: str | None) -> Outcome:
    dossier = _a_players(lookup.find_own(ctx, character))
    consequences = [succession(*each) for each in berths.successions(ctx, dossier)]
    return Outcome(questions.retiring(dossier, consequences))


def confirm(ctx: ActionContext, control: Retire) -> Outcome:
    dossier = _a_players(lookup.own_by_id(ctx, control.character_id))
    known_as = dossier.name if dossier.known_to_all else None
    successions = berths.leave_every_ship(ctx, dossier)
    active = registry.leave_player(ctx, dossier)
    matters.close_offers(ctx.db, dossier.id)
    ctx.record(dossier, Milestone("retired", Snapshot.of(dossier.character)))
    text = lines(
        f"{bold(dossier.name)} has retired, and is now the referee's NPC.",
        f"⭐ {bold(active.name)} is now the active character." if active else None,
    )
    ctx.tell_owner_if_absent(dossier, text, "/character list")
    dossier.retired_by, dossier.owner_id, dossier.status = dossier.owner_id, None, "npc"
    dossier.retired_as = (dossier.name, *dossier.former_names)
    if dossier.timeline:
        dossier.timeline.lesson_request = None
    return Outcome(Message(text), public.retirement(known_as, new_captains(successions)))
