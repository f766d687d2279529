import pytest

from rules.specialties import SPECIALTIES
from rules.vocabulary import spelling, words


def test_no_real_skill_is_turned_into_another():
    for name in (*words().skills.names.values(), *SPECIALTIES):
        assert spelling(name.upper()) == (name, True, False)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Astro", "Astrogation"), ("Strtws", "Streetwise"), ("Liason", "Liaison"),
     ("electronics (sensor)", "Electronics (sensors)")],
)  # fmt: skip
def test_a_near_miss_is_a_correction(typed, name):
    assert spelling(typed) == (name, True, True)


@pytest.mark.parametrize("typed", ["Cooking", "Hiding", "Space", "Surv", "Fighter Pilot"])
def test_an_unknown_or_ambiguous_name_stays_as_typed(typed):
    assert spelling(typed) == (typed, False, False)
