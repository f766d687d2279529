"""A rating test: a run of task rolls, and its exact chance of a pass."""

from collections import Counter
from functools import cache, lru_cache
from math import comb
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.dice import Dice
from rules.tasks import Faces, Task

Length = Literal[10, 5]
NEEDED = {10: 7, 5: 3}
_BONUS = 2
_OUTSTANDING, _SUCCESS, _HOPELESS = -1, 0, 99


class Exam(Struct, frozen=True, array_like=True):
    task: Task
    rolls: Annotated[list[Faces], Meta(max_length=10)]
    successes: int  # rescued rolls included
    rescued: int  # failures that outstanding successes turned
    needed: int

    @property
    def passed(self) -> bool:
        return self.successes >= self.needed

    @property
    def catastrophes(self) -> int:
        return sum(map(self.task.catastrophic, self.rolls))


@lru_cache(maxsize=2048)
def _costs(task: Task, bonuses: bool) -> dict[int, int]:
    """For each total, how many bonuses would make it a success."""

    def cost(total: int) -> int:
        if task.succeeds(total):
            return _OUTSTANDING if bonuses and task.outstanding(total) else _SUCCESS
        return _HOPELESS if task.always_fails(total) else -(task.margin(total) // _BONUS)

    return {total: cost(total) for total in task.totals}


def sit(task: Task, dice: Dice, length: Length = 10, *, bonuses: bool = False) -> Exam:
    rolls = [task.roll(dice) for _ in range(length)]
    costs = sorted(map(_costs(task, bonuses).__getitem__, map(task.total, rolls)))
    spare = costs.count(_OUTSTANDING)
    plain = successes = spare + costs.count(_SUCCESS)
    for cost in costs[plain:]:  # cheapest first turns the most failures
        if cost > spare:
            break
        spare -= cost
        successes += 1
    return Exam(task, rolls, successes, successes - plain, NEEDED[length])


@lru_cache(maxsize=4096)
def pass_chance(task: Task | None, length: Length = 10, *, bonuses: bool = False) -> float:
    """Counts the ways to pass, dealing the rolls out to each cost in turn, cheapest first."""
    if task is None:
        return 1.0
    costs = _costs(task, bonuses)
    weights = sorted(Counter(costs[total] for total in task.totals).items())

    @cache
    def ways(index: int, rolls: int, needed: int, spare: int) -> int:
        if needed <= 0:
            return int(sum(weight for _, weight in weights[index:]) ** rolls)
        if index == len(weights) or rolls < needed or weights[index][0] > spare:
            return 0
        cost, weight = weights[index]
        total = 0
        for count in range(rolls + 1):
            turned = count if cost <= 0 else min(count, spare // cost)
            rest = ways(index + 1, rolls - count, needed - turned, spare - turned * cost)
            total += comb(rolls, count) * weight**count * rest
        return total

    return float(ways(0, length, NEEDED[length], 0) / len(task.totals) ** length)
