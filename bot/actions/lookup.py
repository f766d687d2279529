"""Finding the character that a user means, among those that they may know of."""

import re
from collections.abc import Collection

from bot.actions.context import ActionContext
from bot.render.cards import Card
from bot.render.controls import MOST_OPTIONS
from bot.render.text import clip, service_name
from bot.store import crews
from bot.store.characters import Listing
from bot.store.dossier import Dossier, Status
from rules.career.medals import medal_name
from rules.names import name_key
from rules.refusal import Refusal, quoted

_TAGGED = re.compile(r"(.+?)…? #([0-9a-f]{4})")
_LONGEST_LABEL = 94  # and its tag make Discord's 100
_NOT_YET: dict[Status, str] = {
    "enlisting": "is still in a career. Its player resumes it with /enlist.",
    "pending": "is waiting for the referee's approval.",
}


def owns(ctx: ActionContext, dossier: Dossier) -> bool:
    return dossier.owner_id == ctx.user_id


def may_see_numbers(ctx: ActionContext, dossier: Dossier) -> bool:
    return owns(ctx, dossier) or ctx.is_referee


def captain(ctx: ActionContext, ship_id: int) -> Dossier | None:
    captain_id = crews.captain_id(ctx.db, ship_id)
    return ctx.characters[captain_id] if captain_id else None


def employer(ctx: ActionContext, dossier: Dossier) -> Dossier | None:
    """The caller's captain, if this is an NPC whom that captain's ship has hired."""
    ships = crews.ships_of(ctx.db, dossier.id) if dossier.status == "hired" else []
    captains = (captain(ctx, ship.id) for ship in ships)
    return next((each for each in captains if each and owns(ctx, each)), None)


def _tag(character_id: int) -> str:
    return f"{character_id & 0xFFFF:04x}"


def _known(ctx: ActionContext, dossier: Dossier) -> bool:
    return dossier.status != "deleted" and (dossier.known_to_all or may_see_numbers(ctx, dossier))


def _search(
    ctx: ActionContext, part: str, *, whole_words: bool = False, limit: int = MOST_OPTIONS
) -> list[Listing]:
    return ctx.characters.search(
        part, ctx.user_id, referee=ctx.is_referee, whole_words=whole_words, limit=limit
    )


def _active(ctx: ActionContext) -> Dossier:
    if dossier := ctx.characters.active(ctx.user_id):
        return dossier
    own = ctx.characters.owned_by(ctx.user_id)
    living = [dossier for dossier in own if dossier.character.alive] or own
    if len(living) == 1:
        return living[0]
    if own:
        raise Refusal("Name a character, or pick an active one with /character switch.")
    raise Refusal(
        "You have no character yet. Roll one with /enlist, or bring one with /character import."
    )


def _by_tag(ctx: ActionContext, typed: str) -> list[Dossier]:
    """A tag comes before a name, since anyone can take a name that looks like one."""
    if not (tagged := _TAGGED.fullmatch(typed.strip())):
        return []
    ids = [dossier.id for dossier in ctx.characters.named(tagged[1]) if _known(ctx, dossier)]
    ids += [listing.id for listing in _search(ctx, tagged[1], limit=-1)]
    return [ctx.characters[each] for each in dict.fromkeys(ids) if _tag(each) == tagged[2]]


def as_spelt(alike: list[Dossier], typed: str) -> list[Dossier]:
    """Of names that differ only in accents or punctuation, the one that was typed."""
    return [each for each in alike if each.name.casefold() == typed.strip().casefold()] or alike


def _by_name(ctx: ActionContext, typed: str) -> list[Dossier]:
    found = as_spelt([each for each in ctx.characters.named(typed) if _known(ctx, each)], typed)
    found = [each for each in found if owns(ctx, each)] or found
    found = [each for each in found if each.character.alive] or found
    # One word of a name is enough, for typing on a phone.
    return found or [ctx.characters[each.id] for each in _search(ctx, typed, whole_words=True)]


