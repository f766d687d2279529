"""Approaches, flags and fixes, as the referee sees them."""

from collections.abc import Sequence

from bot.message import Button, Menu, Message, Option, Row, route
from bot.render.text import bold, day, dotted, lines, money, plain, small, user
from bot.store.characters import Dossier
from bot.store.records import Approach, Flag, Logged
from rules.skills import skill_level
from rules.specialties import SPECIALTIES, Specialty

FIXING_SKILLS = ("Bribery", "Admin", "Legal", "Computer", "Persuasion", "Forgery")
OPEN_LOG = Button("Open the log", route("log", 0, 0, "all"))


def describe(entry: Approach | Flag) -> str:
    """Plain text, to follow a character's name."""
    if isinstance(entry, Approach):
        test = f"their {entry.when} {entry.specialty} {entry.level} test"
        return f"offers {money(entry.credits)} to fix {test}"
    if entry.cause == "skill rose":
        return f"has improved in {entry.specialty} since being barred"
    act = f"a {entry.specialty} test" if entry.cause == "test" else f"fixing {entry.specialty}"
    return f"failed catastrophically at {act}" + (", and is barred" if entry.barred else "")


def _approach(logged: Logged, entry: Approach, dossier: Dossier, rungs: Sequence[str]) -> Message:
    character = dossier.character

    def ability(skill: str) -> str:
        level = skill_level(character.edition, character.skills, skill)
        return f"{skill} (unskilled)" if level is None else f"{skill}-{level}"

    skills = dict.fromkeys((entry.skill, *FIXING_SKILLS))
    rows: list[Row] = [
        [
            Button("Grant", route("approach", logged.key, "grant"), "good"),
            Button("Refuse", route("approach", logged.key, "refuse"), "danger"),
        ],
        Menu(
            f"Or roll {ability(entry.skill)} at…",
            route("approach-roll", logged.key, entry.skill),
            [Option(rung, rung) for rung in rungs],
        ),
        Menu(
            "Roll another skill…",
            route("matter", logged.key),
            [Option(ability(skill), skill) for skill in skills],
        ),
    ]
    text = lines(
        f"🤫 {bold(dossier.name)} {describe(entry)}.",
        entry.pitch and f"> {plain(entry.pitch)}",
        small(dotted(user(logged.actor_id), day(logged.at), f"has {money(character.credits)}")),
    )
    return Message(text, rows)


def matter(logged: Logged, dossier: Dossier, rungs: Sequence[str]) -> Message:
    entry = logged.entry
    if isinstance(entry, Approach):
        return _approach(logged, entry, dossier, rungs)
    assert isinstance(entry, Flag)
    if entry.specialty in dossier.bars:
        first, second = Button("Lift the bar", route("flag", logged.key, "lift"), "good"), "Keep it"
    else:
        first, second = Button("Bar them", route("flag", logged.key, "bar"), "danger"), "Let it go"
    return Message(
        lines(f"🚩 {bold(dossier.name)} {describe(entry)}.", small(day(logged.at))),
        [[first, Button(second, route("flag", logged.key, "dismiss"))]],
    )


def done(dossier: Dossier, act: str) -> str:
    return f"{bold(dossier.name)}: {plain(act)}."


def settled(text: str) -> Message:
    return Message(text, [[OPEN_LOG]])


def fixed(
    text: str, tells: Sequence[str], notice: tuple[Dossier, Specialty, int] | None
) -> Message:
    """`notice` is who and what a registry notice would be about, and its one-use token."""
    warnings = [f"- {tell}" for tell in tells]
    buttons = [OPEN_LOG]
    if notice:
        dossier, specialty, token = notice
        address = route("registry", dossier.id, SPECIALTIES.index(specialty), token)
        buttons.insert(0, Button("Post a registry notice", address, "primary"))
    heading = "**What could give it away**" if warnings else None
    return Message(lines(text, heading, *warnings), [buttons])
