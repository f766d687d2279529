import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.play.notation import roll, roll_amount
from rules.refusal import Refusal


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("2D", range(2, 13)),
        ("D + 1", range(2, 8)),
        ("1D−1", range(6)),
        ("1Dx10", range(10, 61, 10)),
        ("D66", [tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7)]),
        ("2Dkh1", range(1, 7)),
        ("1D4+2", range(3, 7)),
        ("2d6>=8", (0, 1)),
    ],
)
def test_each_notation_gives_its_totals(typed, totals):
    assert {roll(typed).total for _ in range(200)} == set(totals)


@pytest.mark.parametrize(
    ("typed", "dice", "comment"),
    [
        ("3D+1 Damage to D deck", "3D+1", "Damage to D deck"),
        ("1d6 [cold iron] + 2 # Cutlass", "1d6 [cold iron] + 2", "Cutlass"),
        ("2D + 1 8+", "2D + 1", "8+"),
        ("1d20+5 ADV stealth", "1d20+5 adv", "stealth"),
    ],
)
def test_words_after_the_dice_are_a_comment(typed, dice, comment):
    assert (roll(typed).dice, roll(typed).comment) == (dice, comment)


def test_the_working_shows_every_die_and_none_of_the_users_markup():
    assert roll("1d20 dis").working.startswith("2d20kl1 (")
    assert roll("2d1*3 [<@1>_`x]").working == "2d1 (**1**, **1**) × 3 [1x]"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("banana", "not dice"),
        ("2D + luck", "not dice"),
        ("", "not dice"),
        ("201D", "200 dice"),
        ("9D" + "kh8" * 9, "8 times"),
        ("1d6rr<7", "200 dice"),
        ("1d0", "0-sided"),
        ("1/0", "zero"),
        ("2D adv", "boon"),
        ("9" * 20, "too large"),
        ("(" * 9 + "1" + ")" * 9, "brackets"),
        ("1+" * 200, "200 characters"),
    ],
)
def test_bad_dice_say_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        roll(typed)


NOTATION = "D d6 66 2 0 .5 + - * / // % ( ) , kh1 pl2 e6 ro1 ra2 mi3 k>2 [a] [ ] < =="


@given(st.lists(st.sampled_from([*NOTATION.split(), " "]), max_size=10).map("".join))
def test_anything_is_rolled_or_refused(typed):
    try:
        rolled = roll(typed)
    except Refusal:
        return
    assert isinstance(rolled.total, int)


def test_an_amount_is_a_number_or_dice():
    assert [roll_amount(typed).total for typed in ("4", "3d1", "1d1-3")] == [4, 3, 0]
    for typed in ("0", "-3", "1000"):
        with pytest.raises(Refusal, match="from 1 to 999"):
            roll_amount(typed)
