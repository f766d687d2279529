"""The referee's NPCs: made to order or from a stat block, and planted in the hall."""

from bot.actions import access, applicants, importing, registry
from bot.actions.characters import sheet_of
from bot.actions.turn import Turn
from bot.message import Outcome
from bot.render.sheet import reading_notes, summary
from bot.store.characters import Dossier
from rules.character import clean_name
from rules.commissions import read_commission
from rules.crews import read_ratings
from rules.npcs import Npc, can_be_trained, certify
from rules.refusal import Refusal, quoted
from rules.standing import Grant

_WAYS_ROUND = "Give a stat block instead, or order less and add false papers."


def _rolled(turn: Turn, order: str | None) -> Npc:
    ordered = read_commission(order or "", turn.tables)
    if not can_be_trained(turn.tables, ordered):
        raise Refusal(f"No career on these tables teaches {quoted(order or '')}. {_WAYS_ROUND}")
    npc = applicants.roll(turn, ordered)
    if npc is None:
        raise Refusal(f"No career that was rolled gave {quoted(order or '')}. {_WAYS_ROUND}")
    return npc


def _typed(turn: Turn, statblock: str, name: str | None) -> tuple[Dossier, str]:
    from bot.sheets.draft import UNNAMED
    from bot.sheets.reader import read_text

    readings = read_text(statblock, turn.settings.edition)
    if len(readings) > 1:
        raise Refusal("That holds several characters. /character import takes a whole list.")
    reading = readings[0]
    if name or reading.character.name == UNNAMED:
        reading.character.name = name or registry.fresh_name(turn, None)
    registry.check_name_is_free(turn, reading.character.name, None)
    dossier = importing.save_new(turn, reading, None)
    for sitting in certify(dossier, turn.centre, turn.luck.dice()):
        turn.record("hall", dossier, sitting)
    for specialty, level in reading.ratings.items():
        registry.grant(turn, dossier, Grant(specialty, level, "imported"))
    return dossier, reading_notes(reading.corrections, reading.unread)


def make(
    turn: Turn,
    order: str | None,
    statblock: str | None,
    character: str | None,
    name: str | None,
    hall: bool | None,
    papers: str | None,
) -> Outcome:
    turn.require_referee()
    if sum(map(bool, (order, statblock, character))) > 1:
        raise Refusal("Give only one of an order, a stat block, and an NPC whom you have already.")
    forged, notes = read_ratings(papers or ""), ""
    name = clean_name(name) if name else None
    if character:
        dossier = access.find(turn, character)
        if dossier.status not in ("npc", "applicant") or name:
            raise Refusal(
                "Only an NPC ashore can be planted or given papers. /character edit renames one."
            )
    elif statblock:
        registry.check_room(turn, None)
        dossier, notes = _typed(turn, statblock, name)
    else:
        registry.check_room(turn, None)
        if name:
            registry.check_name_is_free(turn, name, None)
        dossier = applicants.save_rolled(turn, _rolled(turn, order), name, "npc")
        turn.note("character", dossier, f"made as an NPC: {summary(dossier.character)}")

    for specialty, level in forged.items():
        registry.grant(turn, dossier, Grant(specialty, level, "false papers"))
    if hall:
        applicants.plant(turn, dossier)
        turn.note("character", dossier, "planted in the hiring hall")
    elif hall is False and dossier.status == "applicant":
        dossier.status, dossier.planted = "npc", False
        turn.note("character", dossier, "taken out of the hiring hall")
    turn.save(dossier)
    return sheet_of(turn, dossier, notes)
