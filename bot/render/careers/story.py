"""A career's events, told as a life story with its dice beside it."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, NamedTuple

from bot.render.text import escaped, listed, money, service_name, signed, small
from rules.career import events as ev
from rules.character import CHARACTERISTICS, EXTENDED_HEX


class Line(NamedTuple):
    text: str
    dice: str = ""
    quiet: bool = False  # nothing came of the throw, so prose can leave it out


class Chapter(NamedTuple):
    heading: str
    lines: list[Line]
    major: bool


MEDAL_NAMES = {
    "MCUF": "citation for Meritorious Conduct Under Fire",
    "MCG": "Medal for Conspicuous Gallantry",
    "SEH": "Starburst for Extreme Heroism",
}
_JOINABLE = ("Learnt ", "Improved to ", "Lacked the gift for ", "Drew ", "Received: ")
_YEARS = {"Search": "The search for a centre", "Academy": "The academy"}
_ARMS = {
    "joined": "Joined {}.",
    "cross-trained": "Cross-trained in {}.",
    "transferred": "Moved to {}.",
}
_ROUTES = {
    "enlisted": "Enlisted in {}.",
    "drafted": "Drafted into {}.",
    "accepted": "Took the oath of the order.",
    "seconded": "Lent to {} until the term's end.",
    "stayed": "Left the order to stay in {}.",
    "returned": "Returned to the order.",
    "fell back": "Went back to making a living in {}.",
}
_EXITS = {
    "chose": "Chose to leave, aged {}.",
    "refused": "Was not asked to stay on, and left at {}.",
    "retired": "Retired at {}.",
    "injured": "Invalided out at {}.",
    "killed": "Died in service.",
    "old age": "Died of old age at {}.",
}
# What a throw says when it is made and when it is missed. With nothing to say, its dice go to
# the next line. A leading ~ marks a quiet line.
_THROWS: dict[ev.Purpose, tuple[str, str]] = {
    "enlistment": ("", "Turned down by {}."),
    "centre": ("Found a recruiting centre.", "Searched for a year, and found nothing."),
    "training": ("", "~Did not take to {}."),
    "talent": ("", "Lacked the gift for {}."),
    "experience": ("", "~No progress in {}."),
    "survival": ("Survived.", "Gravely hurt."),
    "decoration": ("", "~No medal."),
    "commission": ("", "~No commission."),
    "promotion": ("", "~Not promoted."),
    "skills": ("", "~Learnt nothing new."),
    "knighthood": ("Was honoured for it.", "No honours followed."),
    "aging": ("~{} held up.", ""),
    "crisis": ("Pulled through a grave illness.", ""),
    "reenlistment": ("~Welcome for another term.", "~Not wanted for another term."),
}


def _in(service: str) -> str:
    return "Other" if service == "other" else f"the {service_name(service)}"


def _change(event: ev.Changed) -> str:
    name = CHARACTERISTICS[event.characteristic]
    verb = "rose to" if event.by > 0 else "fell to" if event.by else "stayed at"
    return f"{name} {verb} {event.to}."


_WORDING: dict[type, Callable[[Any], str]] = {
    ev.Born: lambda e: f"Came of age with the UPP {''.join(EXTENDED_HEX[s] for s in e.scores)}.",
    ev.Joined: lambda e: _ROUTES[e.how].format(_in(e.service)),
    ev.Tested: lambda e: (
        f"Tested at psionic strength {e.strength}"
        + (", and was accepted." if e.accepted else ": too little for the order.")
    ),
    ev.Arm: lambda e: _ARMS[e.how].format(e.arm),
    ev.Skill: lambda e: f"{'Learnt' if e.level == 1 else 'Improved to'} {e.name}-{e.level}.",
    ev.Lowered: lambda e: f"Let {e.name} slip to {e.level}.",
    ev.Talent: lambda e: f"{e.name} awoke." if e.level == 1 else f"{e.name} grew to {e.level}.",
    ev.Changed: _change,
    ev.Promoted: lambda e: f"{'Commissioned as' if e.commissioned else 'Promoted to'} {e.rank}.",
    ev.Risked: lambda e: f"Took a risk of {e.dm}.",
    ev.Wounded: lambda _: "Was wounded.",
    ev.Decorated: lambda e: f"Awarded the {MEDAL_NAMES.get(e.medal, e.medal)}.",
    ev.Instructed: lambda _: "Knew the course already, and taught it.",
    ev.Left: lambda e: _EXITS[e.why].format(e.age),
    ev.Cash: lambda e: f"Drew {money(e.credits)}.",
    ev.Benefit: lambda e: f"Received: {e.item}." if e.item else "One roll brought nothing.",
    ev.Pension: lambda e: f"Earned a pension of {money(e.credits)} a year.",
}


def _throw(event: ev.Throw) -> tuple[str, str]:
    named = event.purpose in ("training", "talent", "experience", "aging")
    dice = f"{event.subject if named else event.purpose} {event.roll}{signed(event.dm)}"
    text = _THROWS[event.purpose][not event.made]
    if event.purpose == "reenlistment" and event.roll == 12 and not event.subject:
        text = "Was ordered to serve another term."
    subject = _in(event.subject) if event.purpose == "enlistment" else event.subject
    return text.format(subject), f"{dice} vs {event.target}+"


def chapters(events: Iterable[ev.Event]) -> list[Chapter]:
    told = [Chapter("", [], major=False)]
    dice: list[str] = []
    for event in events:
        text = ""
        if type(event) is ev.Throw:
            text, thrown = _throw(event)
            dice.append(thrown)
        elif type(event) is ev.Rolled:
            dice.append(f"{event.table} {event.roll}{signed(event.dm)}")
        elif type(event) is ev.Term:
            heading = f"Term {event.number} · {service_name(event.service)} · age {event.age}"
            told.append(Chapter(heading, [], major=True))
        elif type(event) is ev.Year:
            heading = _YEARS.get(event.assignment, event.assignment)
            told.append(Chapter(f"Age {event.age} · {heading}", [], major=False))
            text = "~Posted." if dice else ""
        else:
            if type(event) is ev.Born:
                told.append(Chapter("Age 18", [], major=True))
            elif type(event) is ev.Tested:
                dice.append(f"strength {event.roll}{signed(event.dm)}")
            text = _WORDING[type(event)](event)
        if text:
            told[-1].lines.append(Line(text.removeprefix("~"), ", ".join(dice), text[0] == "~"))
            dice = []
        if type(event) is ev.Left and event.why not in ("killed", "old age"):
            told.append(Chapter("Mustering out", [], major=True))
    if dice:  # a question came between a roll and what it gives
        told[-1].lines.append(Line("", ", ".join(dice), quiet=True))
    for chapter in told[1:-1]:
        if not chapter.major and all(line.quiet for line in chapter.lines):
            chapter.lines.append(Line("A quiet year."))
    return [chapter for chapter in told if chapter.heading or chapter.lines]


def _opening(sentence: str) -> str | None:
    return (
        next(filter(sentence.startswith, _JOINABLE), None)
        if sentence.startswith(_JOINABLE)
        else None
    )


def _prose(sentences: list[str]) -> str:
    """Neighbours that open alike become one: "Learnt Admin-1 and Legal-1." """
    joined: list[str] = []
    for opening, run in groupby(sentences, _opening):
        if opening is None:
            joined += run
        else:
            joined.append(f"{opening}{listed([each[len(opening) : -1] for each in run])}.")
    return " ".join(joined)


def paragraph(chapter: Chapter) -> str:
    parts = []
    if chapter.heading:
        heading = escaped(chapter.heading)
        parts.append(f"### {heading}" if chapter.major else f"**{heading}**")
    if prose := _prose([line.text for line in chapter.lines if not line.quiet]):
        parts.append(escaped(prose))
    if dice := " · ".join([line.dice for line in chapter.lines if line.dice]):
        parts.append(small(escaped(dice)))
    return "\n".join(parts)


def story(events: Iterable[ev.Event]) -> list[str]:
    return [paragraph(chapter) for chapter in chapters(events)]
