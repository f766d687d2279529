from collections import Counter
from itertools import combinations_with_replacement, product
from math import factorial, floor, prod

import pytest

from rules.character import EDITIONS
from rules.dice import Dice
from rules.exam import pass_chance, sit
from rules.tables.loader import default_tables
from rules.tasks import rating_task
from tests.support.dice import Scripted, two_dice


def task_for(edition, level, skill, score=7):
    return rating_task(default_tables(), edition, level, skill, score)


@pytest.mark.parametrize(
    ("edition", "skill", "score", "plain", "with_bonuses"),
    [
        ("classic", 2, 7, [99.3284, 70.7753], [87.5013]),
        ("classic", 3, 7, [99.9891, 93.0272, 34.1402], [98.7009, 52.0459]),
        ("tne", 4, 8, [99.8972, 38.2281, 1.0592], [53.1190, 1.0592]),
        ("mongoose", 3, 9, [100, 99.3284, 70.7753], [99.7639, 74.5778]),
        ("megatraveller", 3, 10, [99.9891, 70.7753, 0.0268], [96.7375, 0.3105]),
    ],
)
def test_the_table_of_chances(edition, skill, score, plain, with_bonuses):
    tasks = [task_for(edition, level, skill, score) for level in "CBA"[: len(plain)]]
    assert [round(100 * pass_chance(task), 4) for task in tasks] == plain
    assert [round(100 * pass_chance(task, bonuses=True), 4) for task in tasks[1:]] == with_bonuses


def outcomes(edition, level, skill, score):
    """Each roll from the task rules alone: "bonus", "success", or how far it falls short."""
    step = "DCBA".index(level)
    if edition == "tne":
        target = floor((skill + score) * 4 / 2**step)
        margins = [max(target - 1, 0), *(target - roll for roll in range(2, 20)), -99]
    else:
        totals = [sum(pair) for pair in product(range(1, 7), repeat=2)]
        if edition == "megatraveller":
            dm = min(skill + score // 5, 8)
            margins = [-99 if total == 2 else total + dm - 3 - 4 * step for total in totals]
        else:
            dm = skill if edition == "classic" else skill + score // 3 - 2
            margins = [total + dm - 4 - 2 * step for total in totals]
    extreme = {"tne": 10, "classic": 4, "megatraveller": 2}.get(edition, 6)
    return Counter(
        "bonus" if m >= extreme else "success" if m >= 0 else -m + m % 2 for m in margins
    )


def enumerated(weights, length, bonuses):
    """Goes through every hand of rolls, spending one bonus at a time on the nearest miss."""
    needed, ways = {10: 7, 5: 3}[length], 0
    for hand in combinations_with_replacement(weights, length):
        misses = sorted(roll for roll in hand if isinstance(roll, int))
        for _ in range(hand.count("bonus") if bonuses else 0):
            if misses:
                misses[0] -= 2
                misses = misses[misses[0] == 0 :]
        if length - len(misses) >= needed:
            orders = factorial(length) // prod(map(factorial, Counter(hand).values()))
            ways += orders * prod(weights[roll] for roll in hand)
    return ways / weights.total() ** length


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("length", [10, 5])
@pytest.mark.parametrize("bonuses", [False, True])
def test_odds_agree_with_enumeration(edition, length, bonuses):
    for level, (skill, score) in product("DCBA", [(3, 9), (6, 5), (7, 15)]):
        wanted = enumerated(outcomes(edition, level, skill, score), length, bonuses)
        task = task_for(edition, level, skill, score)
        assert pass_chance(task, length, bonuses=bonuses) == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize(
    ("edition", "level", "skill", "score"),
    [
        ("classic", "A", 3, 7),
        ("tne", "B", 4, 8),
        ("megatraveller", "B", 2, 10),
        ("mongoose", "A", 3, 9),
        ("cepheus", "B", 2, 7),
    ],
)
@pytest.mark.parametrize("length", [10, 5])
@pytest.mark.parametrize("bonuses", [False, True])
def test_odds_agree_with_the_pass_rate(edition, level, skill, score, length, bonuses):
    task, dice, tests = task_for(edition, level, skill, score), Dice(edition.encode()), 3000
    rate = sum(sit(task, dice, length, bonuses=bonuses).passed for _ in range(tests)) / tests
    chance = pass_chance(task, length, bonuses=bonuses)
    assert abs(rate - chance) < 3.5 * (chance * (1 - chance) / tests) ** 0.5


@pytest.mark.parametrize(("length", "needed"), [(10, 7), (5, 3)])
def test_seven_of_ten_or_three_of_five_pass(length, needed):
    for successes in (needed - 1, needed):
        dice = Scripted(*two_dice(*[6] * successes, *[5] * (length - successes)))
        assert sit(task_for("classic", "B", 2), dice, length).passed == (successes == needed)


@pytest.mark.parametrize(
    ("totals", "successes"),
    [
        ((4, 10, 3, 3, 3), 2),  # an earlier roll
        ((10, 3, 3, 3, 4), 2),  # a later one
        ((9, 5, 5, 5, 5), 1),  # not outstanding
        ((10, 10, 2, 2, 2), 3),  # two bonuses stack
        ((2, 10, 10, 5, 4), 4),  # where they turn the most failures
    ],
)
def test_an_outstanding_success_adds_two_to_another_roll(totals, successes):
    task = task_for("classic", "B", 2)
    assert sit(task, Scripted(*two_dice(*totals)), 5, bonuses=True).successes == successes
    assert sit(task, Scripted(*two_dice(*totals)), 5).successes == sum(t >= 6 for t in totals)


def test_no_bonus_saves_an_automatic_failure():
    mega, tne = task_for("megatraveller", "D", 3), task_for("tne", "D", 3)
    assert sit(mega, Scripted(*two_dice(2, 12, 12, 12, 12)), 5, bonuses=True).successes == 4
    assert sit(tne, Scripted(20, 1, 1, 1, 1), 5, bonuses=True).successes == 4


def test_a_catastrophe_is_judged_before_bonuses():
    dice = Scripted(*two_dice(2, 10, 10, 6, 6))
    exam = sit(task_for("classic", "B", 2), dice, 5, bonuses=True)
    assert (exam.successes, exam.rescued, exam.catastrophes) == (5, 1, 1)
