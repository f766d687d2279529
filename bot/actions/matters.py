"""What waits for the referee: offers, approvals, bars to lift, deaths and aging throws."""

from bot.actions import lookup
from bot.actions.context import ActionContext
from bot.render.characters import questions, sheet
from bot.render.controls import Row
from bot.render.downtime import aging
from bot.render.fixes import bribes, flags
from bot.render.message import Message, Outcome
from bot.render.navigation import MatterControl, ShowMatter
from bot.render.play import wounds
from bot.store import matters
from bot.store.dossier import Dossier
from bot.store.entries import AgingDue, Approach, Dying, Flag, Matter
from bot.store.records import Logged
from rules.refusal import Refusal
from rules.tasks import ladder_for

HANDLED = "That matter has been handled already, or has changed. /referee log shows how it stands."


def rungs(ctx: ActionContext, dossier: Dossier) -> list[str]:
    return list(ladder_for(ctx.tables, dossier.character.edition).rungs)


def _message(ctx: ActionContext, logged: Logged, dossier: Dossier, skill: str | None) -> Message:
    entry = logged.entry
    if isinstance(entry, Approach):
        return bribes.approach(logged, entry, dossier, rungs(ctx, dossier), skill)
    if isinstance(entry, Flag):
        return flags.flag(logged, entry, dossier.bars, waits=True)
    if isinstance(entry, Dying):
        return wounds.asking_of_death(logged.id, dossier.name, entry)
    if isinstance(entry, AgingDue):
        return aging.asking(logged.id, dossier.name, entry)
    numbers = sheet.sheet(dossier.character, ctx.centre.ratings(dossier))
    return questions.application(logged, numbers)


def raise_matter(ctx: ActionContext, dossier: Dossier, entry: Matter) -> Logged:
    """The referee is sought out if a player waits on it."""
    record_id = ctx.record(dossier, entry)
    matters.add(ctx.db, record_id)
    ctx.characters.write_columns()
    logged = matters.get(ctx.db, record_id)
    assert logged is not None
    ctx.tell_referee(_message(ctx, logged, dossier, None), urgent=not isinstance(entry, Flag))
    return logged


def ask_referee(ctx: ActionContext, dossier: Dossier, entry: Matter) -> list[Row]:
    """Once, however often it arises. A referee who is the caller is given the buttons instead."""
    if all(each.entry != entry for each in matters.of(ctx.db, dossier.id)):
        if ctx.is_referee:
            matters.add(ctx.db, ctx.record(dossier, entry))
        else:
            raise_matter(ctx, dossier, entry)
    logged = next(each for each in matters.of(ctx.db, dossier.id) if each.entry == entry)
    return list(_message(ctx, logged, dossier, None).rows) if ctx.is_referee else []


def identity(ctx: ActionContext, control: MatterControl) -> object:
    """An id alone can come round again, after an erasure."""
    logged = matters.get(ctx.db, control.record_id)
    return logged and (logged.at, logged.character_id, logged.entry)


def waiting(ctx: ActionContext, record_id: int) -> tuple[Logged, Dossier]:
    logged = matters.get(ctx.db, record_id)
    if logged is None or logged.character_id is None:
        raise Refusal(HANDLED)
    return logged, lookup.own_by_id(ctx, logged.character_id)


def take_up(ctx: ActionContext, record_id: int) -> tuple[Logged, Dossier]:
    """It waits no longer, unless the action is refused."""
    ctx.require_referee()
    logged, dossier = waiting(ctx, record_id)
    matters.close(ctx.db, [logged])
    return logged, dossier


def show(ctx: ActionContext, asked: ShowMatter) -> Outcome:
    ctx.require_referee()
    return Outcome(_message(ctx, *waiting(ctx, asked.record_id), asked.skill))
