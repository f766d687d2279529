"""Finding the character that a user means, among those that they may know of."""

import re

from bot.actions.turn import Turn
from bot.message import MOST_OPTIONS
from bot.public import Card
from bot.render.text import service_name
from bot.store import characters, ships
from bot.store.characters import KNOWN_TO_ALL, Dossier, Listing, Status, name_key
from rules.refusal import Refusal, quoted

_TAGGED = re.compile(r"(.+) #([0-9a-f]{4})")


def owns(turn: Turn, dossier: Dossier) -> bool:
    return dossier.owner_id == turn.user_id


def may_see_numbers(turn: Turn, dossier: Dossier) -> bool:
    return owns(turn, dossier) or turn.is_referee


def employer(turn: Turn, dossier: Dossier) -> Dossier | None:
    """The caller's captain, if this is an NPC whom that captain's ship has hired."""
    if dossier.status != "hired" or dossier.employer_id is None:
        return None
    captain = ships.captain(turn.db, dossier.employer_id)
    return captain if captain and owns(turn, captain) else None


def _tag(character_id: int) -> str:
    return f"{character_id & 0xFFFF:04x}"


def _known(turn: Turn, dossier: Dossier) -> bool:
    if dossier.status == "deleted":
        return False
    return dossier.status in KNOWN_TO_ALL or may_see_numbers(turn, dossier)


def _statuses(turn: Turn) -> tuple[Status, ...]:
    return (*KNOWN_TO_ALL, "npc") if turn.is_referee else KNOWN_TO_ALL


def _active(turn: Turn) -> Dossier:
    if dossier := characters.active(turn.db, turn.user_id):
        return dossier
    own = characters.owned_by(turn.db, turn.user_id)
    living = [dossier for dossier in own if dossier.character.alive] or own
    if len(living) == 1:
        return living[0]
    if own:
        raise Refusal("Name a character, or pick an active one with /character switch.")
    raise Refusal(
        "You have no character yet. Roll one with /enlist, or bring one with /character import."
    )


def _by_name(turn: Turn, typed: str) -> list[Dossier]:
    found = [dossier for dossier in characters.named(turn.db, typed) if _known(turn, dossier)]
    if found:
        return found
    if tagged := _TAGGED.fullmatch(typed.strip()):
        return [dossier for dossier in _by_name(turn, tagged[1]) if _tag(dossier.id) == tagged[2]]
    # One word of a name is enough, for typing on a phone.
    return [
        by_id(turn, listing.id)
        for listing in characters.search(turn.db, typed, _statuses(turn), MOST_OPTIONS)
        if f" {name_key(typed)} " in f" {name_key(listing.name)} "
    ]


def find(turn: Turn, typed: str | None, *, unfinished: bool = False) -> Dossier:
    """With no name, the caller's active character. What they may not know of does not exist."""
    found = [_active(turn)] if typed is None else _by_name(turn, typed)
    if not found:
        raise Refusal(f"No character here is called {quoted(typed or '')}.")
    if len(found) > 1 and len({name_key(dossier.name) for dossier in found}) == 1:
        found = [dossier for dossier in found if owns(turn, dossier)] or found
        found = [dossier for dossier in found if dossier.character.alive] or found
    if len(found) > 1:
        names = ", ".join(f"{dossier.name} #{_tag(dossier.id)}" for dossier in found[:8])
        raise Refusal(f"That could be any of: {names}. Pick one from the list as you type.")
    if found[0].status == "enlisting" and not unfinished:
        raise Refusal(f"{found[0].name} is still in a career. Its player resumes it with /enlist.")
    return found[0]


def by_id(turn: Turn, character_id: int | str) -> Dossier:
    dossier = characters.get(turn.db, int(character_id))
    if dossier is None or not _known(turn, dossier):
        raise Refusal("That character is no longer here.")
    return dossier


def own(turn: Turn, dossier: Dossier) -> Dossier:
    if not may_see_numbers(turn, dossier):
        raise Refusal(f"{dossier.name} is not yours. Only their player or a referee can do that.")
    return dossier


def find_own(turn: Turn, typed: str | None) -> Dossier:
    return own(turn, find(turn, typed))


def own_by_id(turn: Turn, character_id: str) -> Dossier:
    return own(turn, by_id(turn, character_id))


def card(turn: Turn, dossier: Dossier, *, private: bool = False) -> Card:
    """The one place where a character's secrets are left behind."""
    character = dossier.character
    ratings = turn.centre.ratings(dossier, public=not private)
    edition = character.edition if dossier.owner_id or private else None
    known = character.name, dossier.owner_id, edition, ratings, character.alive
    if dossier.undercover and not private:
        return Card(*known)
    return Card(
        *known,
        age=character.age,
        service=character.service and service_name(character.service),
        rank=None if dossier.rank_is_secret and not private else character.rank,
        medals=tuple(character.medals),
    )


def _labelled(listings: list[Listing]) -> list[str]:
    keys = [name_key(listing.name) for listing in listings]
    return [
        listing.name if keys.count(key) == 1 else f"{listing.name} #{_tag(listing.id)}"
        for listing, key in zip(listings, keys, strict=True)
    ]


def suggest_anyone(turn: Turn, typed: str) -> list[str]:
    mine = characters.search_own(turn.db, typed, turn.user_id)
    others = characters.search(turn.db, typed, _statuses(turn), MOST_OPTIONS)
    return _labelled(list(dict.fromkeys(mine + others))[:MOST_OPTIONS])


def suggest_own(turn: Turn, typed: str) -> list[str]:
    if turn.is_referee:
        return suggest_anyone(turn, typed)
    return _labelled(characters.search_own(turn.db, typed, turn.user_id)[:MOST_OPTIONS])


def suggest_for_referee(turn: Turn, typed: str) -> list[str]:
    return suggest_anyone(turn, typed) if turn.is_referee else []


def suggest_testable(turn: Turn, typed: str) -> list[str]:
    hired = [
        hand.name
        for ship in ships.of_player(turn.db, turn.user_id, as_captain=True)
        for hand, _ in ships.crew(turn.db, ship.id)
        if hand.employer_id == ship.id and name_key(typed) in name_key(hand.name)
    ]
    return list(dict.fromkeys(suggest_own(turn, typed) + hired))
