"""Changing a character in play. Every change is logged for the referee."""

import re
from collections.abc import Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.actions import access, matters, registry
from bot.actions.characters import sheet_of
from bot.actions.turn import Turn
from bot.message import Notice, Outcome
from bot.render.changes import differences
from bot.render.sheet import reading_notes
from bot.render.text import plain
from bot.store import characters
from bot.store.characters import Dossier, name_key
from bot.store.records import Flag
from rules.character import MAX_SKILLS, MAX_TALENTS, Character, Edition, clean_name
from rules.refusal import Refusal, quoted
from rules.skills import same_skill, specialty_levels

_CREDITS = re.compile(
    r"([+\-−=]?) *(?:cr\.? *)?(\d{1,3}(?:[,. ]\d{3})+|\d{1,15}) *(?:cr|credits?)?"
)


class Edits(Struct, frozen=True):
    name: str | None = None
    skills: str | None = None
    upp: str | None = None
    talents: str | None = None
    psi: int | None = None
    credits: str | None = None
    age: int | None = None
    undercover: bool | None = None
    edition: Edition | None = None
    alive: bool | None = None
    owner_id: int | None = None


def check_may_edit(turn: Turn) -> None:
    if turn.settings.editing == "referee" and not turn.is_referee:
        raise Refusal("The referee has reserved editing characters to themselves. Ask them.")


def _with_levels(
    held: dict[str, int], changes: Mapping[str, int | None], edition: Edition, most: int
) -> dict[str, int]:
    """A change under another edition's name reaches the skill that is held."""
    levels = dict(held)
    for typed, level in changes.items():
        same = (name for name in levels if same_skill(edition, typed, name))
        name = typed if typed in levels else next(same, typed)
        if level is not None:
            levels[name] = level
        elif levels.pop(name, None) is None:
            raise Refusal(f"There is no {quoted(typed)} on the sheet to remove.")
    if len(levels) > most:
        raise Refusal(f"A character can have {most} of those at most.")
    return levels


def _change_in_credits(typed: str, balance: int) -> int:
    found = _CREDITS.fullmatch(typed.strip().lower())
    if not found:
        raise Refusal(
            f"{quoted(typed)} is not a sum. "
            "Write +500 or -500 for a change, or 500 for a new balance."
        )
    amount = int(re.sub(r"\D", "", found[2]))
    return amount - balance if found[1] in ("", "=") else amount if found[1] == "+" else -amount


def _edited(before: Character, edits: Edits) -> tuple[Character, list[str]]:
    from bot.sheets.fields import read_scores, read_skill_changes, read_talent_changes

    given = {"edition": edits.edition, "age": edits.age, "alive": edits.alive}
    given |= {"psionic_strength": edits.psi}
    after = replace(before, **{key: value for key, value in given.items() if value is not None})
    corrections: list[str] = []
    if edits.name is not None:
        after.name = clean_name(edits.name)
    if edits.upp:
        after.scores = read_scores(edits.upp, list(before.scores))
    if edits.skills:
        changes, corrections = read_skill_changes(edits.skills, after.edition)
        after.skills = _with_levels(before.skills, changes, after.edition, MAX_SKILLS)
    if edits.talents:
        changes = read_talent_changes(edits.talents)
        after.talents = _with_levels(before.talents, changes, after.edition, MAX_TALENTS)
    return after, corrections


def rewrite(turn: Turn, dossier: Dossier, after: Character) -> tuple[list[str], list[Notice]]:
    """Returns what changed, and any prompt to lift a bar. The caller logs and saves."""
    before = dossier.character
    if after.alive and (name_key(after.name) != name_key(before.name) or not before.alive):
        registry.check_name_is_free(turn, after.name, dossier.owner_id)
    if after.edition != before.edition:
        registry.check_edition(turn, after.edition)
    dossier.character = after
    old, new = (specialty_levels(each.edition, each.skills) for each in (before, after))
    prompts = [
        matters.raise_matter(turn, dossier, Flag(specialty, "skill rose"))
        for specialty in dossier.bars
        if new.get(specialty, -1) > old.get(specialty, -1)
    ]
    return differences(before, after), prompts


def _hand_over(turn: Turn, dossier: Dossier, owner_id: int) -> None:
    registry.check_room(turn, owner_id)
    registry.check_name_is_free(turn, dossier.name, owner_id)
    characters.deactivate(turn.db, dossier)
    if not characters.count(turn.db, owner_id):
        characters.activate(turn.db, replace(dossier, owner_id=owner_id))
    dossier.owner_id, dossier.status = owner_id, "player"
    dossier.employer_id, dossier.wage, dossier.planted = None, 0, False


def edit(turn: Turn, character: str | None, edits: Edits, reason: str | None) -> Outcome:
    dossier = access.find_own(turn, character)
    check_may_edit(turn)
    if (edits.edition, edits.alive, edits.owner_id) != (None, None, None) and not turn.is_referee:
        raise Refusal("Only a referee can change a character's edition, life or player.")
    if all(value is None for value in msgspec.structs.astuple(edits)):
        raise Refusal("Fill in what to change, such as skills: Pilot-3, or credits: +500.")

    after, corrections = _edited(dossier.character, edits)
    changed, prompts = rewrite(turn, dossier, after)
    if edits.credits and (amount := _change_in_credits(edits.credits, after.credits)):
        before = replace(after)
        turn.pay(dossier, amount, "Sheet edited")
        changed += differences(before, after)
    if edits.undercover not in (None, dossier.undercover):
        dossier.undercover = not dossier.undercover
        changed.append("now undercover" if dossier.undercover else "no longer undercover")
    if edits.owner_id is not None and edits.owner_id != dossier.owner_id:
        _hand_over(turn, dossier, edits.owner_id)
        changed.append("handed to another player")
    if not changed:
        raise Refusal(f"The sheet of {dossier.name} says that already.")

    turn.save(dossier)
    turn.note("edit", dossier, "; ".join(changed), reason)
    remarks = f"✏️ **Changed** {plain('; '.join(changed))}", reading_notes(corrections, ())
    return replace(sheet_of(turn, dossier, *remarks), notices=prompts)
