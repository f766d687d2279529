"""The shapes that the article's own tables may have, and the stand-ins do not."""

import pytest

from rules.career import events
from tests.rules.scripts import LAW, NO_GROWTH, guardian, house, play


@pytest.mark.parametrize(("rank", "assignment"), [(5, "Teaching"), (6, "Diplomatic Mission")])
def test_teaching_ranks_may_have_their_own_special_table(rank, assignment):
    tables = house({f"arms/{LAW}/special_teaching": ["Diplomatic Mission"] * 6})
    played = play(guardian(rank=rank), 6, 6, *[2] * (rank - 5), tables=tables)
    assert played.events(events.Year)[0].assignment == assignment


@pytest.mark.parametrize(
    ("upp", "die", "skill"),
    [("777777", 6, "F"), ("777787", 5, "G"), ("777787", 6, "G"), ("977777", 1, "A")],
)
def test_a_table_may_have_more_rows_and_dms(upp, die, skill):
    school = {"rows": list("ABCDEFG"), "dms": [{"dm": 2, "edu": 8}, {"dm": -3, "str": 9}]}
    tables = house({"special/specialist_school": school})
    assert play(guardian(upp=upp), 6, 2, die, tables=tables).who.skills == {skill: 1}


@pytest.mark.parametrize(("rank", "throws", "after"), [(4, [10], "Sentinel"), (6, [], "Tutor")])
def test_a_promotion_throw_may_be_barred_to_teaching_ranks(rank, throws, after):
    tables = house({f"arms/{LAW}/resolution/Garrison": {"promotion": 10, "enlisted_only": True}})
    assert play(guardian(rank=rank), 1, 10, *throws, *NO_GROWTH, tables=tables).who.rank == after


def test_experience_may_be_thrown_twice():
    tables = house({"talents/experience_throws_per_assignment": 2})
    who = play(guardian(), 1, 10, 2, 8, 2, 8, 10, tables=tables).who
    assert who.talents == {"Telekinesis": 3, "Awareness": 2}


def test_mustering_out_tables_take_their_own_dms():
    cash = {"rows": list(range(1, 10)), "dms": [{"dm": 2, "psi": 8}]}
    career = guardian(stage="mustering out", skills={"Gambling": 1})
    played = play(career, 6, muster="Cash with DM", tables=house({"mustering_out/cash": cash}))
    assert (played.who.credits, played.asked["muster"][0]["Cash"]) == (9, (3, 4, 5, 6, 7, 8))
