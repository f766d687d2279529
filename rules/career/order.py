"""What the stages of a Guardian's career share: DMs, tables, rank and psionic experience."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

from rules.career import events
from rules.career.life import Life
from rules.career.passage import cheats_death, grow_older
from rules.career.state import GUARDIAN, Order
from rules.character import CHARACTERISTICS
from rules.tables.book1 import INDEX

if TYPE_CHECKING:
    from rules.tables.schema import Arm, Course, Table

T = TypeVar("T")


def order_of(life: Life) -> Order:
    assert life.career.order is not None, "only a recruit reaches this stage"
    return life.career.order


def arm_of(life: Life) -> "Arm":
    return life.tables.arms[order_of(life).arm]


def teaching_rank(life: Life) -> int:
    """1 for O1; 0 or less for the enlisted."""
    return order_of(life).rank - len(life.tables.ranks.enlisted) if life.career.order else 0


def _measure(life: Life, condition: str) -> int:
    character, order = life.character, life.career.order
    match condition:
        case "psi":
            return character.psionic_strength or 0
        case "required_talent":
            required = arm_of(life).talents if order and order.arm else ()
            return max((character.talents.get(name, 0) for name in required), default=0)
        case "gambling":
            return character.skills.get("Gambling", 0)
        case "rank":
            return order.rank if order else 0
        case "teaching_rank":
            return teaching_rank(life)
    name = condition.capitalize()
    return life.scores[INDEX[name]] if name in INDEX else character.talents.get(name, 0)


def dm_from(life: Life, modifier: Mapping[str, int] | None) -> int:
    if modifier is None:
        return 0
    for condition, least in modifier.items():
        if len(modifier) == 1 or (condition != "dm" and _measure(life, condition) >= least):
            return modifier["dm"]
    return 0


def total_dm(life: Life, modifiers: Iterable[Mapping[str, int]]) -> int:
    return sum([dm_from(life, modifier) for modifier in modifiers])


def roll_table(life: Life, name: str, table: "Table[T]", dm: int = 0) -> T:
    if table.dms:
        dm += total_dm(life, table.dms)
    if table.dice == 1:
        return table.row(life.roll_on(name, dm))
    roll = life.dice.two_d6()
    life.history.append(events.Rolled(name, roll, dm, dice=2))
    return table.row(roll + dm)


def reachable(life: Life, table: "Table[T]", highest: int = 6) -> tuple[T, ...]:
    """What one die gives on a table, from a roll of 1 up, with the table's own DMs."""
    if not table.dms and highest <= len(table.rows):
        return tuple(table.rows[:highest])
    dm = total_dm(life, table.dms)
    return tuple([table.row(roll + dm) for roll in range(1, highest + 1)])


def take_course(life: Life, course: "Course") -> None:
    for skill in course.skills:
        roll = life.dice.d6()
        life.history.append(events.Throw("training", roll, 0, course.throw, skill))
        if roll >= course.throw:
            life.gain(skill)


def arms_open(life: Life, names: Iterable[str]) -> list[str]:
    talents = life.character.talents
    return [name for name in names if all(t in talents for t in life.tables.arms[name].talents)]


def begin_term(life: Life) -> None:
    career = life.career
    career.terms += 1
    order_of(life).muster_rolls += 1
    order_of(life).promotion_throws = 0
    life.history.append(events.Term(career.terms, career.age, GUARDIAN))


def end_year(life: Life) -> None:
    if grow_older(life, 1):
        life.career.stage = "term's end" if life.career.at_terms_end else "year"


def fall(life: Life) -> None:
    """A failed survival throw: death, or mustering out with a lasting injury."""
    if not cheats_death(life):
        return
    damage = (life.roll_on("Injury") + 1) // 2
    physical = zip(CHARACTERISTICS[:3], life.scores, strict=False)
    name = life.ask("injury", {name: (now, max(now - damage, 1)) for name, now in physical})
    life.change(INDEX[name], -damage)
    if grow_older(life, 1):
        life.leave("injured")


def highest_rank(life: Life) -> int:
    """Under alternate and combined ranks, talent level N allows the Nth rank."""
    top = len(life.tables.ranks.titles)
    if life.career.options.ranks in ("alternate", "combined"):
        return min(top, max(life.character.talents.values()))
    return top


def raise_rank(life: Life, rank: int) -> None:
    order = order_of(life)
    if order.rank < rank <= highest_rank(life):
        was_enlisted = teaching_rank(life) < 1
        order.rank = rank
        life.character.rank = title = life.tables.ranks.titles[rank - 1]
        life.history.append(events.Promoted(title, was_enlisted and teaching_rank(life) >= 1))


def gain_experience(life: Life) -> None:
    character, rules = life.character, life.tables.talents
    talents, strength = character.talents, character.psionic_strength or 0
    for _ in range(rules.experience_throws_per_assignment):
        for name, level in talents.items():
            target = rules.throws[name].improve
            if level < strength and life.throw("experience", target, 0, name) >= 0:
                talents[name] = level + 1
                life.history.append(events.Talent(name, level + 1))
    if life.career.options.ranks == "alternate":
        raise_rank(life, highest_rank(life))
