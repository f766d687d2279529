import pytest

from rules.career import events
from tests.rules.scripts import NO_GROWTH, guardian, play, serving


def term_ending_at(age, *throws, upp="777777", terms=1, **answers):
    career = serving("other", upp, age=age - 4, terms=terms)
    return play(career, 7, 2, *throws, table="Service Skills", **answers)


@pytest.mark.parametrize(
    ("ages", "saves", "aged"),
    [
        ((22, 30), (), "777777"),
        ((34, 46), (8, 7, 8), "666777"),
        ((50, 62), (9, 8, 9), "666777"),
        ((66, 74), (9, 9, 9, 9), "555677"),
    ],
)
def test_aging_follows_the_table_by_age(ages, saves, aged):
    for age in ages:
        assert term_ending_at(age, *saves, 2).who.upp == "777777"
        assert term_ending_at(age, *(save - 1 for save in saves), 2).who.upp == aged


def test_a_guardian_ages_only_at_a_terms_end():
    career, garrison = guardian(age=36), (1, 10, 2, *NO_GROWTH)
    assert play(career, *garrison).who.upp == "777777"
    assert play(career, *garrison, 7, 7, 7).who.upp == "676777"


def test_years_of_searching_age_a_character_too():
    career = serving("guardian", stage="search", age=33)
    assert play(career, 2, 7, 6, 8, search="no").who.upp == "667777"


def test_each_characteristic_at_zero_is_a_crisis_survived_on_eight():
    played = term_ending_at(34, 2, 2, 8, 8, 6, 8, 6, 2, upp="117777")
    assert played.thrown("crisis") == [(8, 0), (8, 0)]
    assert (played.who.upp, played.who.alive, played.who.age) == ("117777", True, 34)


def test_a_failed_crisis_is_death():
    played = term_ending_at(34, 2, 8, 8, 7, upp="177777")
    assert (played.who.alive, played.career.stage) == (False, "done")


@pytest.mark.parametrize(
    ("terms", "roll", "answers", "exits"),
    [
        (1, 4, {}, ["refused"]),
        (1, 5, {"reenlist": "no"}, ["chose"]),
        (5, 5, {"reenlist": "yes"}, []),
        (1, 12, {}, []),
        (6, 11, {}, ["retired"]),
        (6, 12, {}, []),
        (7, 11, {}, ["retired"]),
    ],
)
def test_seven_terms_is_the_limit_unless_a_twelve_forces_more(terms, roll, answers, exits):
    played = term_ending_at(26, roll, terms=terms, **answers)
    assert [left.why for left in played.events(events.Left)] == exits
