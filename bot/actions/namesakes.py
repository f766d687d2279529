"""Whose a name is: a living character's, or still that of one deleted, retired or renamed."""

from bot.actions.context import ActionContext
from bot.actions.lookup import as_spelt
from bot.actions.names import random_name
from bot.store import ledger, matters, records
from bot.store.dossier import Dossier
from rules.names import name_key
from rules.refusal import Refusal


def namesake(ctx: ActionContext, name: str, owner_id: int | None) -> Dossier | None:
    """Names are unique among one owner's living characters, so a clash gives nothing away."""
    alike = ctx.characters.named(name)
    owned = [each for each in alike if each.owner_id == owner_id and each.character.alive]
    return next(iter(as_spelt(owned, name)), None)


def _has_standing(ctx: ActionContext, dossier: Dossier) -> bool:
    """Whether starting afresh would shed or lose anything that the player knows of."""
    character = dossier.character
    on_file = dossier.standings, dossier.bars, dossier.member, dossier.recommended
    return (
        any((*on_file, character.credits < 0, *character.damage))
        or records.has_played(ctx.db, dossier.id)
        or any(payment.other_id for payment in ledger.payments(ctx.db, dossier.id))
        or bool(matters.of(ctx.db, dossier.id))
    )


def _has_gone_by(dossier: Dossier, name: str) -> bool:
    return name_key(name) in map(name_key, (dossier.name, *dossier.former_names))


def _deleted_namesakes(ctx: ActionContext, name: str, owner_id: int | None) -> list[Dossier]:
    deleted = ctx.characters.latest_first(owner_id, "deleted") if owner_id else []
    return [each for each in deleted if _has_gone_by(each, name) and each.character.alive]


def deleted_namesake(ctx: ActionContext, name: str, owner_id: int | None) -> Dossier | None:
    """The player's deleted character whom a sheet of that name brings back, with their standing.

    One who was rolled here, and came into play, comes back even with none: Book 1 binds them.
    """
    for each in _deleted_namesakes(ctx, name, owner_id):
        if (each.rolled_here and each.timeline) or _has_standing(ctx, each):
            return each
    return None


def _is_kept_for_the_deleted(ctx: ActionContext, name: str, owner_id: int | None) -> bool:
    return any(_has_standing(ctx, each) for each in _deleted_namesakes(ctx, name, owner_id))


def check_name_is_free(ctx: ActionContext, name: str, owner_id: int | None) -> None:
    whose = "You have" if owner_id == ctx.user_id else "There is"
    if taken := namesake(ctx, name, owner_id):
        raise Refusal(f"{whose} a character called {taken.name} already. Choose another name.")
    if _is_kept_for_the_deleted(ctx, name, owner_id):
        raise Refusal(
            f"{whose} a deleted character called {name}, whose record is still on file. Choose "
            "another name, or bring them back with /character import or /character create."
        )


def check_sheds_nothing(ctx: ActionContext, name: str, taker: Dossier) -> None:
    """A fresh copy of a retired or a renamed character would shed their waits, bars and debts."""
    if taker.owner_id is None or ctx.is_referee:
        return
    # By the name alone that they were retired under, since a later one is the referee's secret.
    for retired in ctx.characters.retired_by(taker.owner_id):
        if name_key(name) in map(name_key, retired.retired_as):
            raise Refusal(
                f"You retired {name}, who is now the referee's. Ask the referee to hand them "
                "back, or choose another name."
            )
    for own in ctx.characters.renamed(taker.owner_id):
        if own is not taker and _has_gone_by(own, name) and _has_standing(ctx, own):
            raise Refusal(
                f"{own.name} used to be called {name}, and has a record under that name. Rename "
                "them again with /character edit, or choose another name."
            )


def fresh_name(ctx: ActionContext, owner_id: int | None) -> str:
    while True:
        name = random_name(ctx.random.seed())
        if not (namesake(ctx, name, owner_id) or _deleted_namesakes(ctx, name, owner_id)):
            return name


def inherit_fixes(ctx: ActionContext, fresh: Dossier) -> None:
    """A fix that the player never knew of is neither shed by a fresh start, nor shown by it."""
    for deleted in _deleted_namesakes(ctx, fresh.name, fresh.owner_id):
        fresh.waiting_fixes |= deleted.waiting_fixes
        deleted.waiting_fixes = {}
