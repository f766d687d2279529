import pytest

from rules.career import events
from rules.career.state import Options, new_career
from tests.rules.scripts import (
    COVERT,
    LAW,
    NO_GROWTH,
    TALENTS,
    WELFARE,
    at_least,
    play,
    recruit,
    serving,
)

SEVENS = (7,) * 6
ALL_FIVE = ["Telepathy", "Clairvoyance", "Telekinesis", "Awareness", "Teleportation"]
NO_TALENTS = (2,) * 5


def newcomer(**options):
    return new_career("Test", "guardian", Options(**options))


def seeker(upp="777777", **state):
    return serving("guardian", upp, stage="search", **state)


def test_characteristics_are_six_throws_in_order():
    who = play(newcomer(), 2, 4, 6, 10, 11, 12, 3).who
    assert (who.upp, who.age, who.edition) == ("246ABC", 18, "classic")


@pytest.mark.parametrize(
    ("throws", "service", "stage"),
    [((3,), "other", "search"), ((2, 6), "other", "search"), ((2, 1), "navy", "term")],
)
def test_the_search_starts_only_from_other(throws, service, stage):
    career = play(newcomer(), *SEVENS, *throws).career
    assert (career.service, career.stage) == (service, stage)


@pytest.mark.parametrize(
    ("upp", "dm"), [("777877", 0), ("777977", 1), ("777A77", 1), ("777B77", 2)]
)
def test_a_centre_is_found_on_seven_with_the_best_dm_only(upp, dm):
    assert play(seeker(upp), 7 - dm, 7).career.stage == "academy"
    assert play(seeker(upp), 6 - dm, search="yes").career.stage == "search"


def test_a_failed_search_costs_a_year_and_gives_nothing():
    played = play(seeker("777977"), 5, search="yes")
    who = played.who
    assert (who.age, who.terms, who.skills, who.credits) == (19, 0, {}, 0)
    assert played.asked["search"][0]["yes"] == pytest.approx((at_least(6), at_least(6)))


def test_a_seeker_may_give_up_and_serve_a_short_term_in_other():
    career = play(seeker(), 6, search="no").career
    play(career, 5, 1, 1, 5, table=["Personal Development"] * 2, reenlist="no")
    assert (career.service, career.age, career.terms, career.muster_rolls) == ("other", 22, 1, 1)


@pytest.mark.parametrize(("age", "dm"), [(18, 0), (19, -1), (22, -1), (23, -2), (26, -2), (27, -3)])
def test_psionic_strength_falls_with_each_block_begun(age, dm):
    assert play(seeker(age=age), 7, 10).who.psionic_strength == 10 + dm


@pytest.mark.parametrize(("strength", "stage"), [(4, "term"), (5, "academy")])
def test_the_order_takes_strength_five_and_testing_is_free(strength, stage):
    played = play(seeker(), 7, strength)
    assert (played.career.stage, played.who.credits, played.who.age) == (stage, 0, 18)


def test_basic_training_gives_each_skill_on_three():
    answers = {"talent": "Best for " + LAW, "academy": "yes"}
    first = play(recruit(academy_years=0), 3, 2, 3, 2, *NO_TALENTS, cascade="SMG", **answers)
    assert first.who.skills == {"Legal": 1, "SMG": 1}
    second = play(recruit(academy_years=0), 2, 3, 2, 3, *NO_TALENTS, cascade="Foil", **answers)
    assert second.who.skills == {"Admin": 1, "Foil": 1}


def test_talents_are_thrown_in_the_chosen_order_at_a_growing_penalty():
    order = ["Teleportation", "Awareness", "Telekinesis", "Clairvoyance"]
    played = play(recruit(), 10, 8, 9, 9, 10, talent=order, academy="yes")
    assert played.thrown("talent") == [(9, -1), (7, -2), (6, -3), (6, -4), (5, -5)]
    assert played.who.talents == {"Teleportation": 1, "Telekinesis": 1, "Telepathy": 1}
    assert played.asked["talent"][1]["Telepathy"] == pytest.approx((at_least(7),))
    assert "Best for " + COVERT not in played.asked["talent"][2]  # Awareness has been missed


def test_the_best_order_for_an_arm_is_one_answer_with_its_chance():
    played = play(recruit(), *NO_TALENTS, talent="Best for " + COVERT, academy="yes")
    shown = played.asked["talent"][0]
    assert shown["Best for " + LAW] == pytest.approx((15 / 36 * 15 / 36,))
    assert shown["Best for " + WELFARE] == pytest.approx((21 / 36 * 21 / 36,))
    assert shown["Best for " + COVERT] == pytest.approx((6 / 36 * 10 / 36 * 10 / 36,))
    order = [throw.subject for throw in played.events(events.Throw)]
    assert order[:3] == ["Teleportation", "Awareness", "Clairvoyance"]


