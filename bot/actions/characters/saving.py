"""Saving a sheet that was typed or imported: as a new character, or over one on file."""

from typing import Literal

from msgspec.structs import asdict, replace

from bot.actions import matters, namesakes, registry, settling
from bot.actions.characters import editing
from bot.actions.context import ActionContext
from bot.render.characters.questions import Approve
from bot.render.characters.sheet import dossier_sheet, reading_notes
from bot.render.message import Message, Outcome, say
from bot.render.navigation import OPEN_LOG
from bot.render.text import bold, lines
from bot.sheets.reading import Reading
from bot.store import careers
from bot.store import matters as waiting
from bot.store.dossier import Dossier
from bot.store.entries import Application, Edit, Entry, Milestone, Snapshot
from rules.character import Character, Edition
from rules.refusal import Refusal

_BACK = "This is the character who was deleted, with their ratings, record, edition and credits."
_WAITS = "The referee has reserved editing, so a new character waits for their approval."


def on_file(ctx: ActionContext, name: str, owner_id: int | None) -> Dossier | None:
    """The character whom a sheet of this name updates, or brings back."""
    found = namesakes.namesake(ctx, name, owner_id)
    return found or namesakes.deleted_namesake(ctx, name, owner_id)


def check_may_replace(ctx: ActionContext, dossier: Dossier) -> None:
    if dossier.status == "enlisting":
        raise Refusal(f"{dossier.name} is still in a career, and cannot be imported over.")
    if dossier.status != "deleted":
        editing.check_may_edit(ctx)


def merged(ctx: ActionContext, reading: Reading, existing: Dossier | None) -> Character:
    """An update keeps the credits and wounds, and for a player the edition too."""
    new = reading.character
    if existing is None:
        is_barred = reading.edition_inferred and new.edition not in ctx.settings.editions
        return replace(new, edition=ctx.settings.edition) if is_barred else new
    old = existing.character
    # What a sheet is silent on stays as it was.
    given = {field: value for field, value in asdict(new).items() if value or field == "skills"}
    edition = new.edition if ctx.is_referee and reading.edition_stated else old.edition
    return replace(
        replace(old, **given),
        edition=edition,
        credits=old.credits,
        alive=old.alive and (new.alive or not ctx.is_referee),
        damage=old.damage,
        enhancement=old.enhancement,
    )


def replaceable(character: Character) -> Character:
    """Without what an update keeps."""
    return replace(character, credits=0, damage=(0, 0, 0), enhancement=(0, 0, 0))


def save(
    ctx: ActionContext,
    reading: Reading,
    owner_id: int | None,
    existing: Dossier | None = None,
    how: Literal["created", "imported"] = "imported",
) -> Dossier:
    if existing is None:
        character = merged(ctx, reading, None)
        registry.check_edition(ctx, character.edition)
        dossier = registry.new_dossier(ctx, character, owner_id)
        dossier.undercover, dossier.rank_is_secret = reading.undercover, reading.rank_is_secret
        registry.admit(ctx, dossier)
        careers.add_history(ctx.db, dossier.id, reading.history)
        ctx.record(dossier, Milestone(how, Snapshot.of(dossier.character)))
        return _put_forward(ctx, dossier)

    returning, former = existing.status == "deleted", replace(existing.character)
    if returning:
        editing.remember_name(existing, reading.character.name)
        existing.status, existing.character.name = "player", reading.character.name
        ctx.record(existing, Milestone("returned"))
    changes = editing.rewrite(ctx, existing, merged(ctx, reading, existing))
    if changes or not returning:
        ctx.record(existing, Edit(changes, "brought back" if returning else "imported over"))
    return _put_forward(ctx, existing, former) if returning else existing


def _put_forward(ctx: ActionContext, dossier: Dossier, former: Character | None = None) -> Dossier:
    if not ctx.may_edit:
        dossier.status = "pending"
        matters.raise_matter(ctx, dossier, Application(Snapshot.of(dossier.character), former))
    return dossier


def _put_back(dossier: Dossier, application: Entry) -> None:
    """A sheet that was never approved does not stay on file in place of one that was."""
    if isinstance(application, Application) and (former := application.former):
        now = dossier.character
        dossier.character = replace(former, credits=now.credits, alive=now.alive)


def withdraw_application(ctx: ActionContext, dossier: Dossier) -> None:
    for logged in waiting.of(ctx.db, dossier.id):
        if isinstance(logged.entry, Application):
            waiting.close(ctx.db, [logged])
            _put_back(dossier, logged.entry)


def welcome(ctx: ActionContext, dossier: Dossier, *, returned: bool) -> str:
    """Makes the caller's character their active one, and says how things stand."""
    back = _BACK if returned else None
    if dossier.status == "pending":
        return lines(back, f"Saved. {_WAITS}")
    if dossier.owner_id != ctx.user_id or not dossier.character.alive:
        return lines(back, "Saved.")
    ctx.characters.activate(dossier)
    return lines(back, "Saved, and now your active character. `/rces apply` earns them ratings.")


def create(
    ctx: ActionContext, name: str, upp: str, skills: str, edition: Edition | None, amount: int
) -> Outcome:
    from bot.sheets.fields import read_fields

    reading = read_fields(name, upp, skills, edition or ctx.settings.edition, amount)
    if edition:
        reading.character.edition, reading.edition_stated = edition, True
    registry.check_room(ctx, ctx.user_id)
    existing = on_file(ctx, reading.character.name, ctx.user_id)
    if existing and existing.status != "deleted":
        namesakes.check_name_is_free(ctx, reading.character.name, ctx.user_id)
    dossier = save(ctx, reading, ctx.user_id, existing, "created")
    return say(
        lines(
            dossier_sheet(dossier, ctx.centre.ratings(dossier)),
            reading_notes(reading.corrections, reading.unread),
            welcome(ctx, dossier, returned=existing is not None),
        )
    )


def approve(ctx: ActionContext, control: Approve) -> Outcome:
    logged, dossier = matters.take_up(ctx, control.record_id)
    if not control.approved:
        _put_back(dossier, logged.entry)
    settling.withdraw_dying(ctx.db, dossier)
    dossier.status = "player" if control.approved else "deleted"
    ctx.record(dossier, Milestone("approved" if control.approved else "rejected"))
    advice = ""
    if control.approved and dossier.character.alive and dossier.owner_id:
        if ctx.characters.active(dossier.owner_id):  # whose next roll must not change hands
            advice = " `/character switch` makes them your active character."
        else:
            ctx.characters.activate(dossier)
    verdict = f"{bold(dossier.name)} is {'approved' if control.approved else 'turned down'}."
    ctx.tell_owner(dossier, f"📝 {verdict}{advice}", "/character list")
    return Outcome(Message(verdict, [[OPEN_LOG]]), settles=True)
