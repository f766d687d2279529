"""The referee's hand on the world: time, place, ratings, money, membership and minimums."""

from typing import Literal

from bot import limits
from bot.actions import access, registry
from bot.actions.crewing import minimum_named
from bot.actions.turn import Turn
from bot.message import Outcome, say
from bot.render.text import bold, letters, lines, money, small, span
from bot.store.campaign import LIFT_OFF
from rules.centre import HAS_CENTRE, Starport
from rules.character import clean_name
from rules.clock import Clock, read_date, read_span
from rules.crews import read_ratings
from rules.npcs import HALL_SIZES
from rules.refusal import Refusal
from rules.specialties import Level, fold, specialty_named
from rules.standing import Grant


def _time_of(clock: Clock, real: int) -> str:
    date = clock.date(clock.now(real))
    moves = "follows real time" if clock.running else "moves only when you move it"
    return (
        f"It is **{date}**. The clock {moves}." if date else f"No date is set. The clock {moves}."
    )


def clock(
    turn: Turn, date: str | None, advance: str | None, mode: Literal["real", "manual"] | None
) -> Outcome:
    turn.require_referee()
    before = after = turn.campaign.clock
    if date:
        after = after.set_to(turn.now, read_date(date))
    if advance:
        after = after.advanced(read_span(advance))
    if mode:
        after = after.in_mode(turn.now, running=mode == "real")
    passed = after.now(turn.now) - before.now(turn.now)
    text = (f"{span(passed)} went by. " if passed else "") + _time_of(after, turn.now)
    if after != before:
        turn.update(clock=after)
        turn.note("setting", None, f"clock: {text.replace('*', '')}")
    return say(f"🕰️ {text}")


def starport(turn: Turn, port: Starport | None) -> Outcome:
    turn.require_referee()
    if port and port != turn.campaign.starport:
        turn.note("setting", None, f"starport: class {turn.campaign.starport} → {port}")
        turn.update(starport=port)
    port = turn.campaign.starport
    centre = "It has a testing centre" if port in HAS_CENTRE else "It has no testing centre"
    return say(
        f"The party is at a **class {port}** starport.\n"
        + small(f"{centre}. Applicants in its hiring hall: {HALL_SIZES[port]}.")
    )


def rating(
    turn: Turn, character: str, specialty: str, level: Level | None, reason: str | None
) -> Outcome:
    turn.require_referee()
    dossier, chosen = access.find(turn, character), specialty_named(specialty)
    registry.grant(turn, dossier, Grant(chosen, level, reason or ""))
    turn.save(dossier)
    holds = f"**{chosen} {level}**" if level else f"no rating in **{chosen}**"
    return say(f"{bold(dossier.name)} now holds {holds}.\n" + small("Nothing was announced."))


def pay(turn: Turn, character: str, amount: int, reason: str | None) -> Outcome:
    turn.require_referee()
    dossier = access.find(turn, character)
    if not amount:
        raise Refusal("Give an amount: above 0 to pay the character, below 0 to charge them.")
    turn.pay(dossier, amount, "From the referee" if amount > 0 else "Charged by the referee")
    turn.save(dossier)
    act = f"{'paid' if amount > 0 else 'charged'} {money(abs(amount))}"
    turn.note("credits", dossier, act, reason)
    return say(f"{bold(dossier.name)} is {act}, and has {money(dossier.character.credits)}.")


def membership(turn: Turn, character: str, member: bool) -> Outcome:
    turn.require_referee()
    dossier = access.find(turn, character)
    dossier.member = member
    turn.save(dossier)
    standing = f"{'a' if member else 'not a'} member of the RCES or the RC Navy"
    turn.note("edit", dossier, f"marked as {standing}")
    perks = "Members pay no fees, need no recommendation, and are tested anywhere."
    return say(f"{bold(dossier.name)} is {standing}.\n{small(perks)}")


def minimum(turn: Turn, name: str | None, ratings: str | None) -> Outcome:
    turn.require_referee()
    minimums = dict(turn.campaign.minimums)
    if ratings:
        name = minimum_named(turn, name or LIFT_OFF) or clean_name(name or "")
        minimums[name] = needs = {} if fold(ratings) == "none" else read_ratings(ratings)
        if not needs and name != LIFT_OFF:
            del minimums[name]
        if len(minimums) > limits.MINIMUMS:
            raise Refusal(f"A server can have {limits.MINIMUMS} minimums. Set one to “none” first.")
        turn.update(minimums=minimums)
        turn.note(
            "setting", None, f"minimum for {name}: {letters(needs).replace('*', '') or 'none'}"
        )
    rows = (f"{bold(each)}: {letters(needs) or 'none'}" for each, needs in minimums.items())
    advice = "Set one with `ratings: Pilot B, Medical C`, or remove it with `ratings: none`."
    return say(lines("### Minimum ratings", *rows, small(advice)))
