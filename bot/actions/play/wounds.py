"""Damage and healing. A death is only ever the referee's word."""

from bot.actions import lookup, matters, registry, settling
from bot.actions.context import ActionContext
from bot.actions.crews import berths
from bot.actions.play.telling import tell_table
from bot.render.controls import Row
from bot.render.crews.public import new_captains
from bot.render.message import Message, Outcome
from bot.render.navigation import OPEN_LOG
from bot.render.play import public
from bot.render.play import wounds as render
from bot.render.play.wounds import ConfirmDeath
from bot.render.text import bold, small
from bot.store.dossier import Dossier
from bot.store.entries import Dying, Milestone, Wound
from rules.character import DEX, END, STR
from rules.play import wounds
from rules.play.notation import Roll, roll_amount
from rules.refusal import Refusal

_REVIVAL = "`/character edit alive:True` would bring them back to life."


def _patient(ctx: ActionContext, typed: str | None) -> Dossier:
    dossier = lookup.find_own(ctx, typed)
    if not dossier.character.alive:
        raise Refusal(f"{dossier.name} is dead. A referee can undo that with /character edit.")
    return dossier


def _report(ctx: ActionContext, dossier: Dossier, amount: int, rolled: Roll | None) -> str:
    character, full = dossier.character, dossier.character.scores
    current = character.current(STR), character.current(DEX), character.current(END)
    wound = Wound(amount, current, (full[STR], full[DEX], full[END]))
    ctx.record(dossier, wound)
    text = render.report(character, wound, rolled)
    ctx.tell_owner_if_absent(dossier, text)
    return text


def _with_the_word(ctx: ActionContext, dossier: Dossier, reply: Message) -> Outcome:
    """Being hurt is no public act, and unmasks nobody."""
    if not dossier.known_to_all:
        return Outcome(reply)
    news = public.health(dossier.name, wounds.state(dossier.character))
    return tell_table(ctx, dossier, reply, news, secret_options=True)


def ask_if_dying(ctx: ActionContext, dossier: Dossier) -> list[Row]:
    """Gives the buttons to answer with, if the referee is here to ask."""
    if not wounds.is_dying(dossier.character):
        return []
    return matters.ask_referee(ctx, dossier, Dying("wounds"))


def hurt(ctx: ActionContext, amount: str, first: int | None, character: str | None) -> Outcome:
    dossier, rolled = _patient(ctx, character), roll_amount(amount)
    wounds.hurt(dossier.character, dossier.condition, rolled.total, ctx.game_time, first)
    reply = Message(_report(ctx, dossier, rolled.total, rolled), ask_if_dying(ctx, dossier))
    return _with_the_word(ctx, dossier, reply)


def heal(ctx: ActionContext, amount: str | None, character: str | None) -> Outcome:
    dossier, rolled = _patient(ctx, character), roll_amount(amount) if amount else None
    if not ctx.may_edit:
        raise Refusal("The referee has reserved editing characters, and so healing them. Ask them.")
    before = wounds.state(dossier.character)
    if before == "unhurt":
        raise Refusal(f"{dossier.name} is unhurt.")
    healed = wounds.heal(dossier.character, dossier.condition, rolled.total if rolled else None)
    if not healed:
        raise Refusal(f"The dice came to 0, so {dossier.name} heals nothing.")
    settling.withdraw_dying(ctx.db, dossier)
    reply = Message(_report(ctx, dossier, -healed, rolled))
    if wounds.state(dossier.character) == before:
        return Outcome(reply)
    return _with_the_word(ctx, dossier, reply)


def confirm_death(ctx: ActionContext, control: ConfirmDeath) -> Outcome:
    _, dossier = matters.take_up(ctx, control.record_id)
    ctx.record(dossier, Milestone("killed" if control.dies else "spared"))
    if not control.dies:
        return Outcome(Message(f"{bold(dossier.name)} lives.", [[OPEN_LOG]]), settles=True)
    dossier.character.alive = False
    registry.leave_player(ctx, dossier)
    successions = berths.pass_every_command(ctx, dossier)
    news = public.death(dossier.name, new_captains(successions))
    reply = Message(f"{news.text}\n{small(_REVIVAL)}")
    return Outcome(reply, news if dossier.known_to_all else None, settles=True)