def test_a_recruit_with_no_arm_may_throw_again_for_missing_talents():
    career = recruit(academy_years=0)
    plan = "Best for " + WELFARE
    first = play(career, 1, 1, 1, 1, 12, 2, 2, 2, 2, talent=plan, academy="yes")
    assert (career.age, career.terms, len(first.who.talents)) == (19, 0, 1)
    second = play(career, 2, 2, 2, 2, talent=plan, academy="yes")
    assert [dm for _, dm in second.thrown("talent")] == [-1, -2, -3, -4]
    assert (career.age, career.terms, second.who.skills) == (20, 0, {})


def test_staying_on_shows_the_chance_of_the_likeliest_arm():
    career = recruit(talents={"Telepathy": 1})
    played = play(career, 2, 2, 2, 2, talent="Best for " + WELFARE, academy="yes")
    assert played.asked["academy"][0]["yes"] == pytest.approx((at_least(7),))


@pytest.mark.parametrize(("age", "answers"), [(18, {"academy": "no"}), (21, {})])
def test_a_recruit_who_leaves_or_runs_out_of_time_serves_in_other(age, answers):
    career = recruit(age=age, talents={"Telepathy": 1}, skills={"Legal": 1})
    who = play(career, 2, 2, 2, 2, talent="Best for " + WELFARE, **answers).who
    assert (career.stage, who.service, who.terms) == ("term", "other", 0)
    assert (who.talents, who.skills) == ({"Telepathy": 1}, {"Legal": 1})


@pytest.mark.parametrize("missing", ALL_FIVE)
def test_an_arm_needs_all_of_its_talents(missing):
    career = recruit(talents={name: 1 for name in ALL_FIVE if name != missing})
    arms = [arm for arm, needs in TALENTS.items() if missing not in needs]
    played = play(career, 2, 2, 2, 2, 2, 6, arm=arms[-1])
    assert played.who.arm == arms[-1]
    assert [name for name in played.asked["arm"][0] if name in TALENTS] == arms


def test_a_recruit_may_hold_out_for_another_arm_but_not_in_the_terms_last_year():
    career = recruit(age=20, talents=dict.fromkeys(TALENTS[LAW], 1))
    plan = "Best for " + COVERT
    first = play(career, 2, 2, 2, talent=plan, arm="Hold out for " + COVERT)
    assert first.asked["arm"][0]["Hold out for " + COVERT] == pytest.approx((6 / 36 * 15 / 36,))
    assert (career.stage, career.age, career.terms, first.who.skills) == ("academy", 21, 0, {})
    assert play(career, 2, 2, 2, *NO_GROWTH, 3, talent=plan).who.arm == LAW


def test_advanced_training_is_the_first_assignment():
    career = recruit(talents=dict.fromkeys(TALENTS[LAW], 1))
    who = play(career, 2, 2, 2, 8, 9, 3, talent="Best for " + WELFARE, arm=LAW).who
    assert (who.service, who.arm, who.rank) == ("guardian", LAW, "Initiate")
    assert (who.talents, who.skills) == ({"Telekinesis": 2, "Awareness": 1}, {"Streetwise": 1})
    assert (who.age, who.terms, career.stage) == (19, 1, "year")


def test_a_late_start_makes_a_short_term_that_counts_whole():
    career = recruit(age=21, talents=dict.fromkeys(TALENTS[LAW], 1))
    play(career, 2, 2, 2, *NO_GROWTH, 3, talent="Best for " + WELFARE)
    assert (career.age, career.terms, career.stage) == (22, 1, "term's end")
    assert career.order.muster_rolls == 1


def test_automatic_enlistment_rethrows_strength_and_grants_the_arms_talents():
    career = newcomer(automatic_enlistment=True)
    assert play(career, *SEVENS, 4, 2, 5).who.psionic_strength == 5
    played = play(career, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, arm=COVERT, talent="Telepathy")
    assert played.who.talents == dict.fromkeys(TALENTS[COVERT], 1)
    assert played.thrown("talent") == [(5, -1), (6, -2)]
    assert (played.who.arm, played.who.age) == (COVERT, 19)


@pytest.mark.parametrize(("before", "after"), [("777772", "77777B"), ("77777C", "77777C")])
def test_the_referee_may_make_every_guardian_a_knight(before, after):
    talents = dict.fromkeys(TALENTS[LAW], 1)
    career = recruit(before, talents=talents, options=Options(all_knights=True))
    played = play(career, 2, 2, 2, *NO_GROWTH, 3, talent="Best for " + WELFARE, arm=LAW)
    assert played.who.upp == after
