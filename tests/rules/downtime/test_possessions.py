import pytest

from rules.downtime.possessions import changed
from rules.refusal import Refusal

HELD = ["Low Passage", "Low Passage", "Rifle"]


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ("Medkit", [*HELD, "Medkit"]),
        ("+rifle; −low passage x2", ["Rifle", "Rifle"]),
        ("2x Flare, -Rifle", [*HELD[:2], "Flare", "Flare"]),
        ("Bond for Cr1,000, Box (red, locked)", [*HELD, "Bond for Cr1,000", "Box (red, locked)"]),
        ("9 mm ammunition", [*HELD, "9 mm ammunition"]),
    ],
)
def test_possessions_are_added_and_spent(typed, after):
    assert changed(HELD, typed) == after


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("-Cutlass", "no “Cutlass”"),
        ("-Rifle x2", "only 1"),
        ("Flare x198", "200 possessions"),
        (" , ", "such as"),
        ("-", "empty"),
    ],
)
def test_an_impossible_change_says_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        changed(HELD, typed)
