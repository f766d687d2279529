"""The hiring hall, from public cards alone. A referee's notes are added as ready text."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.message import Button, Menu, Message, Option, Row, route
from bot.public import Card
from bot.render.public import career_line
from bot.render.text import (
    bold,
    clip,
    count,
    dotted,
    letters,
    lines,
    money,
    paragraphs,
    small,
    span,
)
from rules.crews import asking_wage
from rules.specialties import SPECIALTIES, Specialty

PAGE = 4
EVERYONE = "all"


class View(NamedTuple):
    ship_id: int  # 0 for someone who can only look
    specialty: Specialty | None
    page: int

    def at(self, page: int) -> str:
        return route("hall", self.ship_id, page, self.specialty or EVERYONE)


class Applicant(NamedTuple):
    id: int
    card: Card
    note: str  # for a referee


def hall(
    view: View, shown: Sequence[Applicant], total: int, starport: str, renewal: int
) -> Message:
    entries = [
        lines(
            f"{bold(card.name)} asks {money(asking_wage(card.ratings))} a month",
            letters(card.ratings) or "No ratings",
            small(career_line(card)),
            note,
        )
        for _, card, note in shown
    ]
    pages = max(-(-total // PAGE), 1)
    footer = dotted(
        count(total, "applicant"),
        f"page {view.page + 1} of {pages}" if pages > 1 else None,
        f"new faces in {span(renewal)} of game time",
        None if view.ship_id else "only a captain can hire: `/ship create`",
    )
    sought = view.specialty or EVERYONE
    hires = [
        Button(clip(f"Hire {card.name}", 40), route("hire", view.ship_id, id_, sought), "good")
        for id_, card, _ in (shown if view.ship_id else ())
    ]
    turns = {"◀ Back": view.page - 1, "More ▶": view.page + 1}
    options = [Option("Every specialty", EVERYONE), *(Option(name, name) for name in SPECIALTIES)]
    rows: list[Row] = [
        hires[:2],
        hires[2:],
        [Button(label, view.at(page)) for label, page in turns.items() if 0 <= page < pages],
        Menu(view.specialty or "Look for a specialty…", route("hall", view.ship_id, 0), options),
    ]
    nobody = f"Nobody here is rated in {view.specialty or 'anything'} this week."
    heading = f"### Hiring hall · class {starport} starport"
    return Message(
        lines(heading, paragraphs([*(entries or [nobody]), small(footer)])),
        [row for row in rows if row],
    )
