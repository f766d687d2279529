import pytest

from rules.npcs import Requisition
from rules.refusal import Refusal
from rules.requisitions import read_requisition
from rules.tables.loader import default_tables


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("a B pilot", Requisition({"Pilot": "B"})),
        ("A B pilot", Requisition({"Pilot": "B"})),
        ("an A pilot", Requisition({"Pilot": "A"})),
        ("pilot a", Requisition({"Pilot": "A"})),
        ("a pilot", Requisition({"Pilot": None})),
        ("a b pilot and a C medic", Requisition({"Pilot": "B", "Medical": "C"})),
        ("an ex-Navy ship’s engineering B", Requisition({"Ship's Engineering": "B"}, "navy")),
        ("a B pilot from the Scout Service", Requisition({"Pilot": "B"}, "scouts")),
        ("a Covert Operations Guardian", Requisition({}, "guardian", "Covert Operations")),
        ("a marine", Requisition({}, "marines")),
        ("A thug", Requisition(role="thug")),
        ("a Navy security guard", Requisition(service="navy", role="guard")),
        ("a customs officer with D computer", Requisition({"Computer": "D"}, role="official")),
        ("anyone", Requisition()),
    ],
)
def test_an_order_is_read_as_a_referee_would_say_it(typed, wanted):
    assert read_requisition(typed, default_tables()) == wanted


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
        read_requisition(typed, default_tables())
