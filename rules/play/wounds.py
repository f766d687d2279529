"""Damage to Str, Dex and End, and its healing. The full scores never change here."""

from typing import Literal

from rules.character import DEX, END, PHYSICAL, STR, Character
from rules.clock import DAY
from rules.play.condition import Condition, with_one
from rules.refusal import Refusal

State = Literal["unhurt", "wounded", "unconscious", "dead"]


def lost(character: Character, index: int) -> int:
    """No more than the full score, which may have fallen since the wound."""
    return min(character.damage[index], character.scores[index])


def total_lost(character: Character) -> int:
    return sum(lost(character, index) for index in PHYSICAL)


def state(character: Character) -> State:
    """The one word that the table may know."""
    if not character.alive:
        return "dead"
    wounded = [index for index in PHYSICAL if lost(character, index)]
    end_counts = character.edition not in ("mongoose", "cepheus")
    if any(not character.current(i) and (end_counts or i != END) for i in wounded):
        return "unconscious"
    return "wounded" if wounded else "unhurt"


def is_dying(character: Character) -> bool:
    """All three are at 0. It is for the referee to say that the character is dead."""
    return state(character) == "unconscious" and not any(map(character.current, PHYSICAL))


def require_conscious(character: Character, to: str) -> None:
    if (now := state(character)) in ("unconscious", "dead"):
        raise Refusal(f"{character.name} is {now}, and cannot {to}.")


def hurt(
    character: Character, condition: Condition, amount: int, now: int, first: int | None = None
) -> None:
    """To `first` if given, then End, then the higher of Str and Dex, then the other."""
    usual = (END, *sorted((STR, DEX), key=character.current, reverse=True))
    marks = condition.healing_from or (now, now, now)
    for index in dict.fromkeys(usual if first is None else (first, *usual)):
        enhanced, before = character.enhancement[index], lost(character, index)
        absorbed = min(amount, enhanced)
        taken = min(amount - absorbed, character.scores[index] - before)
        amount -= absorbed + taken
        character.enhancement = with_one(character.enhancement, index, enhanced - absorbed)
        character.damage = with_one(character.damage, index, before + taken)
        if taken and not before:
            marks = with_one(marks, index, now)
    condition.healing_from = marks if any(character.damage) else None


def heal(character: Character, condition: Condition, amount: int | None = None) -> int:
    """Each point goes to the lowest wounded score, which wakes soonest. Returns how many did."""
    wounds = total_lost(character)
    healed = wounds if amount is None else min(amount, wounds)
    for _ in range(healed):
        index = min((i for i in PHYSICAL if lost(character, i)), key=character.current)
        character.damage = with_one(character.damage, index, lost(character, index) - 1)
    if healed == wounds:
        character.damage, condition.healing_from = (0, 0, 0), None
    return healed


def heal_with_time(character: Character, condition: Condition, now: int, a_day: int) -> int | None:
    """Up to `now`. Returns when the last wound closed, if it has."""
    if not any(character.damage):
        condition.healing_from = None
        return None
    marks = condition.healing_from or (now, now, now)  # a sheet may arrive wounded
    wounded = [index for index in PHYSICAL if character.damage[index]]
    for index in wounded:
        wound, days = lost(character, index), max(now - marks[index], 0) // DAY
        if a_day:
            days = min(days, -(-wound // a_day))
        character.damage = with_one(character.damage, index, max(wound - days * a_day, 0))
        marks = with_one(marks, index, marks[index] + days * DAY)
    if any(character.damage):
        condition.healing_from = marks
        return None
    condition.healing_from = None
    return max(marks[index] for index in wounded)
