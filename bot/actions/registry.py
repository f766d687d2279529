"""Putting a character on a campaign's books, by whatever road they came."""

from bot.actions import namesakes
from bot.actions.context import ActionContext
from bot.store import campaign, limits
from bot.store.dossier import Dossier, Status
from rules.character import EDITION_NAMES, Character, Edition
from rules.refusal import Refusal
from rules.standing import Grant, Standing


def check_edition(ctx: ActionContext, edition: Edition) -> None:
    allowed = ctx.settings.editions
    if edition not in allowed:
        names = ", ".join(EDITION_NAMES[each] for each in allowed)
        raise Refusal(
            f"The referee allows no {EDITION_NAMES[edition]} characters here, only: {names}."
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


def admit(ctx: ActionContext, dossier: Dossier, reason: str = "Opening balance") -> Dossier:
    """Stores a new dossier, with its credits entered in the ledger."""
    opening, dossier.character.credits = dossier.character.credits, 0
    ctx.characters.add(dossier)
    ctx.pay(dossier, opening, reason)
    return dossier


def new_dossier(ctx: ActionContext, character: Character, owner_id: int | None) -> Dossier:
    status: Status = "player" if owner_id else "npc"
    dossier = Dossier(character, id=ctx.random.new_id(), status=status, owner_id=owner_id)
    namesakes.check_sheds_nothing(ctx, character.name, dossier)
    namesakes.inherit_fixes(ctx, dossier)
    return dossier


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
