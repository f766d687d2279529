import pytest

from rules.commissions import read_commission
from rules.npcs import Commission
from rules.refusal import Refusal
from rules.tables.loader import default_tables


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("a B pilot", Commission({"Pilot": "B"})),
        ("A B pilot", Commission({"Pilot": "B"})),
        ("an A pilot", Commission({"Pilot": "A"})),
        ("pilot a", Commission({"Pilot": "A"})),
        ("a pilot", Commission({"Pilot": None})),
        ("a b pilot and a C medic", Commission({"Pilot": "B", "Medical": "C"})),
        ("an ex-Navy ship’s engineering B", Commission({"Ship's Engineering": "B"}, "navy")),
        ("a B pilot from the Scout Service", Commission({"Pilot": "B"}, "scouts")),
        ("a Covert Operations Guardian", Commission({}, "guardian", "Covert Operations")),
        ("a marine", Commission({}, "marines")),
        ("A thug", Commission(role="thug")),
        ("a Navy security guard", Commission(service="navy", role="guard")),
        ("a customs officer with D computer", Commission({"Computer": "D"}, role="official")),
        ("anyone", Commission()),
    ],
)
def test_an_order_is_read_as_a_referee_would_say_it(typed, wanted):
    assert read_commission(typed, default_tables()) == wanted


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A pilot", "two ways"),
        ("a B wizard", "wizard"),
        ("a thug and a guard", "both thug and guard"),
        ("a B C pilot", "one specialty"),
        ("a B marine", "one specialty"),
        ("a Navy Army pilot", "service"),
        ("a Covert Operations marine", "Only Guardians"),
    ],
)
def test_an_unclear_order_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_commission(typed, default_tables())
