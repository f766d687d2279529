"""A Guardian's year, and the end of a term."""

from typing import TYPE_CHECKING

from rules.career import events
from rules.career.life import NO, YES, Hint, Life
from rules.career.order import (
    arm_of,
    arms_open,
    begin_term,
    dm_from,
    end_year,
    fall,
    gain_experience,
    highest_rank,
    order_of,
    raise_rank,
    reachable,
    roll_table,
    teaching_rank,
    total_dm,
)
from rules.career.passage import reenlists
from rules.career.specials import serve_special
from rules.character import INT
from rules.dice import chance_of
from rules.tables.names import COMBAT_ACTIONS

if TYPE_CHECKING:
    from rules.tables.schema import Resolution

MEDALS = ((6, "SEH"), (3, "MCG"), (0, "MCUF"))  # by the margin that each needs
PURPLE_HEART = "Purple Heart"


def serve_year(life: Life) -> None:
    arm = arm_of(life)
    if roll_table(life, "General", arm.general, _general_dm(life)) == "Special":
        serve_special(life)
        return
    assignment = roll_table(life, "Assignment", arm.specific)
    life.history.append(events.Year(life.career.age, assignment))
    needs = arm.resolution.of[assignment]

    risk = _choose_risk(life, needs)
    if not _survives(life, assignment, needs, risk):
        fall(life)
        return
    if needs.decoration:
        margin = life.throw("decoration", needs.decoration, risk)
        if medal := next((name for least, name in MEDALS if margin >= least), None):
            _award(life, medal)
    _seek_promotion(life, needs)
    if needs.skills and life.throw("skills", needs.skills) >= 0:
        _learn(life, assignment)
    gain_experience(life)
    end_year(life)


def _general_dm(life: Life) -> int:
    if life.scores[INT] < 8:
        return 0
    rows = reachable(life, arm_of(life).general, 7)
    without, with_dm = rows[:6].count("Special") / 6, rows[1:].count("Special") / 6
    return int(without != with_dm and life.ask("general", {NO: (without,), YES: (with_dm,)}) == YES)


def _choose_risk(life: Life, needs: "Resolution") -> int:
    """Each option is a DM taken off survival and added to decoration, with both chances."""
    if not (needs.survival and needs.decoration):
        return 0
    safe = needs.survival - dm_from(life, arm_of(life).survival_dm)
    choices = {
        str(risk): (chance_of(safe + risk), chance_of(needs.decoration - risk))
        for risk in range(max(12 - safe, 0) + 1)
    }
    risk = int(life.ask("risk", choices))
    if risk:
        life.history.append(events.Risked(risk))
    return risk


def _survives(life: Life, assignment: str, needs: "Resolution", risk: int) -> bool:
    if not needs.survival:
        return True
    margin = life.throw("survival", needs.survival, dm_from(life, arm_of(life).survival_dm) - risk)
    if margin == 0:
        life.history.append(events.Wounded())
        if assignment in COMBAT_ACTIONS:
            _award(life, PURPLE_HEART)
    return margin >= 0


def _award(life: Life, medal: str) -> None:
    life.character.medals.append(medal)
    life.history.append(events.Decorated(medal))


def _seek_promotion(life: Life, needs: "Resolution") -> None:
    order, arm, grade = order_of(life), arm_of(life), teaching_rank(life)
    throws_left = arm.promotion_throws_per_term - order.promotion_throws
    if (
        not needs.promotion
        or life.career.options.ranks not in ("throws", "combined")
        or throws_left <= 0
        or grade == 0  # only teaching leads on from the top enlisted rank
        or (grade > 0 and needs.enlisted_only)
        or order.rank >= highest_rank(life)
    ):
        return
    dm = dm_from(life, arm.promotion_dm)
    scarce = throws_left < life.career.years_left_in_term
    if scarce and life.ask("promotion", {YES: (chance_of(needs.promotion - dm),), NO: ()}) == NO:
        return
    order.promotion_throws += 1
    if life.throw("promotion", needs.promotion, dm) >= 0:
        raise_rank(life, order.rank + 1)


def _learn(life: Life, assignment: str) -> None:
    tables = {order_of(life).arm: arm_of(life).skills} | {
        name: table
        for name, table in life.tables.skill_tables.items()
        if table.open_on is None or assignment in table.open_on
    }
    name = life.ask("table", {name: reachable(life, table) for name, table in tables.items()})
    life.gain(roll_table(life, name, tables[name]))


def term_survival(life: Life, arm_name: str) -> float:
    """The chance of four years in an arm with no failed throw, secondment and risk aside."""
    arm = life.tables.arms[arm_name]
    dm, shift = dm_from(life, arm.survival_dm), total_dm(life, arm.specific.dms)
    dying = 0.0
    for total in range(2, 13):
        if target := arm.resolution.of[arm.specific.row(total + shift)].survival:
            dying += (chance_of(total) - chance_of(total + 1)) * (1 - chance_of(target - dm))
    normal = reachable(life, arm.general).count("Normal") / 6
    return (1 - normal * dying) ** 4


def end_term(life: Life) -> None:
    order, rules = order_of(life), life.tables.reenlistment
    if not reenlists(
        life, rules.throw, total_dm(life, rules.dms), (term_survival(life, order.arm),)
    ):
        return
    choices: dict[str, Hint] = {
        name: reachable(life, life.tables.arms[name].skills)
        for name in (order.arm, *arms_open(life, order.cross_trained))
    }
    arm = life.ask("transfer", choices)
    begin_term(life)
    if arm != order.arm:
        order.arm = life.character.arm = arm
        life.history.append(events.Arm(arm, "transferred"))
    life.career.stage = "year"
