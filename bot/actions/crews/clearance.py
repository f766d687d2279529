"""Judging a crew by its ratings, against lift-off's minimum or a patron's."""

from bot.actions import lookup
from bot.actions.context import ActionContext
from bot.actions.crews.ships import find_ship
from bot.drawing import on_demand
from bot.render.cards import Hand, Roster
from bot.render.crews import public
from bot.render.message import Outcome, say
from bot.render.text import bold, letters, lines, small
from bot.store import crews, limits
from bot.store.campaign import LIFT_OFF
from bot.store.crews import Ship
from bot.store.entries import Minimum
from rules.character import clean_name
from rules.crews import read_ratings
from rules.names import name_key
from rules.refusal import Refusal, quoted
from rules.specialties import fold


def roster_of(ctx: ActionContext, ship: Ship, minimum: str = LIFT_OFF) -> Roster:
    hands = [
        Hand(lookup.card(ctx, ctx.characters[character_id]), tuple(posts or ["No post"]), wage)
        for character_id, wage, posts in crews.hands(ctx.db, ship.id)
    ]
    return Roster(ship.name, tuple(hands), ctx.campaign.minimums[minimum])


def roster(ctx: ActionContext, ship_name: str | None) -> Outcome:
    crew = roster_of(ctx, find_ship(ctx, ship_name))
    return Outcome(public=public.roster(crew, on_demand.roster))


def _minimum_named(ctx: ActionContext, typed: str) -> str | None:
    def key(name: str) -> str:
        return fold(name_key(name)) or name

    return next((name for name in ctx.campaign.minimums if key(name) == key(typed)), None)


def clearance(ctx: ActionContext, ship_name: str | None, minimum: str | None) -> Outcome:
    name = _minimum_named(ctx, minimum or LIFT_OFF)
    if name is None:
        known = ", ".join(ctx.campaign.minimums)
        raise Refusal(
            f"No minimum is called {quoted(minimum or '')}. The referee has set: {known}."
        )
    crew = roster_of(ctx, find_ship(ctx, ship_name), name)
    return Outcome(public=public.clearance(crew, None if name == LIFT_OFF else name))


def set_minimum(ctx: ActionContext, name: str | None, ratings: str | None) -> Outcome:
    ctx.require_referee()
    minimums = dict(ctx.campaign.minimums)
    if ratings and ratings.strip():
        name = _minimum_named(ctx, name or LIFT_OFF) or clean_name(name or "")
        minimums[name] = needs = {} if fold(ratings) == "none" else read_ratings(ratings)
        if not needs and name != LIFT_OFF:
            del minimums[name]
        if len(minimums) > limits.MINIMUMS:
            raise Refusal(
                f"A campaign can have {limits.MINIMUMS} minimums. Set one to “none” first."
            )
        ctx.update(minimums=minimums)
        ctx.record(None, Minimum(name, needs))
    rows = (f"{bold(each)}: {letters(needs) or 'none'}" for each, needs in minimums.items())
    advice = "Set one with `ratings: Pilot B, Medical C`, or remove it with `ratings: none`."
    return say(lines("### Minimum ratings", *rows, small(advice)))


def suggest_minimums(ctx: ActionContext, typed: str) -> list[str]:
    return [name for name in ctx.campaign.minimums if name_key(typed) in name_key(name)]
