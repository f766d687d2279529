"""The one private message on which a career is played."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from bot.render.careers.story import story
from bot.render.characters.sheet import levels, psionics
from bot.render.controls import MOST_OPTIONS, Button, Control, Menu, Option, Row
from bot.render.message import Message
from bot.render.navigation import ShowStory, pager
from bot.render.text import (
    MESSAGE_LIMIT,
    bold,
    clip,
    dotted,
    escaped,
    fitting,
    length,
    lines,
    money,
    percent,
    service_name,
    small,
    split,
)
from rules.career.engine import Question
from rules.career.events import Event
from rules.career.life import NO, TURNING_POINTS, YES, Life, Topic
from rules.career.mustering import MAX_CASH_ROLLS
from rules.career.passage import DEATH, FIRST_AGING, INJURY
from rules.career.secondment import TAKE_THE_DRAFT
from rules.tables.book1 import CASCADES

Reach = Literal["term", "career"]


class CareerControl(Control, frozen=True):
    character_id: int


class Choose(CareerControl, frozen=True):
    answer: str


class AutoPlay(CareerControl, frozen=True):
    reach: Reach


class Abandon(CareerControl, frozen=True):
    sure: bool = False


class Resume(CareerControl, frozen=True):
    pass


_MOST_BUTTONS = 8
_PROMPTS: dict[Topic, str] = {
    "search": "Search for another year?",
    "talent": "Which talent will you try for? Each throw is harder than the last.",
    "academy": "No arm will take you yet. Stay at the academy for another year?",
    "arm": "Which arm will you join?",
    "general": "A new year. Use your wits (+1) to seek a special assignment?",
    "risk": "How much will you risk for a medal?",
    "promotion": "Your arm limits promotion throws each term. Throw now?",
    "table": "What will you study?",
    "cascade": "Which weapon will you train with?",
    "cross-training": "Which arm will you train with?",
    "secondment": "Which service will you ask for?",
    "stay": "They would like to keep you. Leave the order for good?",
    "fate": "This may be the end. Muster out injured, or die here?",
    "injury": "Where does the injury leave its mark?",
    "reenlist": "Serve another term?",
    "transfer": "Which arm will you serve in this term?",
    "muster": "Which table will you roll on?",
    "weapon": "You are given a weapon. Which?",
    "employer": "Where will you apply? If they refuse you, the draft decides.",
    "field": "Which skill will you take?",
    "missions": "A new year. Use your rank (+2) to get out on a mission?",
    "bureaucracy": "The Bureaucracy offers you a desk, and a rank. Leave the Field?",
    "posting": "As an aide, you may name next year's posting. Which?",
    "limit": "Skill levels cannot total more than Int + Edu. Which will you lower?",
}
_LABELS: dict[tuple[Topic, str], str] = {
    ("search", YES): "Search again",
    ("search", NO): "Serve in Other",
    ("academy", YES): "Stay on",
    ("academy", NO): "Serve in Other",
    ("general", NO): "Take what comes",
    ("general", YES): "Seek special duty",
    ("missions", NO): "Take what comes",
    ("missions", YES): "Seek a mission",
    ("bureaucracy", NO): "Stay in the Field",
    ("bureaucracy", YES): "Take the desk",
    ("promotion", YES): "Throw now",
    ("promotion", NO): "Wait",
    ("secondment", TAKE_THE_DRAFT): "Take the draft",
    ("stay", YES): "Stay with them",
    ("stay", NO): "Return to the order",
    ("fate", INJURY): "Muster out injured",
    ("fate", DEATH): "Die",
    ("reenlist", YES): "Reenlist",
    ("reenlist", NO): "Muster out",
    ("risk", "0"): "No risk",
}
# What each of an option's chances is the chance of.
_CHANCES: dict[Topic, tuple[str, ...]] = {
    "search": ("to find a centre", "to be accepted"),
    "talent": ("to succeed",),
    "academy": ("for the likeliest arm",),
    "general": ("for a special assignment",),
    "missions": ("for a mission",),
    "employer": ("to get in",),
    "risk": ("to survive", "for a medal"),
    "promotion": ("to be promoted",),
    "secondment": ("to get in", "to survive"),
    "stay": ("to survive a term",),
    "reenlist": ("or so to survive it",),
}
_NUMBERS: dict[Topic, Callable[..., str]] = {
    "injury": "from {} to {}".format,
    "limit": lambda level: f"from {level} to {level - 1}",
}


def _label(topic: Topic, answer: str) -> str:
    usual = f"Risk {answer}" if topic == "risk" else service_name(answer)
    return _LABELS.get((topic, answer), usual)


def _note(life: Life, topic: Topic, answer: str, hint: Sequence[Any]) -> str:
    if topic in _CHANCES:
        return ", ".join(
            [f"{percent(p)} {of}" for p, of in zip(hint, _CHANCES[topic], strict=False)]
        )
    if topic == "arm" and isinstance(hint[0], float):
        return f"{percent(hint[0])} to qualify next year"
    if topic in _NUMBERS:
        return _NUMBERS[topic](*hint)
    if not hint:
        level = life.character.skills.get(answer)
        return "" if level is None else f"you have level {level}"
    return ", ".join([money(row) if isinstance(row, int) else row for row in hint])


def _aside(life: Life, topic: Topic) -> str:
    career = life.career
    if topic == "reenlist" and career.age + 4 >= FIRST_AGING:
        return "Age will begin to tell: each term now ends with aging throws."
    if topic == "muster":
        rolls = career.muster_rolls + (career.order.muster_rolls if career.order else 0)
        left = f"Rolls left: {rolls}. " if career.stage == "mustering out" else ""
        return f"{left}Cash rolls used: {career.cash_rolls} of {MAX_CASH_ROLLS}."
    return f"Levels still to give up: {life.excess_levels()}." if topic == "limit" else ""


def _asking(life: Life, question: Question, character_id: int) -> tuple[list[str], list[Row]]:
    topic = question.topic
    options = [
        Option[Control](
            _label(topic, answer), Choose(character_id, answer), _note(life, topic, answer, hint)
        )
        for answer, hint in question.choices.items()
    ]
    # A long list goes in a menu. Taking no risk is the usual answer, and stays one tap away.
    split = 1 if topic == "risk" else len(options) * (len(options) <= _MOST_BUTTONS)
    buttons = [Button(o.label, o.value, "primary") for o in options[:split]]
    rows: list[Row] = [buttons[at : at + 4] for at in range(0, len(buttons), 4)]
    placeholder = "Take a risk…" if topic == "risk" else "Choose…"
    rows += [
        Menu(placeholder, options[at : at + MOST_OPTIONS])
        for at in range(split, min(len(options), 4 * MOST_OPTIONS), MOST_OPTIONS)
    ]
    notes = [f"- {bold(o.label)}: {escaped(clip(o.note, 110))}" for o in options[:split] if o.note]
    driving = question.choices is CASCADES["Vehicle"]
    prompt = "Which vehicle will you learn to handle?" if driving else _PROMPTS[topic]
    return [f"### {prompt}", *notes, small(_aside(life, topic))], rows


def _status(life: Life) -> str:
    character = life.character
    who = dotted(f"age {life.career.age}", character.rank, character.arm)
    knows = dotted(levels(character.skills), psionics(character) and f"psi {psionics(character)}")
    return lines(
        f"{bold(character.name)} · `{character.upp}` · {escaped(who)}",
        small(escaped(clip(knows, 400))),
    )


def screen(
    life: Life, question: Question, told: list[Event], character_id: int, remark: str = ""
) -> Message:
    asking, rows = _asking(life, question, character_id)
    mid_term = question.topic not in TURNING_POINTS and life.career.stage != "mustering out"
    rows.append(
        [
            *([Button("Auto: this term", AutoPlay(character_id, "term"))] if mid_term else []),
            Button("Auto: the rest", AutoPlay(character_id, "career")),
            Button("Abandon", Abandon(character_id), "danger"),
        ]
    )
    top, bottom = lines(small(remark), _status(life)), lines(*asking)
    room = MESSAGE_LIMIT - length(top) - length(bottom) - 2
    latest = fitting(reversed(story(told)), room)[::-1]
    return Message(lines(top, clip(lines(*latest), max(room, 1)), bottom), rows)


def ending(sheet: str, told: list[Event], tabs: Row, *, alive: bool) -> Message:
    advice = (
        "Next: `/rces apply` earns ratings. The full story is in your DMs, and under Life story."
        if alive
        else "That is the end of their story. `/enlist` begins another."
    )
    room = MESSAGE_LIMIT - length(sheet) - length(advice) - 6
    latest = lines(*fitting(reversed(story(told)[-2:]), room)[::-1])
    return Message(lines(latest if length(latest) <= room else "", sheet, small(advice)), [tabs])


def abandoning(name: str, character_id: int) -> Message:
    answers = [
        Button("Abandon for good", Abandon(character_id, sure=True), "danger"),
        Button("Keep playing", Resume(character_id)),
    ]
    return Message(
        f"Abandon the career of {bold(name)}? The referee's log will show it.", [answers]
    )


def story_page(name: str, history: list[Event], asked: ShowStory) -> Message:
    pages = split(lines(*story(history)), MESSAGE_LIMIT - 200)
    page = min(asked.page, len(pages) - 1)
    footer = small(f"{escaped(name)} · page {page + 1} of {len(pages)}")
    turns = pager(ShowStory(asked.character_id, page), more=page + 1 < len(pages))
    return Message(lines(pages[page], footer), [turns])
