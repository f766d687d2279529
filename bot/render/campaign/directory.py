"""A server's campaigns."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render.controls import MOST_OPTIONS, Control, Menu, Option, confirm_or_cancel
from bot.render.message import Message
from bot.render.text import bold, lines, paragraphs, small
from bot.store.folder import FIRST
from bot.store.limits import KEEP_DAYS, KEEP_SECONDS


class EndCampaign(Control, frozen=True):
    pass


class FetchEnded(Control, frozen=True):
    number: int


class Listed(NamedTuple):
    number: int
    name: str
    referee: str  # ready to show
    places: Sequence[int]


def channel(place: int) -> str:
    return f"<#{place}>"


def _entry(each: Listed, here: int) -> str:
    places = [*map(channel, each.places), *["every channel not bound"] * (each.number == FIRST)]
    return lines(
        f"{bold(each.name)}{' ⭐ here' if each.number == here else ''}",
        f"Referee: {each.referee}",
        f"Played in: {', '.join(places) or 'no channel. `/campaign bind` gives it one'}",
    )


def campaigns(running: Sequence[Listed], here: int, ended: dict[int, tuple[str, int]]) -> Message:
    latest = sorted(ended.items(), key=lambda each: -each[1][1])[:MOST_OPTIONS]
    kept = (
        small(f"{bold(name)} has ended, and is kept until <t:{at + KEEP_SECONDS}:d>.")
        for _, (name, at) in latest
    )
    options = [Option[Control](name, FetchEnded(number)) for number, (name, _) in latest]
    text = lines("### Campaigns", paragraphs(_entry(each, here) for each in running), *kept)
    return Message(
        text, [Menu("Its referee: get an ended one's backup…", options)] if ended else []
    )


def ending(name: str, *, first: bool) -> Message:
    then = "Its channels go back to the server's first campaign."
    if first:
        then = "Its channels get a blank campaign in its place, with the same referee."
    advice = f"{then} You get a backup, and the data is kept for {KEEP_DAYS} days."
    return Message(
        f"End {bold(name)}?\n{small(advice)}", [confirm_or_cancel("End it", EndCampaign())]
    )
