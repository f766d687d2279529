"""A player's approach to the referee, and the referee's answer."""

from typing import Literal

from bot import limits
from bot.actions import access, fixing, matters, targets
from bot.actions.fixing import Terms
from bot.actions.targets import Target
from bot.actions.turn import Turn
from bot.message import Message, Outcome
from bot.render import matters as render
from bot.render.text import bold, lines, money, small
from bot.store import inbox, records
from bot.store.records import Approach, Bribe, When
from rules.character import clean_name
from rules.refusal import Refusal
from rules.specialties import Level, specialty_named


def approach(
    turn: Turn,
    specialty: str,
    amount: int,
    level: Level | None,
    when: When,
    skill: str | None,
    pitch: str | None,
    character: str | None,
) -> Outcome:
    dossier = access.find_own(turn, character)
    target = targets.aim(turn, dossier, specialty_named(specialty), level, when)
    targets.check_would_change(turn, target, "pass")
    targets.check_can_pay(dossier, amount)
    waiting = [
        logged.entry
        for logged in inbox.of(turn.db, dossier.id)
        if isinstance(logged.entry, Approach)
    ]
    if any((each.specialty, each.level) == (target.specialty, target.level) for each in waiting):
        raise Refusal(
            f"The referee has yet to answer the offer that {dossier.name} made for {target}."
        )
    if len(waiting) >= limits.OPEN_APPROACHES:
        raise Refusal(f"{dossier.name} has {len(waiting)} offers waiting for the referee already.")

    skill, pitch = clean_name(skill or "Bribery", "skill"), " ".join((pitch or "").split())
    entry = Approach(target.specialty, target.level, when, amount, skill, pitch, target.sitting_id)
    text = lines(
        f"🤫 {bold(dossier.name)} {render.describe(entry)}. Only the referee knows.",
        small(
            "Nothing is paid until the referee takes it up. "
            "The answer comes by DM, and shows in `/rces history`."
        ),
    )
    return Outcome(Message(text), notices=[matters.raise_matter(turn, dossier, entry)])


def _take_up(turn: Turn, key: str) -> tuple[Target, Approach]:
    logged, dossier = matters.waiting(turn, key)
    entry = logged.entry
    assert isinstance(entry, Approach)
    inbox.close(turn.db, [logged.id])
    history = records.in_specialty(turn.db, dossier.id, entry.specialty)
    return Target(dossier, entry.specialty, entry.level, entry.sitting_id, history), entry


def decide(turn: Turn, key: str, answer: Literal["grant", "refuse"]) -> Outcome:
    target, entry = _take_up(turn, key)
    if answer == "grant":
        return fixing.carry_out(turn, target, "pass", Terms(entry.credits, asked=True))
    refused = Bribe(entry.specialty, entry.level, entry.credits, "refused")
    turn.record("bribe", target.dossier, refused)
    reply = render.settled(
        render.done(target.dossier, f"the offer of {money(entry.credits)} is refused")
    )
    return Outcome(reply, letter=fixing.tell_owner(target.dossier, refused), settles=True)


def roll(turn: Turn, key: str, *skill_and_difficulty: str) -> Outcome:
    target, entry = _take_up(turn, key)
    *skill, difficulty = skill_and_difficulty
    terms = Terms(entry.credits, ":".join(skill), difficulty, asked=True)
    return fixing.carry_out(turn, target, "roll", terms)
