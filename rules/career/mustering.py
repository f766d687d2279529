"""Mustering out: cash, benefits, the pension, and the Int + Edu limit."""

from collections.abc import Sequence
from functools import cache, lru_cache

from rules.career import events
from rules.career.expanded.tours import present_tour
from rules.career.guardians import Guardians
from rules.career.life import Choices, Hint, Life
from rules.career.state import GUARDIAN
from rules.tables.book1 import CASCADES, CHANGES, SERVICES
from rules.tables.names import (
    FREE_TRADER,
    FREE_TRADER_STAKES,
    NOTHING,
    SCOUT_SHIP,
    TRAVELLERS_AID,
    WEAPON_BENEFITS,
)

MAX_CASH_ROLLS = 3
CASH, CASH_WITH_DM = "Cash", "Cash with DM"
BENEFITS, BENEFITS_WITH_DM = "Benefits", "Benefits with DM"
SKILL_IN = "Skill in "
_PENSION_FROM_TERMS = 5


def muster_out(life: Life) -> None:
    career, order = life.career, life.career.order
    service_extra = (career.rank + 1) // 2
    if order:
        guardians = Guardians(life)
        grade = guardians.grade
        order_extra = 0 if grade < 1 else 2 if grade <= 6 else 3
        # Extra rolls come once in a life, for the better rank.
        if order_extra > service_extra:
            order.muster_rolls, service_extra = order.muster_rolls + order_extra, 0
        while order.muster_rolls:
            _roll_for_order(guardians)
            order.muster_rolls -= 1
    career.muster_rolls += service_extra
    while career.muster_rolls:
        roll_for_service(life)
    if career.tour:
        present_tour(life).parting_benefits()

    character = life.character
    if career.terms >= _PENSION_FROM_TERMS and (
        character.service == GUARDIAN or SERVICES[career.service].pension
    ):
        character.pension = 4000 + 2000 * (career.terms - _PENSION_FROM_TERMS)
        life.history.append(events.Pension(character.pension))
    career.stage = "done"
    _limit_skills(life)


@lru_cache(maxsize=256)
def _offers(
    benefits: tuple[str, ...],
    benefits_dm: int,
    cash: tuple[int, ...],
    cash_dm: int,
    *,
    cash_left: bool,
) -> dict[str, Hint]:
    """Each option is the six rows that its die can reach. Both DMs are the player's to decline."""
    offers: dict[str, Hint] = {BENEFITS: benefits[:6]}
    if benefits_dm:
        offers[BENEFITS_WITH_DM] = benefits[benefits_dm:][:6]
    if cash_left:
        offers[CASH] = cash[:6]
        if cash_dm:
            offers[CASH_WITH_DM] = cash[cash_dm:][:6]
    return offers


@cache
def _service_offers(name: str, senior: bool, gambler: bool, cash_left: bool) -> dict[str, Hint]:
    service = SERVICES[name]
    return _offers(service.benefits, senior, service.cash, gambler, cash_left=cash_left)


def roll_for_service(life: Life) -> None:
    career = life.career
    gambler, cash_left = "Gambling" in life.character.skills, career.cash_rolls < MAX_CASH_ROLLS
    _roll(life, _service_offers(career.service, career.rank >= 5, gambler, cash_left), 1, 1)
    career.muster_rolls -= 1


def _roll_for_order(guardians: Guardians) -> None:
    life, tables = guardians.life, guardians.tables
    benefits_dm = max(guardians.dm([tables.benefits_dm]), 0)
    cash_dm = max(guardians.dm([tables.cash_dm]), 0)
    benefits = guardians.reachable(tables.benefits, 6 + benefits_dm)
    cash = guardians.reachable(tables.cash, 6 + cash_dm)
    cash_left = life.career.cash_rolls < MAX_CASH_ROLLS
    offers = _offers(benefits, benefits_dm, cash, cash_dm, cash_left=cash_left)
    _roll(life, offers, benefits_dm, cash_dm)


def _roll(life: Life, offers: Choices, benefits_dm: int, cash_dm: int) -> None:
    answer, roll = life.ask("muster", offers), life.dice.d6()
    row = offers[answer][roll - 1]
    if isinstance(row, int):
        dm = 0 if answer == CASH else cash_dm
        life.history += events.Rolled(CASH, roll, dm), events.Cash(row)
        life.career.cash_rolls += 1
        life.character.credits += row
    else:
        life.history.append(events.Rolled(BENEFITS, roll, 0 if answer == BENEFITS else benefits_dm))
        _receive(life, str(row))


def _receive(life: Life, item: str) -> None:
    owned = life.character.possessions
    if item in CHANGES:
        life.gain(item)
        return
    if item in WEAPON_BENEFITS:
        weapons = CASCADES[WEAPON_BENEFITS[item]]
        practice = {SKILL_IN + weapon: () for weapon in owned if weapon in weapons} if owned else {}
        item = life.ask("weapon", practice | weapons if practice else weapons)
        if item in practice:
            life.gain(item.removeprefix(SKILL_IN))
            return
    elif item == FREE_TRADER:
        item = _pay_off_trader(owned)
    elif item in (TRAVELLERS_AID, SCOUT_SHIP) and item in owned:
        item = NOTHING
    if item == NOTHING:
        life.history.append(events.Benefit(""))
    else:
        owned.append(item)
        life.history.append(events.Benefit(item))


def _pay_off_trader(owned: list[str]) -> str:
    steps: Sequence[str] = (*FREE_TRADER_STAKES, NOTHING)
    for index, ship in enumerate(FREE_TRADER_STAKES):
        if ship in owned:
            if steps[index + 1] != NOTHING:
                owned.remove(ship)
            return steps[index + 1]
    return FREE_TRADER_STAKES[0]


def _limit_skills(life: Life) -> None:
    skills = life.character.skills
    while life.excess_levels() > 0:
        life.lower(life.ask("limit", {name: (level,) for name, level in skills.items() if level}))
