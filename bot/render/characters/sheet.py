"""A character's private sheet, and the lists and pages that hang from it."""

from collections.abc import Mapping, Sequence

from bot.render.message import Message
from bot.render.navigation import ShowLedger, pager
from bot.render.text import (
    bold,
    count,
    day,
    dotted,
    escaped,
    letters,
    lines,
    money,
    service_name,
    small,
    tally,
    user,
)
from bot.store.dossier import Dossier
from bot.store.ledger import Payment
from rules.character import EDITION_NAMES, Character, characteristic_names
from rules.specialties import Level, Specialty

_STATUSES = {
    "enlisting": "in a career",
    "pending": "waiting for the referee's approval",
    "npc": "NPC, known only to the referee",
    "applicant": "NPC, in the hiring hall",
    "hired": "NPC, aboard a ship",
}


def levels(named: Mapping[str, int]) -> str:
    return ", ".join([f"{name}-{level}" for name, level in sorted(named.items())])


def scores(character: Character) -> str:
    names = characteristic_names(character.edition)
    return " · ".join([f"{n} {score}" for n, score in zip(names, character.scores, strict=True)])


def psionics(character: Character) -> str:
    strength = character.psionic_strength
    return dotted(None if strength is None else f"strength {strength}", levels(character.talents))


def _career(character: Character) -> str:
    return dotted(
        character.rank,
        character.service and service_name(character.service),
        character.arm,
        count(character.terms, "term") if character.terms else None,
        None if character.age is None else f"age {character.age}",
        character.noble_title,
        None if character.alive else "dead",
    )


def sheet(character: Character, ratings: Mapping[Specialty, Level], *notes: str | None) -> str:
    pension = f", and a pension of {money(character.pension)} a year" if character.pension else ""
    rows = {
        "Skills": escaped(levels(character.skills)) or "none",
        "Psionics": escaped(psionics(character)),
        "Medals": escaped(tally(character.medals)),
        "Credits": money(character.credits) + pension,
        "Possessions": escaped(tally(character.possessions)),
        "Ratings": letters(ratings) or "none yet",
    }
    return lines(
        f"### {escaped(character.name)}",
        escaped(_career(character)),
        f"`{character.upp}` {scores(character)}",
        *(f"**{label}** {value}" for label, value in rows.items() if value),
        small(dotted(EDITION_NAMES[character.edition], *notes)),
    )


def dossier_sheet(dossier: Dossier, ratings: Mapping[Specialty, Level]) -> str:
    return sheet(
        dossier.character,
        ratings,
        _STATUSES.get(dossier.status) or user(dossier.owner_id),
        "undercover" if dossier.undercover else None,
        "RCES or RC Navy member" if dossier.member else None,
        f"barred from {', '.join(dossier.bars)} tests" if dossier.bars else None,
    )


def ledger_page(
    dossier: Dossier, payments: Sequence[Payment], here: ShowLedger, *, more: bool
) -> Message:
    rows = (
        f"{day(p.at)} **{'+' * (p.amount > 0)}{money(p.amount)}** "
        + escaped(dotted(p.reason, p.other_name))
        for p in payments
    )
    heading = f"### {escaped(dossier.name)} has {money(dossier.character.credits)}"
    text = lines(heading, *rows, None if payments else "No credits have moved.")
    return Message(text, [pager(here, more=more)])


def listing(dossier: Dossier, *, active: bool) -> str:
    about = dotted(dossier.character.upp, EDITION_NAMES[dossier.character.edition])
    about = _STATUSES[dossier.status] if dossier.status in ("enlisting", "pending") else about
    alive = None if dossier.character.alive else "dead"
    return dotted(bold(dossier.name), about, alive, "⭐ active" if active else None)


def reading_notes(corrections: Sequence[str], unread: Sequence[str]) -> str:
    return lines(
        f"✏️ **Corrected** {escaped('; '.join(corrections))}" if corrections else None,
        f"❓ **Not understood** {escaped('; '.join(unread))}" if unread else None,
    )