def find(ctx: ActionContext, typed: str | None, *, also: Collection[Status] = ()) -> Dossier:
    """With no name, the caller's active character. What they may not know of does not exist.

    `also` are the statuses, short of being in play, that will do.
    """
    found = [_active(ctx)] if typed is None else _by_tag(ctx, typed) or _by_name(ctx, typed)
    if not found:
        raise Refusal(f"No character here is called {quoted(typed or '')}.")
    if len(found) > 1 and len({dossier.name.casefold() for dossier in found}) == 1:
        found = _by_name(ctx, found[0].name)
    if len(found) > 1:
        names = ", ".join(f"{dossier.name} #{_tag(dossier.id)}" for dossier in found[:8])
        raise Refusal(f"That could be any of: {names}. Pick one from the list as you type.")
    if found[0].status in _NOT_YET and found[0].status not in also:
        raise Refusal(f"{found[0].name} {_NOT_YET[found[0].status]}")
    return found[0]


def by_id(ctx: ActionContext, character_id: int) -> Dossier:
    dossier = ctx.characters.get(character_id)
    if dossier is None or not _known(ctx, dossier):
        raise Refusal("That character is no longer here.")
    return dossier


def own(ctx: ActionContext, dossier: Dossier) -> Dossier:
    if not may_see_numbers(ctx, dossier):
        raise Refusal(f"{dossier.name} is not yours. Only their player or a referee can do that.")
    return dossier


def find_own(ctx: ActionContext, typed: str | None, *, also: Collection[Status] = ()) -> Dossier:
    return own(ctx, find(ctx, typed, also=also))


def own_by_id(ctx: ActionContext, character_id: int) -> Dossier:
    return own(ctx, by_id(ctx, character_id))


def appear(dossier: Dossier) -> str:
    """The name of one who acts in public. From now on the table knows of them."""
    dossier.appeared = dossier.undercover
    return dossier.name


def card(ctx: ActionContext, dossier: Dossier, *, private: bool = False) -> Card:
    """The one place where a character's secrets are left behind."""
    character = dossier.character
    ratings = ctx.centre.ratings(dossier, public=not private)
    edition = character.edition if dossier.owner_id or private else None
    known = character.name, dossier.owner_id, edition, ratings, character.alive
    if dossier.undercover and not private:
        return Card(*known)
    return Card(
        *known,
        age=character.age,
        service=character.service and service_name(character.service),
        rank=None if dossier.rank_is_secret and not private else character.rank,
        medals=tuple(map(medal_name, character.medals)),
    )


def _labelled(listings: list[Listing]) -> list[str]:
    """Each is tagged if its name alone would not find it."""
    unique = list(dict.fromkeys(listings))
    keys, labels = [name_key(listing.name) for listing in unique], []
    for (character_id, name), key in zip(unique[:MOST_OPTIONS], keys, strict=False):
        short = clip(name, _LONGEST_LABEL)
        enough = keys.count(key) == 1 and short == name and not _TAGGED.fullmatch(name)
        labels.append(name if enough else f"{short} #{_tag(character_id)}")
    return labels


def suggest_anyone(ctx: ActionContext, typed: str) -> list[str]:
    mine = ctx.characters.search_own(typed, ctx.user_id)
    return _labelled(mine + _search(ctx, typed, limit=MOST_OPTIONS + 1))


def suggest_own(ctx: ActionContext, typed: str) -> list[str]:
    if ctx.is_referee:
        return suggest_anyone(ctx, typed)
    return _labelled(ctx.characters.search_own(typed, ctx.user_id))


def suggest_for_referee(ctx: ActionContext, typed: str) -> list[str]:
    return suggest_anyone(ctx, typed) if ctx.is_referee else []


def suggest_own_or_hired(ctx: ActionContext, typed: str) -> list[str]:
    if ctx.is_referee:
        return suggest_anyone(ctx, typed)
    aboard = (
        ctx.characters[hand.character_id]
        for ship in crews.ships_of_player(ctx.db, ctx.user_id, as_captain=True)
        for hand in crews.hands(ctx.db, ship.id)
    )
    hired = [
        Listing(each.id, each.name)
        for each in aboard
        if each.status == "hired" and name_key(typed) in name_key(each.name)
    ]
    return _labelled(ctx.characters.search_own(typed, ctx.user_id) + hired)
