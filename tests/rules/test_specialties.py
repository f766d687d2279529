import pytest

from rules.character import TNE_ATTRIBUTES
from rules.refusal import Refusal
from rules.specialties import CATEGORIES, CHARACTERISTIC, level_named, next_above, specialty_named


def test_eighteen_specialties_in_six_categories_each_with_its_attribute():
    assert {
        category: ", ".join(f"{name} {TNE_ATTRIBUTES[CHARACTERISTIC[name]]}" for name in names)
        for category, names in CATEGORIES.items()
    } == {
        "Space": "Environment Suit CON, Zero-G Environment CON",
        "Navigation": "Astrogation EDU, Pilot AGL",
        "Combat": "Gunnery EDU, Screens EDU",
        "Communications": "Communications EDU, Sensors INT",
        "Engineering": "Computer EDU, Gravitics EDU, Electronics EDU, Ship's Engineering EDU, "
        "Machinist AGL, Mechanic STR",
        "Interpersonal": "Leadership CHR, Marketing EDU, Service CHR, Medical EDU",
    }


@pytest.mark.parametrize("typed", ["ship’s engineering", "ENGINEER", " Ships Engineering "])
def test_a_specialty_is_accepted_by_any_alias_in_any_case(typed):
    assert specialty_named(typed) == "Ship's Engineering"


def test_an_unknown_name_is_refused_with_what_it_could_mean():
    with pytest.raises(Refusal, match=r"Choose from: Gravitics\.$"):
        specialty_named("grav")
    with pytest.raises(Refusal, match="not a level"):
        level_named("F")


def test_levels_run_from_e_up_to_a():
    assert [next_above(held) for held in (None, *map(level_named, "edcba"))] == list("EDCBAA")
