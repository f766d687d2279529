"""Bringing a character up to the present, with one result however the time was divided.

Healing, courses and talents run on game time. Age and pensions run on driven time: only what the
referee has let pass.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rules.character import MAX_AGE, MAX_LEVEL, Character
from rules.clock import DAY, YEAR
from rules.downtime import aging, training
from rules.downtime.state import (
    Birthday,
    Happening,
    Healed,
    Pension,
    TalentRose,
    Timeline,
    Traveller,
)
from rules.play import wounds
from rules.play.psionics import Psion, uses_cepheus

if TYPE_CHECKING:
    from rules.tables.schema import Tables


class Present(NamedTuple):
    now: int  # game time
    driven: int

    def when(self, driven: int) -> int:
        """The game time of a moment in the referee's latest move."""
        return self.now - (self.driven - driven)


def begin(seed: bytes, present: Present) -> Timeline:
    """Nothing is owed or earned for the time before this."""
    return Timeline(seed, month_from=present.now, year_from=present.driven)


def stand_still(timeline: Timeline, present: Present) -> None:
    """For one who is out of play: the time that went by counts for nothing."""
    timeline.month_from, timeline.year_from = present
    timeline.course = None


def _experience(
    character: Character, timeline: Timeline, now: int, tables: "Tables"
) -> Iterator[TalentRose]:
    month, talents = tables.time.month_days * DAY, character.talents
    first, start = timeline.months, timeline.month_from
    months = max(now - start, 0) // month
    timeline.months, timeline.month_from = first + months, start + months * month
    if uses_cepheus(character.edition):
        return
    ceiling, rules = min(character.psionic_strength or 0, MAX_LEVEL), tables.talents.throws
    for number in range(months):
        growing = [name for name in rules if talents.get(name, ceiling) < ceiling]
        if not growing:
            return
        dice = timeline.dice("month", first + number)
        throws = {name: dice.two_d6() for name in rules}  # all, so that none moves another's dice
        for name in growing:
            if throws[name] >= rules[name].improve:
                talents[name] += 1
                yield TalentRose(start + (number + 1) * month, name, talents[name])


def _years(traveller: Traveller, timeline: Timeline, present: Present) -> Iterator[Happening]:
    character = traveller.character
    while timeline.year_from + YEAR <= present.driven:
        timeline.year_from += YEAR
        at = present.when(timeline.year_from)
        if character.age is not None and character.age < MAX_AGE:
            character.age += 1
            due = traveller.rolled_here and aging.throws_fall_due(character.age)
            if due:
                timeline.aging_due.append(character.age)
            yield Birthday(at, character.age, due)
        if character.pension:
            yield Pension(at, character.pension)


def settle(
    traveller: Traveller, timeline: Timeline, present: Present, tables: "Tables"
) -> list[Happening]:
    """Oldest first. The traveller is left untouched until something falls due."""
    character, condition, now = traveller.character, traveller.condition, present.now
    if any(character.enhancement):
        Psion(character, condition, tables, now).let_enhancements_fade()
    happenings: list[Happening] = []
    healed_at = wounds.heal_with_time(character, condition, now, tables.time.healing_a_day)
    if healed_at is not None:
        happenings.append(Healed(healed_at))
    if ended := training.study(traveller, timeline, now):
        happenings.append(ended)
    happenings += _experience(character, timeline, now, tables)
    happenings += _years(traveller, timeline, present)
    return sorted(happenings, key=lambda happening: happening.at)
