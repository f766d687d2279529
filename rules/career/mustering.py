"""Mustering out: cash, benefits, the pension, and the Int + Edu limit."""

from collections.abc import Sequence

from rules.career import events
from rules.career.life import Hint, Life
from rules.career.order import dm_from, teaching_rank, total_dm
from rules.career.state import GUARDIAN
from rules.character import EDU, INT
from rules.tables.book1 import CASCADES, CHANGES, SERVICES
from rules.tables.names import FREE_TRADER, NOTHING, SCOUT_SHIP, TRAVELLERS_AID, WEAPON_BENEFITS

MAX_CASH_ROLLS = 3
CASH, BENEFITS, WITH_DM = "Cash", "Benefits", " with DM"
SKILL_IN = "Skill in "
_PENSION_FROM_TERMS = 5
_FREE_TRADERS = (
    *(f"{FREE_TRADER} ({years} years owing)" for years in (40, 30, 20, 10)),
    FREE_TRADER,
)


def muster_out(life: Life) -> None:
    career, order = life.career, life.career.order
    service_extra = (career.rank + 1) // 2
    if order:
        grade = teaching_rank(life)
        order_extra = 0 if grade < 1 else 2 if grade <= 6 else 3
        # Extra rolls come once in a life, for the better rank.
        if order_extra > service_extra:
            order.muster_rolls, service_extra = order.muster_rolls + order_extra, 0
        while order.muster_rolls:
            _roll_for_order(life)
            order.muster_rolls -= 1
    career.muster_rolls += service_extra
    while career.muster_rolls:
        roll_for_service(life)

    character = life.character
    if career.terms >= _PENSION_FROM_TERMS and (
        character.service == GUARDIAN or SERVICES[career.service].pension
    ):
        character.pension = 4000 + 2000 * (career.terms - _PENSION_FROM_TERMS)
        life.history.append(events.Pension(character.pension))
    career.stage = "done"
    _limit_skills(life)


def roll_for_service(life: Life) -> None:
    career = life.career
    service = SERVICES[career.service]
    gambler = life.character.skills.get("Gambling", 0) >= 1
    _roll(life, service.benefits, int(career.rank >= 5), service.cash, int(gambler))
    career.muster_rolls -= 1


def _roll_for_order(life: Life) -> None:
    rules = life.tables.mustering_out
    benefits, cash = total_dm(life, rules.benefits.dms), total_dm(life, rules.cash.dms)
    benefits_dm, cash_dm = dm_from(life, rules.benefits_dm), dm_from(life, rules.cash_dm)
    _roll(
        life,
        tuple(rules.benefits.row(roll + benefits) for roll in range(1, 7 + max(benefits_dm, 0))),
        max(benefits_dm, 0),
        tuple(rules.cash.row(roll + cash) for roll in range(1, 7 + max(cash_dm, 0))),
        max(cash_dm, 0),
    )


def _roll(
    life: Life, benefits: tuple[str, ...], benefits_dm: int, cash: tuple[int, ...], cash_dm: int
) -> None:
    """Each option is the six rows that its die can reach. Both DMs are the player's to decline."""
    choices: dict[str, Hint] = {BENEFITS: benefits[:6]}
    if benefits_dm:
        choices[BENEFITS + WITH_DM] = benefits[benefits_dm : benefits_dm + 6]
    if life.career.cash_rolls < MAX_CASH_ROLLS:
        choices[CASH] = cash[:6]
        if cash_dm:
            choices[CASH + WITH_DM] = cash[cash_dm : cash_dm + 6]

    answer = life.ask("muster", choices)
    if answer.startswith(CASH):
        amount = cash[life.roll_on(CASH, 0 if answer == CASH else cash_dm) - 1]
        life.career.cash_rolls += 1
        life.character.credits += amount
        life.history.append(events.Cash(amount))
    else:
        _receive(
            life, benefits[life.roll_on(BENEFITS, 0 if answer == BENEFITS else benefits_dm) - 1]
        )


def _receive(life: Life, item: str) -> None:
    owned = life.character.possessions
    if item in CHANGES:
        life.change(*CHANGES[item])
        return
    if item in WEAPON_BENEFITS:
        weapons = CASCADES[WEAPON_BENEFITS[item]]
        practice = {SKILL_IN + weapon: () for weapon in owned if weapon in weapons}
        item = life.ask("weapon", practice | weapons)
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
    steps: Sequence[str] = (*_FREE_TRADERS, NOTHING)
    for index, ship in enumerate(_FREE_TRADERS):
        if ship in owned:
            if steps[index + 1] != NOTHING:
                owned.remove(ship)
            return steps[index + 1]
    return _FREE_TRADERS[0]


def excess_levels(life: Life) -> int:
    return sum(life.character.skills.values()) - life.scores[INT] - life.scores[EDU]


def _limit_skills(life: Life) -> None:
    skills = life.character.skills
    for _ in range(excess_levels(life)):
        name = life.ask("limit", {name: (level,) for name, level in skills.items() if level})
        skills[name] -= 1
        life.history.append(events.Lowered(name, skills[name]))
