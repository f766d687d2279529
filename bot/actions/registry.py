"""Putting a character on a campaign's books, by whatever road they came."""

from bot.actions.context import ActionContext
from bot.actions.names import random_name
from bot.store import campaign, limits, matters
from bot.store.dossier import Dossier, Status
from rules.character import EDITION_NAMES, Character, Edition
from rules.names import name_key
from rules.refusal import Refusal
from rules.standing import Grant, Standing


def check_edition(ctx: ActionContext, edition: Edition) -> None:
    allowed = ctx.settings.editions
    if edition not in allowed:
        names = ", ".join(EDITION_NAMES[each] for each in allowed)
        raise Refusal(
            f"The referee allows no {EDITION_NAMES[edition]} characters here, only: {names}."
        )


def namesake(ctx: ActionContext, name: str, owner_id: int | None) -> Dossier | None:
    """Names are unique among one owner's living characters, so a clash gives nothing away."""
    for dossier in ctx.characters.named(name):
        if dossier.owner_id == owner_id and dossier.character.alive:
            return dossier
    return None


def _has_standing(ctx: ActionContext, dossier: Dossier) -> bool:
    """Whether starting afresh would shed or lose anything."""
    character = dossier.character
    on_file = dossier.standings, dossier.bars, dossier.waiting_fixes, dossier.member
    burdens = character.credits < 0, any(character.damage), ctx.psion(dossier).full_in
    return any((*on_file, *burdens, dossier.recommended)) or bool(matters.of(ctx.db, dossier.id))


def deleted_namesake(ctx: ActionContext, name: str, owner_id: int | None) -> Dossier | None:
    """The player's deleted character who comes back under that name, with all their standing."""
    for dossier in ctx.characters.latest_first(owner_id, "deleted") if owner_id else ():
        known_as = map(name_key, (dossier.name, *dossier.former_names))
        if name_key(name) in known_as and dossier.character.alive and _has_standing(ctx, dossier):
            return dossier
    return None


def check_name_is_free(ctx: ActionContext, name: str, owner_id: int | None) -> None:
    whose = "You have" if owner_id == ctx.user_id else "There is"
    if taken := namesake(ctx, name, owner_id):
        raise Refusal(f"{whose} a character called {taken.name} already. Choose another name.")
    if deleted_namesake(ctx, name, owner_id):
        raise Refusal(
            f"{whose} a deleted character called {name}, whose record is still on file. Choose "
            "another name, or bring them back with /character import or /character create."
        )


def check_room(ctx: ActionContext, owner_id: int | None, more: int = 1) -> None:
    if owner_id and ctx.characters.count(owner_id) + more > limits.CHARACTERS_A_PLAYER:
        raise Refusal(
            f"A player can have {limits.CHARACTERS_A_PLAYER} characters in a campaign. "
            "Make room with /character export and /character delete."
        )
    if ctx.characters.count() + more > limits.CHARACTERS_A_CAMPAIGN:
        raise Refusal(f"A campaign can hold {limits.CHARACTERS_A_CAMPAIGN:,} characters.")
    if more and campaign.size(ctx.db) > limits.CAMPAIGN_BYTES:
        raise Refusal(
            f"This campaign has reached {limits.CAMPAIGN_BYTES >> 20} MiB, and takes no more "
            "characters. Start another with /campaign create."
        )


def fresh_name(ctx: ActionContext, owner_id: int | None) -> str:
    while True:
        name = random_name(ctx.random.seed())
        if not (namesake(ctx, name, owner_id) or deleted_namesake(ctx, name, owner_id)):
            return name


def admit(ctx: ActionContext, dossier: Dossier, reason: str = "Opening balance") -> Dossier:
    """Stores a new dossier, with its credits entered in the ledger."""
    opening, dossier.character.credits = dossier.character.credits, 0
    ctx.characters.add(dossier)
    ctx.pay(dossier, opening, reason)
    return dossier


def _check_not_retired(ctx: ActionContext, name: str, owner_id: int) -> None:
    """A fresh copy of a retired character would shed their waits, bars and debts."""
    if any(each.retired_by == owner_id for each in ctx.characters.named(name)):
        raise Refusal(
            f"You retired {name}, who is now the referee's. Ask the referee to hand them back, or "
            "choose another name."
        )


def new_dossier(ctx: ActionContext, character: Character, owner_id: int | None) -> Dossier:
    if owner_id and not ctx.is_referee:
        _check_not_retired(ctx, character.name, owner_id)
    status: Status = "player" if owner_id else "npc"
    return Dossier(character, id=ctx.random.new_id(), status=status, owner_id=owner_id)


def leave_player(ctx: ActionContext, dossier: Dossier) -> Dossier | None:
    """For one about to be deleted or handed on. Returns who becomes active in their place."""
    if not (dossier.owner_id and ctx.characters.deactivate(dossier)):
        return None
    others = ctx.characters.latest_first(dossier.owner_id, "player")
    living = (each for each in others if each is not dossier and each.character.alive)
    if successor := next(living, None):
        ctx.characters.activate(successor)
    return successor


def grant(ctx: ActionContext, dossier: Dossier, granted: Grant) -> None:
    ctx.record(dossier, granted)
    dossier.standings.setdefault(granted.specialty, Standing()).add_grant(granted)
