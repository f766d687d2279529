"""Ships: making them, crewing them, and judging the crew by its ratings."""

from typing import Literal

from bot import limits
from bot.actions import access
from bot.actions.turn import Turn
from bot.message import Button, Message, Outcome, route, say
from bot.public import Hand, Roster
from bot.render import public
from bot.render.text import bold
from bot.store import ships
from bot.store.campaign import LIFT_OFF
from bot.store.characters import Dossier, name_key
from bot.store.ships import Berth, Ship
from rules.character import clean_name
from rules.crews import CAPTAIN, asking_wage, post_named
from rules.refusal import Refusal, quoted
from rules.specialties import fold


def _without_article(name: str) -> str:
    """The wording supplies "the"."""
    return name[4:] if name.lower().startswith("the ") else name


def find_ship(turn: Turn, typed: str | None, *, as_captain: bool = False) -> Ship:
    """With no name, the caller's one ship, or the server's."""
    if typed is not None:
        typed = _without_article(typed)
        exact = ships.named(turn.db, typed)
        found = [exact] if exact else ships.search(turn.db, typed)
    else:
        found = ships.of_player(turn.db, turn.user_id, as_captain=as_captain) or ships.search(
            turn.db
        )
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"Name the ship: {', '.join(ship.name for ship in found[:10])}.")
    missing = f"No ship here is called {quoted(typed)}." if typed else "There is no ship here yet."
    raise Refusal(f"{missing} /ship create makes one.")


def ship_by_id(turn: Turn, ship_id: int | str) -> Ship:
    ship = ships.get(turn.db, int(ship_id))
    if ship is None:
        raise Refusal("That ship's crew has been disbanded.")
    return ship


def commands(turn: Turn, ship: Ship) -> bool:
    captain = ships.captain(turn.db, ship.id)
    return turn.is_referee or (captain is not None and access.owns(turn, captain))


def require_command(turn: Turn, ship: Ship) -> None:
    if not commands(turn, ship):
        raise Refusal(f"Only the captain of the {ship.name}, or a referee, can do that.")


def _check_berth(turn: Turn, ship: Ship, dossier: Dossier, post: str) -> None:
    crew = {hand.id: posts for hand, posts in ships.crew(turn.db, ship.id)}
    if not dossier.character.alive:
        raise Refusal(f"{dossier.name} is dead, and cannot serve.")
    if post in crew.get(dossier.id, ()):
        raise Refusal(f"{dossier.name} is {post} of the {ship.name} already.")
    if dossier.id not in crew and len(crew) >= limits.CREW:
        raise Refusal(f"A crew can have {limits.CREW} hands, and the {ship.name} is full.")


def sign_on(turn: Turn, ship: Ship, dossier: Dossier, post: str) -> None:
    _check_berth(turn, ship, dossier, post)
    if post == CAPTAIN and (former := ships.captain(turn.db, ship.id)):
        _put_ashore(turn, ship, former, CAPTAIN)
    if dossier.owner_id is None and dossier.employer_id != ship.id:
        ships.vacate(turn.db, dossier.id, None)  # an NPC has one employer
        dossier.status, dossier.employer_id, dossier.planted = "hired", ship.id, False
        dossier.wage = asking_wage(access.card(turn, dossier).ratings)
        turn.save(dossier)
    ships.put(turn.db, Berth(ship.id, dossier.id, post), accepted=True)
    turn.note("ship", dossier, f"signed on to the {ship.name} as {post}")


def _put_ashore(turn: Turn, ship: Ship, dossier: Dossier, post: str | None) -> bool:
    if not ships.vacate(turn.db, dossier.id, ship.id, post):
        return False
    aboard = any(hand.id == dossier.id for hand, _ in ships.crew(turn.db, ship.id))
    if dossier.employer_id == ship.id and not aboard:
        dossier.status, dossier.employer_id, dossier.wage = "npc", None, 0
        turn.save(dossier)
    turn.note("ship", dossier, f"left the {ship.name}" + (f" as {post}" if post else ""))
    return True


def create(turn: Turn, name: str, character: str | None) -> Outcome:
    captain, name = access.find_own(turn, character), _without_article(clean_name(name))
    if taken := ships.named(turn.db, name):
        raise Refusal(f"There is a ship called the {taken.name} already.")
    if len(ships.search(turn.db)) >= limits.SHIPS:
        raise Refusal(f"A server can have {limits.SHIPS} ships. /ship disband makes room.")
    sign_on(turn, ships.add(turn.db, name), captain, CAPTAIN)
    return Outcome(public=public.commissioning(name, captain.name))


