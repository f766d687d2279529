"""From eighteen to a service: characteristics, the search for a centre, and the academy."""

from itertools import permutations
from math import ceil, prod

from rules.career import book1, events
from rules.career.life import NO, YES, Hint, Life
from rules.career.order import (
    arms_open,
    begin_term,
    dm_from,
    end_year,
    gain_experience,
    order_of,
    reachable,
    roll_table,
    take_course,
)
from rules.career.passage import grow_older
from rules.career.state import FIRST_AGE, GUARDIAN, TERM_YEARS, Order
from rules.character import KNIGHT, SOC
from rules.dice import chance_of
from rules.tables.names import TALENTS

BEST_FOR = "Best for "  # an answer that fixes the whole order of talent throws, for one arm


def enlist(life: Life) -> None:
    career, roll = life.career, life.dice.two_d6
    life.scores[:] = scores = roll(), roll(), roll(), roll(), roll(), roll()
    life.history.append(events.Born(scores))

    seeker = career.wanted == GUARDIAN
    if seeker and career.options.automatic_enlistment:
        _test(life)
        return
    service: str = "other" if seeker else career.wanted
    if not book1.tries_to_enlist(life, service):
        service, career.drafted = book1.draft(life), True
    book1.join(life, service, "drafted" if career.drafted else "enlisted")
    if seeker and service == "other":
        career.stage = "search"


def _centre_dm(life: Life) -> int:
    """Only the best of the DMs applies."""
    dms = [dm_from(life, modifier) for modifier in life.tables.enlistment.find_centre_dms]
    return max(dms, default=0)


def _strength_dm(life: Life) -> int:
    return -ceil((life.career.age - FIRST_AGE) / TERM_YEARS)


def search(life: Life) -> None:
    rules = life.tables.enlistment
    life.history.append(events.Year(life.career.age, "Search"))
    if life.throw("centre", rules.find_centre, _centre_dm(life)) >= 0:
        _test(life)
    elif grow_older(life, 1):
        finding = chance_of(rules.find_centre - _centre_dm(life))
        passing = chance_of(rules.minimum_psi - _strength_dm(life))
        if life.ask("search", {YES: (finding, passing), NO: ()}) == NO:
            book1.join(life, "other", "fell back")


def _test(life: Life) -> None:
    dm, accepted = _strength_dm(life), False
    while not accepted:
        roll = life.dice.two_d6()
        life.character.psionic_strength = strength = max(roll + dm, 0)
        accepted = strength >= life.tables.enlistment.minimum_psi
        life.history.append(events.Tested(roll, dm, strength, accepted))
        if not accepted and not life.career.options.automatic_enlistment:
            book1.join(life, "other", "fell back")
            return
    life.career.order = Order()
    life.career.stage = "academy"


def _best_order(life: Life, arm: str, thrown: int) -> tuple[float, tuple[str, ...]]:
    """The likeliest order in which to throw for the talents that an arm still needs."""
    throws = life.tables.talents.throws
    needed = [t for t in TALENTS if t in life.tables.arms[arm].talents and _lacks(life, t)]

    def chance(order: tuple[str, ...]) -> float:
        return prod(chance_of(throws[t].learn + n) for n, t in enumerate(order, thrown + 1))

    best = max(permutations(needed), key=chance)
    return chance(best), best


def _lacks(life: Life, talent: str) -> bool:
    return talent not in life.character.talents


def _grant(life: Life, talent: str) -> None:
    life.character.talents[talent] = 1
    life.history.append(events.Talent(talent, 1))


def _train_talents(life: Life, *, arm_settled: bool) -> None:
    throws = life.tables.talents.throws
    untried = sorted((t for t in TALENTS if _lacks(life, t)), key=lambda t: throws[t].learn)
    thrown = 0
    while untried:
        choices: dict[str, Hint] = {}
        plans: dict[str, list[str]] = {}
        for arm in () if arm_settled or len(untried) == 1 else life.tables.arms:
            chance, needed = _best_order(life, arm, thrown)
            if needed and set(needed) <= set(untried):
                choices[BEST_FOR + arm] = (chance,)
                plans[BEST_FOR + arm] = [*needed, *(t for t in untried if t not in needed)]
        choices |= {t: (chance_of(throws[t].learn + thrown + 1),) for t in untried}
        answer = life.ask("talent", choices)
        for talent in plans.get(answer, [answer]):
            untried.remove(talent)
            thrown += 1
            if life.throw("talent", throws[talent].learn, -thrown, talent) >= 0:
                _grant(life, talent)


def _choose_arm(life: Life, names: list[str]) -> str:
    return life.ask("arm", {name: reachable(life, life.tables.arms[name].skills) for name in names})


def attend_academy(life: Life) -> None:
    career, order, arms = life.career, order_of(life), life.tables.arms
    life.history.append(events.Year(career.age, "Academy"))
    if order.academy_years == 0:
        take_course(life, life.tables.enlistment.basic_training)
    order.academy_years += 1

    if career.options.automatic_enlistment:
        arm = _choose_arm(life, list(arms))
        for talent in dict.fromkeys(arms[arm].talents):
            _grant(life, talent)
        _train_talents(life, arm_settled=True)
        _join_arm(life, arm)
        return

    _train_talents(life, arm_settled=False)
    if qualified := arms_open(life, arms):
        _join_arm(life, _choose_arm(life, qualified))
    elif grow_older(life, 1):
        hope = max(_best_order(life, arm, 0)[0] for arm in arms)
        if career.at_terms_end or life.ask("academy", {YES: (hope,), NO: ()}) == NO:
            book1.join(life, "other", "fell back")


def _join_arm(life: Life, arm: str) -> None:
    order, character = order_of(life), life.character
    begin_term(life)
    order.arm = character.arm = arm
    order.rank, character.rank = 1, life.tables.ranks.titles[0]
    character.service = GUARDIAN
    life.history += [events.Joined(GUARDIAN, "accepted"), events.Arm(arm, "joined")]
    if life.career.options.all_knights and life.scores[SOC] < KNIGHT:
        life.change(SOC, KNIGHT - life.scores[SOC])
    gain_experience(life)
    life.gain(roll_table(life, arm, life.tables.arms[arm].skills))
    end_year(life)
