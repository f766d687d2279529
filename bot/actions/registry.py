"""Putting a character on a server's books, by whatever road they came."""

from bot import limits
from bot.actions.turn import Turn
from bot.names import random_name
from bot.store import characters
from bot.store.characters import Dossier, Status
from rules.character import EDITION_NAMES, Character, Edition
from rules.refusal import Refusal
from rules.standing import Grant, Standing


def check_edition(turn: Turn, edition: Edition) -> None:
    allowed = turn.settings.editions
    if edition not in allowed:
        names = ", ".join(EDITION_NAMES[each] for each in allowed)
        raise Refusal(
            f"The referee allows no {EDITION_NAMES[edition]} characters here, only: {names}."
        )


def namesake(turn: Turn, name: str, owner_id: int | None) -> Dossier | None:
    """Names are unique among one owner's living characters, so a clash gives nothing away."""
    for dossier in characters.named(turn.db, name):
        if dossier.owner_id == owner_id and dossier.character.alive:
            return dossier
    return None


def check_name_is_free(turn: Turn, name: str, owner_id: int | None) -> None:
    if taken := namesake(turn, name, owner_id):
        whose = "You have" if owner_id == turn.user_id else "There is"
        raise Refusal(f"{whose} a character called {taken.name} already. Choose another name.")


def check_room(turn: Turn, owner_id: int | None, more: int = 1) -> None:
    if owner_id and characters.count(turn.db, owner_id) + more > limits.CHARACTERS_A_PLAYER:
        raise Refusal(
            f"A player can have {limits.CHARACTERS_A_PLAYER} characters on a server. "
            "Make room with /character export and /character delete."
        )
    if characters.count(turn.db) + more > limits.CHARACTERS_A_SERVER:
        raise Refusal(f"A server can hold {limits.CHARACTERS_A_SERVER:,} characters.")


def fresh_name(turn: Turn, owner_id: int | None) -> str:
    while True:
        name = random_name(turn.luck.seed())
        if not namesake(turn, name, owner_id):
            return name


def admit(turn: Turn, dossier: Dossier, reason: str = "Opening balance") -> Dossier:
    """Stores a new dossier, with its credits entered in the ledger."""
    opening, dossier.character.credits = dossier.character.credits, 0
    characters.add(turn.db, dossier)
    if opening:
        turn.pay(dossier, opening, reason)
        turn.save(dossier)
    return dossier


def new_dossier(turn: Turn, character: Character, owner_id: int | None) -> Dossier:
    status: Status = "player" if owner_id else "npc"
    return Dossier(character, id=turn.luck.new_id(), status=status, owner_id=owner_id)


def grant(turn: Turn, dossier: Dossier, granted: Grant) -> None:
    """The caller saves the dossier."""
    turn.record("rating", dossier, granted)
    dossier.standings.setdefault(granted.specialty, Standing()).add_grant(granted)