def assign(turn: Turn, character: str, post: str, ship_name: str | None) -> Outcome:
    ship, post = find_ship(turn, ship_name, as_captain=True), post_named(post)
    require_command(turn, ship)
    dossier = access.find(turn, character)
    if access.may_see_numbers(turn, dossier) or dossier.employer_id == ship.id:
        sign_on(turn, ship, dossier, post)
        return Outcome(public=public.posting(dossier.name, ship.name, post))
    if dossier.owner_id is None:
        raise Refusal(f"{dossier.name} does not work for the {ship.name}. NPCs join through /hire.")
    _check_berth(turn, ship, dossier, post)
    berth_id = ships.put(turn.db, Berth(ship.id, dossier.id, post), accepted=False)
    return Outcome(public=public.invitation(access.card(turn, dossier), ship.name, post, berth_id))


def answer_invitation(turn: Turn, berth_id: str, answer: Literal["yes", "no"]) -> Outcome:
    berth = ships.invitation(turn.db, int(berth_id))
    if berth is None:
        raise Refusal("That offer has been answered or withdrawn.")
    dossier, ship = access.own_by_id(turn, str(berth.character_id)), ship_by_id(turn, berth.ship_id)
    if answer == "yes":
        sign_on(turn, ship, dossier, berth.post)
        return Outcome(public=public.posting(dossier.name, ship.name, berth.post), settles=True)
    ships.vacate(turn.db, dossier.id, ship.id, berth.post)
    return Outcome(public=public.declined(dossier.name, ship.name), settles=True)


def remove(turn: Turn, character: str, post: str | None, ship_name: str | None) -> Outcome:
    ship, dossier = find_ship(turn, ship_name), access.find(turn, character)
    if not access.owns(turn, dossier):
        require_command(turn, ship)
    post = post_named(post) if post else None
    if not _put_ashore(turn, ship, dossier, post):
        raise Refusal(f"{dossier.name} is not {post or 'in the crew'} of the {ship.name}.")
    return Outcome(public=public.departure(dossier.name, ship.name, post))


def disband(turn: Turn, ship_name: str | None) -> Outcome:
    ship = find_ship(turn, ship_name, as_captain=True)
    require_command(turn, ship)
    answers = [
        Button("Disband", route("disband", ship.id, turn.request.id), "danger"),
        Button("Keep", route("cancel", turn.request.id)),
    ]
    return say(f"Disband the crew of the {bold(ship.name)}? Its NPCs go ashore.", answers)


def confirm_disband(turn: Turn, ship_id: str, token: str) -> Outcome:
    ship = ship_by_id(turn, ship_id)
    require_command(turn, ship)
    turn.once(token)
    for hand, _ in ships.crew(turn.db, ship.id):
        _put_ashore(turn, ship, hand, None)
    ships.delete(turn.db, ship)
    turn.note("ship", None, f"disbanded the {ship.name}")
    return Outcome(Message("Disbanded."), public.paying_off(ship.name))


def _roster(turn: Turn, ship_name: str | None, minimum: str) -> Roster:
    ship = find_ship(turn, ship_name)
    hands = [
        Hand(access.card(turn, hand), tuple(posts), hand.wage)
        for hand, posts in ships.crew(turn.db, ship.id)
    ]
    return Roster(ship.name, tuple(hands), turn.campaign.minimums[minimum])


def roster(turn: Turn, ship_name: str | None) -> Outcome:
    return Outcome(public=public.roster(_roster(turn, ship_name, LIFT_OFF)))


def minimum_named(turn: Turn, typed: str) -> str | None:
    return next((name for name in turn.campaign.minimums if fold(name) == fold(typed)), None)


def clearance(turn: Turn, ship_name: str | None, minimum: str | None) -> Outcome:
    name = minimum_named(turn, minimum or LIFT_OFF)
    if name is None:
        known = ", ".join(turn.campaign.minimums)
        raise Refusal(
            f"No minimum is called {quoted(minimum or '')}. The referee has set: {known}."
        )
    crew = _roster(turn, ship_name, name)
    return Outcome(public=public.clearance(crew, None if name == LIFT_OFF else name))


def suggest_ships(turn: Turn, typed: str) -> list[str]:
    return [ship.name for ship in ships.search(turn.db, typed)]


def suggest_minimums(turn: Turn, typed: str) -> list[str]:
    return [name for name in turn.campaign.minimums if name_key(typed) in name_key(name)]
