"""Bringing characters in. Nothing is saved until its preview is confirmed."""

from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from bot.actions import editing, registry
from bot.actions.characters import sheet_of
from bot.actions.turn import Turn
from bot.message import Notice, Outcome, say
from bot.render import importing as render
from bot.render.changes import differences
from bot.render.sheet import summary
from bot.render.text import count
from bot.sheets.reading import Reading
from bot.store import careers, characters, pending
from bot.store.characters import Dossier, name_key
from rules.character import EDITIONS, Character, Edition
from rules.crews import shortfalls
from rules.refusal import Refusal
from rules.specialties import Level, Specialty
from rules.standing import Grant

# What a sheet that is silent on them leaves as it was.
_KEPT_IF_ABSENT = (
    "age", "service", "arm", "rank", "terms", "psionic_strength", "talents", "medals",
    "possessions", "pension",
)  # fmt: skip


class Draft(Struct):
    readings: list[Reading]
    owner_id: int | None  # None: NPCs


def _check_may_import_for(turn: Turn, owner_id: int | None) -> None:
    if owner_id != turn.user_id:
        turn.require_referee()


def read(
    turn: Turn, source: str | tuple[str, bytes], edition: Edition | None, owner_id: int | None
) -> Outcome:
    """`source` is pasted text, or a file's name and bytes."""
    from bot.sheets.reader import read_file, read_text

    _check_may_import_for(turn, owner_id or turn.user_id)
    default = edition or turn.settings.edition
    readings = (
        read_text(source, default) if isinstance(source, str) else read_file(*source, default)
    )
    seen: set[str] = set()
    for reading in readings:
        character = reading.character
        character.edition = edition or character.edition
        reading.edition_stated |= edition is not None
        if name_key(character.name) in seen:
            raise Refusal(f"Two characters in that list are called {character.name}. Rename one.")
        seen.add(name_key(character.name))
    as_npcs = turn.is_referee and len(readings) > 1 and owner_id is None
    return _preview(turn, Draft(readings, None if as_npcs else owner_id or turn.user_id), 0)


def pasted(turn: Turn, edition: str, owner_id: str, text: str) -> Outcome:
    chosen = next((each for each in EDITIONS if each == edition), None)
    return read(turn, text, chosen, int(owner_id) or None)


def _merged(turn: Turn, reading: Reading, existing: Dossier | None) -> Character:
    """An update keeps the credits, and for a player the edition too."""
    if existing is None:
        return reading.character
    old, new = existing.character, reading.character
    kept = {field: getattr(old, field) for field in _KEPT_IF_ABSENT if not getattr(new, field)}
    edition = new.edition if turn.is_referee and reading.edition_stated else old.edition
    return replace(
        new,
        **kept,
        edition=edition,
        credits=old.credits,
        alive=old.alive and (new.alive or not turn.is_referee),
    )


def _existing(turn: Turn, draft: Draft, reading: Reading) -> Dossier | None:
    existing = registry.namesake(turn, reading.character.name, draft.owner_id)
    if existing and existing.status == "enlisting":
        raise Refusal(f"{existing.name} is still in a career, and cannot be imported over.")
    if existing:
        editing.check_may_edit(turn)
    return existing


def _gains(turn: Turn, reading: Reading, dossier: Dossier) -> dict[Specialty, Level]:
    """The file's ratings count on a referee's word alone, and never lower one."""
    return shortfalls(turn.centre.ratings(dossier), reading.ratings) if turn.is_referee else {}


def _entry(turn: Turn, draft: Draft, reading: Reading) -> render.Entry:
    existing = _existing(turn, draft, reading)
    character = _merged(turn, reading, existing)
    future = (
        replace(existing, character=character)
        if existing
        else Dossier(character, id=0, status="npc")
    )
    gains = _gains(turn, reading, future)
    ratings = turn.centre.ratings(future) | gains
    changes = None
    if existing:
        changes = differences(existing.character, character)
        changes += [f"gains {specialty} {level}" for specialty, level in gains.items()]
    ignored = not turn.is_referee and not set(reading.ratings.values()) <= {"E"}
    return render.Entry(reading, character, ratings, changes, ignored)


def _preview(turn: Turn, draft: Draft, page: int) -> Outcome:
    token = turn.request.id
    pending.keep_draft(turn.db, token, turn.user_id, "import", json.encode(draft))
    # Those with notes come first, so that no doubt hides on a later page.
    ordered = sorted(draft.readings, key=lambda each: not (each.unread or each.corrections))
    shown = ordered[page * render.PAGE : (page + 1) * render.PAGE]
    entries = [_entry(turn, draft, reading) for reading in shown]
    owners = (turn.user_id, draft.owner_id) if turn.is_referee else None
    editions = turn.settings.editions
    return Outcome(render.preview(draft.readings, entries, page, token, editions, owners))


def _take(turn: Turn, token: str) -> Draft:
    draft = json.decode(turn.take_draft(token), type=Draft)
    _check_may_import_for(turn, draft.owner_id)
    return draft


def adjust(
    turn: Turn, token: str, what: Literal["page", "edition", "owner"], value: str
) -> Outcome:
    draft = _take(turn, token)
    if what == "owner":
        draft.owner_id = int(value) or None
        _check_may_import_for(turn, draft.owner_id)
    elif what == "edition":
        for reading in draft.readings:
            reading.character.edition = next(each for each in EDITIONS if each == value)
            reading.edition_stated = True
    return _preview(turn, draft, int(value) if what == "page" else 0)


def save_new(turn: Turn, reading: Reading, owner_id: int | None) -> Dossier:
    registry.check_edition(turn, reading.character.edition)
    dossier = registry.new_dossier(turn, reading.character, owner_id)
    dossier.undercover, dossier.rank_is_secret = reading.undercover, reading.rank_is_secret
    registry.admit(turn, dossier)
    careers.add_history(turn.db, dossier.id, reading.history)
    turn.note("character", dossier, f"imported: {summary(dossier.character)}")
    return dossier


def confirm(turn: Turn, token: str) -> Outcome:
    draft = _take(turn, token)
    matches = [(reading, _existing(turn, draft, reading)) for reading in draft.readings]
    registry.check_room(turn, draft.owner_id, sum(existing is None for _, existing in matches))
    prompts: list[Notice] = []
    for reading, existing in matches:
        dossier = existing or save_new(turn, reading, draft.owner_id)
        if existing:
            changed, raised = editing.rewrite(turn, existing, _merged(turn, reading, existing))
            turn.note("edit", existing, "; ".join(changed) or "nothing changed", "imported over")
            prompts += raised
        for specialty, level in _gains(turn, reading, dossier).items():
            registry.grant(turn, dossier, Grant(specialty, level, "imported"))
        turn.save(dossier)

    if len(matches) > 1:
        return replace(say(f"Saved {count(len(matches), 'character')}."), notices=prompts)
    if dossier.owner_id == turn.user_id and dossier.character.alive:
        characters.activate(turn.db, dossier)
    return replace(sheet_of(turn, dossier, "Saved."), notices=prompts)
