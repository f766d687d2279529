"""A character's private sheet, and the lists and pages that hang from it."""

from collections.abc import Mapping, Sequence

from bot.message import Button, Message, Row, route
from bot.render.story import story
from bot.render.text import (
    MESSAGE_LIMIT,
    bold,
    count,
    day,
    dotted,
    letters,
    lines,
    money,
    plain,
    service_name,
    small,
    split,
    tally,
    user,
)
from bot.store.characters import Dossier
from bot.store.ledger import Payment
from rules.career.events import Event
from rules.character import EDITION_NAMES, Character, characteristic_names
from rules.specialties import Level, Specialty

_STATUSES = {
    "enlisting": "in a career",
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


def summary(character: Character) -> str:
    """One plain line, for the referee's log."""
    return dotted(
        character.upp,
        EDITION_NAMES[character.edition],
        levels(character.skills) or "no skills",
        money(character.credits),
    )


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
        "Skills": plain(levels(character.skills)) or "none",
        "Psionics": plain(psionics(character)),
        "Medals": plain(tally(character.medals)),
        "Credits": money(character.credits) + pension,
        "Possessions": plain(tally(character.possessions)),
        "Ratings": letters(ratings) or "none yet",
    }
    return lines(
        f"### {plain(character.name)}",
        plain(_career(character)),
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


def tabs(dossier: Dossier, *, has_story: bool) -> list[Button]:
    pages = {"Life story": "story"} if has_story else {}
    pages |= {"Tests": "history", "Ledger": "ledger"}
    return [Button(label, route(name, dossier.id, 0)) for label, name in pages.items()]


def pager(name: str, dossier: Dossier, page: int, *, more: bool) -> Row:
    back, on = ("◀ Earlier", "Later ▶") if name == "story" else ("◀ Newer", "Older ▶")
    return [
        *([Button(back, route(name, dossier.id, page - 1))] if page else []),
        *([Button(on, route(name, dossier.id, page + 1))] if more else []),
        Button("Sheet", route("sheet", dossier.id)),
    ]


def story_page(dossier: Dossier, history: list[Event], page: int) -> Message:
    pages = split(lines(*story(history)), MESSAGE_LIMIT - 200)
    page = min(page, len(pages) - 1)
    footer = small(f"{plain(dossier.name)} · page {page + 1} of {len(pages)}")
    return Message(
        lines(pages[page], footer), [pager("story", dossier, page, more=page + 1 < len(pages))]
    )


def ledger_page(dossier: Dossier, payments: Sequence[Payment], page: int, *, more: bool) -> Message:
    rows = (
        f"{day(p.at)} **{'+' * (p.amount > 0)}{money(p.amount)}** {plain(p.reason)}"
        for p in payments
    )
    heading = f"### {plain(dossier.name)} has {money(dossier.character.credits)}"
    text = lines(heading, *rows, None if payments else "No credits have moved.")
    return Message(text, [pager("ledger", dossier, page, more=more)])


def listing(dossier: Dossier, *, active: bool) -> str:
    about = dotted(dossier.character.upp, EDITION_NAMES[dossier.character.edition])
    about = _STATUSES["enlisting"] if dossier.status == "enlisting" else about
    alive = None if dossier.character.alive else "dead"
    return dotted(bold(dossier.name), about, alive, "⭐ active" if active else None)


def reading_notes(corrections: Sequence[str], unread: Sequence[str]) -> str:
    return lines(
        f"✏️ **Corrected** {plain('; '.join(corrections))}" if corrections else None,
        f"❓ **Not understood** {plain('; '.join(unread))}" if unread else None,
    )
