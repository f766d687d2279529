from collections import Counter
from hashlib import shake_128

import pytest

from rules.dice import Dice, chance_of
from tests.rules.scripts import at_least


@pytest.mark.parametrize(
    ("kind", "ways", "limit"),  # the limit is chi-squared at one in a thousand
    [
        ("d6", dict.fromkeys(range(1, 7), 1), 20.5),
        ("two_d6", {total: 6 - abs(total - 7) for total in range(2, 13)}, 29.6),
        ("d20", dict.fromkeys(range(1, 21), 1), 43.8),
    ],
)
def test_dice_are_fair(kind, ways, limit):
    throw, throws = getattr(Dice(b"fair"), kind), 720_000
    seen = Counter(throw() for _ in range(throws))
    expected = {face: throws * n / sum(ways.values()) for face, n in ways.items()}
    assert seen.keys() == ways.keys()
    assert sum((seen[face] - mean) ** 2 / mean for face, mean in expected.items()) < limit


def test_one_die_says_nothing_of_the_next():
    throw = Dice(b"pairs").d6
    pairs = Counter((throw(), throw()) for _ in range(36_000))
    assert sum((count - 1000) ** 2 / 1000 for count in pairs.values()) < 66.6


def test_a_seed_throws_the_same_dice_in_every_version():
    """Stored careers replay from their seeds, so this stream can never change."""
    stream = b"".join(shake_128(b"seed/d6/%d" % block).digest(168) for block in range(3))
    faces = [byte % 6 + 1 for byte in stream if byte < 252]
    dice = Dice(b"seed")
    assert [dice.d6() for _ in faces] == faces
    assert [dice.two_d6() for _ in range(8)] == [7, 9, 3, 4, 10, 10, 7, 10]
    assert [dice.d20() for _ in range(8)] == [1, 9, 20, 20, 8, 19, 5, 18]


def test_seeds_differ():
    assert len({Dice(b"%d" % n).d20() for n in range(400)}) == 20


@pytest.mark.parametrize("target", range(-3, 17))
def test_the_chance_of_a_throw(target):
    assert chance_of(target) == at_least(target)
