"""A player's characters: making, reading, switching and deleting them."""

from bot.actions import access, enlisting, registry
from bot.actions.turn import Turn
from bot.message import Button, Message, Outcome, route, say
from bot.render import sheet as render
from bot.render.text import bold, lines, small, user
from bot.store import careers, characters, inbox, ledger, ships
from bot.store.characters import Dossier, Status
from rules.character import Edition
from rules.refusal import Refusal

_LEDGER_PAGE = 10
_NPCS_LISTED = 40
_NPC_HEADINGS: dict[Status, str] = {"npc": "Known only to you", "hired": "Aboard ships"}


def create(
    turn: Turn, name: str, upp: str, skills: str, edition: Edition | None, amount: int
) -> Outcome:
    from bot.sheets.fields import read_fields

    edition = edition or turn.settings.edition
    registry.check_edition(turn, edition)
    reading = read_fields(name, upp, skills, edition, amount)
    registry.check_room(turn, turn.user_id)
    registry.check_name_is_free(turn, reading.character.name, turn.user_id)
    dossier = registry.admit(turn, registry.new_dossier(turn, reading.character, turn.user_id))
    characters.activate(turn.db, dossier)
    turn.note("character", dossier, f"created: {render.summary(dossier.character)}")
    return say(
        lines(
            render.dossier_sheet(dossier, turn.centre.ratings(dossier)),
            render.reading_notes(reading.corrections, reading.unread),
            "Saved, and now your active character. `/rces apply` earns them ratings.",
        )
    )


def sheet(turn: Turn, character: str | None) -> Outcome:
    return sheet_of(turn, access.find_own(turn, character))


def sheet_of(turn: Turn, dossier: Dossier, *remarks: str) -> Outcome:
    page = render.dossier_sheet(dossier, turn.centre.ratings(dossier))
    has_story = careers.has_history(turn.db, dossier.id)
    return say(lines(page, *remarks), render.tabs(dossier, has_story=has_story))


def sheet_page(turn: Turn, character_id: str) -> Outcome:
    return sheet_of(turn, access.own_by_id(turn, character_id))


def story_page(turn: Turn, character_id: str, page: str) -> Outcome:
    dossier = access.own_by_id(turn, character_id)
    return Outcome(render.story_page(dossier, careers.history(turn.db, dossier.id), int(page)))


def ledger_page(turn: Turn, character_id: str, number: str) -> Outcome:
    dossier, page = access.own_by_id(turn, character_id), int(number)
    found = ledger.payments(turn.db, dossier.id, _LEDGER_PAGE + 1, page * _LEDGER_PAGE)
    more = len(found) > _LEDGER_PAGE
    return Outcome(render.ledger_page(dossier, found[:_LEDGER_PAGE], page, more=more))


def listing(turn: Turn, player_id: int | None, npcs: bool) -> Outcome:
    if npcs:
        return _npc_listing(turn)
    owner_id = player_id or turn.user_id
    found = characters.owned_by(turn.db, owner_id)
    if owner_id == turn.user_id or turn.is_referee:
        active = characters.active_id(turn.db, owner_id)
        rows = [render.listing(dossier, active=dossier.id == active) for dossier in found]
    else:
        rows = [bold(dossier.name) for dossier in found if dossier.status == "player"]
    empty = "None yet. `/enlist` rolls one, and `/character import` brings one in."
    return say(lines(f"### Characters of {user(owner_id)}", *(rows or [empty])))


def _npc_listing(turn: Turn) -> Outcome:
    turn.require_referee()
    parts = []
    for status, heading in _NPC_HEADINGS.items():
        if found := characters.npcs(turn.db, status, _NPCS_LISTED + 1):
            parts.append(f"### {heading}")
            parts += [render.listing(dossier, active=False) for dossier in found[:_NPCS_LISTED]]
            if len(found) > _NPCS_LISTED:
                parts.append(small("And more: type part of a name into `/character sheet`."))
    return say(lines(*parts) or "No NPCs yet. `/referee npc` makes one.")


def switch(turn: Turn, character: str) -> Outcome:
    dossier = access.find(turn, character)
    if not access.owns(turn, dossier):
        raise Refusal(f"{dossier.name} is not yours, so cannot be your active character.")
    characters.activate(turn.db, dossier)
    return say(f"⭐ {bold(dossier.name)} is now your active character.")


def delete(turn: Turn, character: str | None) -> Outcome:
    dossier = access.own(turn, access.find(turn, character, unfinished=True))
    answers = [
        Button("Delete", route("delete", dossier.id, turn.request.id), "danger"),
        Button("Keep", route("cancel", turn.request.id)),
    ]
    advice = "Their ratings and berths go too. `/character export` saves a copy first."
    return Outcome(Message(f"Delete {bold(dossier.name)}?\n{small(advice)}", [answers]))


def confirm_delete(turn: Turn, character_id: str, token: str) -> Outcome:
    dossier = access.own_by_id(turn, character_id)
    turn.once(token)
    underway = careers.of(turn.db, dossier.owner_id) if dossier.owner_id else None
    if underway and underway.character_id == dossier.id:
        enlisting.give_up(turn, underway)
    else:
        turn.note("character", dossier, f"deleted: {render.summary(dossier.character)}")
        characters.deactivate(turn.db, dossier)
        ships.vacate(turn.db, dossier.id, None)
        inbox.close(turn.db, [m.id for m in inbox.of(turn.db, dossier.id)])
        dossier.status = "deleted"
        turn.save(dossier)
    return say(f"{bold(dossier.name)} is deleted.")
