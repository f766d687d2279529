"""A character's own record of tests, checks and bribes."""

from collections.abc import Mapping, Sequence

from bot.render import rolls
from bot.render.fixes import bribes
from bot.render.message import Message
from bot.render.navigation import ShowHistory, pager
from bot.render.text import day, escaped, lines, money, paragraphs, small
from bot.store.entries import Approach, Bribe, Check
from bot.store.records import Logged
from rules.standing import Ruling


def _entry(logged: Logged, current: Mapping[int, Ruling]) -> str:
    entry, when = logged.entry, day(logged.at)
    if isinstance(entry, Check):
        return lines(f"**Check** {rolls.attempt(entry.attempt)}", small(when))
    if isinstance(entry, Bribe):
        return lines(bribes.answer(entry), small(when))
    if isinstance(entry, Approach):
        offer = f"Offered {money(entry.credits)} for **{entry.specialty} {entry.level}**."
        return lines(offer, small(when))
    return rolls.ruling(current[logged.id], when)


def history(
    name: str,
    found: Sequence[Logged],
    current: Mapping[int, Ruling],
    here: ShowHistory,
    *,
    more: bool,
) -> Message:
    entries = paragraphs(_entry(logged, current) for logged in found)
    empty = "No tests yet. `/rces apply` shows which are open."
    text = lines(f"### The record of {escaped(name)}", entries or empty)
    return Message(text, [pager(here, more=more)])
