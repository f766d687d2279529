"""The referee's hand on the world: time, place and money."""

from typing import Literal

from bot.actions import lookup
from bot.actions.context import ActionContext
from bot.actions.crews.applicants import leave_hall
from bot.render.campaign import entries
from bot.render.message import Outcome, say
from bot.render.text import bold, money, small
from bot.store.entries import ClockMove, Landing, Transfer
from rules.centre import HAS_CENTRE, Starport
from rules.clock import read_date, read_span
from rules.npcs import HALL_SIZES
from rules.refusal import Refusal


def clock(
    ctx: ActionContext,
    date: str | None,
    advance: str | None,
    mode: Literal["real", "manual"] | None,
) -> Outcome:
    ctx.require_referee()
    before = after = ctx.campaign.clock
    if date:
        after = after.set_to(ctx.now, read_date(date))
    if advance:
        after = after.advanced(read_span(advance))
    if mode:
        after = after.in_mode(ctx.now, running=mode == "real")
    now = after.now(ctx.now)
    move = ClockMove(now - before.now(ctx.now), after.date(now), after.running)
    if after != before:
        ctx.update(clock=after)
        ctx.record(None, move)
    return say(f"🕰️ {entries.clock(move)}")


def starport(ctx: ActionContext, port: Starport | None) -> Outcome:
    ctx.require_referee()
    if port and port != ctx.campaign.starport:
        ctx.update(starport=port)
        leave_hall(ctx)
        ctx.record(None, Landing(port))
    port = ctx.campaign.starport
    centre = "It has a testing centre" if port in HAS_CENTRE else "It has no testing centre"
    return say(
        f"The party is at a **class {port}** starport.\n"
        + small(f"{centre}. Applicants in its hiring hall: {HALL_SIZES[port]}.")
    )


def pay(ctx: ActionContext, character: str, amount: int, reason: str) -> Outcome:
    ctx.require_referee()
    dossier = lookup.find(ctx, character)
    if not amount:
        raise Refusal("Give an amount: above 0 to pay the character, below 0 to charge them.")
    ctx.pay(dossier, amount, "From the referee" if amount > 0 else "Charged by the referee")
    ctx.record(dossier, Transfer(amount, reason))
    act = f"{'paid' if amount > 0 else 'charged'} {money(abs(amount))}"
    return say(f"{bold(dossier.name)} is {act}, and has {money(dossier.character.credits)}.")
