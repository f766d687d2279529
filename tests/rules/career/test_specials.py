import pytest

from rules.career import events
from rules.career.state import Options
from tests.rules.scripts import COVERT, RANKS, WELFARE, guardian, play

# Law Enforcement's throws for each, and Social Welfare's for the mission.
CROSS, SCHOOL, _, SHIP, RECRUITING, TEACHING = ((6, die) for die in range(1, 7))
MISSION = (5, 3)


def test_cross_training_rolls_on_another_arms_table():
    played = play(guardian(), *CROSS, 3, cross_training=COVERT)
    assert list(played.asked["cross-training"][0]) == [WELFARE, COVERT]
    assert (played.who.skills, played.career.order.cross_trained) == ({"Recon": 1}, [COVERT])


@pytest.mark.parametrize(
    ("die", "skill"),
    list(enumerate(["Admin", "Medical", "Computer", "Electronics", "Gravitics", "Mechanical"], 1)),
)
def test_specialist_school_gives_one_level_and_takes_a_year(die, skill):
    who = play(guardian(), *SCHOOL, die).who
    assert (who.skills, who.age) == ({skill: 1}, 20)


def test_ship_training_gives_each_skill_on_three_and_may_be_repeated():
    career = guardian()
    assert set(play(career, *SHIP, 3, 2, 3, 2, 3).who.skills) == {
        "Vacc Suit", "Navigation", "Computer",
    }  # fmt: skip
    assert play(career, *SHIP, 3, 3, 2, 3, 2).who.skills == {
        "Vacc Suit": 2, "Pilot": 1, "Navigation": 1, "Engineering": 1, "Computer": 1,
    }  # fmt: skip


@pytest.mark.parametrize(("school", "dice"), [(SCHOOL, [1]), (SHIP, [1] * 5)])
@pytest.mark.parametrize(("rank", "after"), [(2, "Tutor"), (6, "Tutor"), (7, "Mentor")])
def test_level_two_makes_an_instructor_from_the_second_posting(school, dice, rank, after):
    career = guardian(rank=rank, skills={"Computer": 2})
    assert "Instruction" not in play(career, *school, *dice).who.skills
    played = play(career, *school)
    who = played.who
    assert len(played.events(events.Promoted)) == (rank < 6)
    assert (who.skills["Instruction"], who.skills["Computer"], who.rank) == (1, 2, after)


def test_each_school_counts_its_own_postings_and_skills():
    career = guardian(skills={"Pilot": 2})
    play(career, *SCHOOL, 1)
    play(career, *SCHOOL, 1)
    assert play(career, *SHIP, 1, 1, 1, 1, 1).who.skills == {"Pilot": 2, "Admin": 2}


@pytest.mark.parametrize(
    ("soc", "roll", "after", "rolls"),
    [("5", 8, "5", 1), ("5", 9, "B", 2), ("B", 9, "C", 2), ("F", 9, "F", 2)],
)
def test_a_diplomatic_mission_ennobles_on_nine_and_adds_a_roll(soc, roll, after, rolls):
    played = play(guardian(WELFARE, "77777" + soc), *MISSION, roll)
    assert (played.who.upp[5], played.career.order.muster_rolls) == (after, rolls)


@pytest.mark.parametrize(("dice", "skill"), [((4, 3), "Liaison"), ((3, 4), "Streetwise")])
def test_recruiting_gives_its_skill_and_two_more_on_four(dice, skill):
    assert play(guardian(), *RECRUITING, *dice).who.skills == {"Recruiting": 1, skill: 1}


@pytest.mark.parametrize("ranks", ["throws", "none"])
@pytest.mark.parametrize(("rank", "after"), [(1, 6), (5, 6), (6, 7), (15, 15)])
def test_teaching_gives_instruction_and_a_commission_or_promotion(ranks, rank, after):
    played = play(guardian(rank=rank, options=Options(ranks=ranks)), *TEACHING)
    assert (played.who.skills, played.who.rank) == ({"Instruction": 1}, RANKS[after - 1])
    told = [events.Promoted(RANKS[after - 1], commissioned=rank < 6)] if after > rank else []
    assert played.events(events.Promoted) == told


@pytest.mark.parametrize(
    ("ranks", "level", "rank", "after"),
    [("combined", 5, 2, 2), ("combined", 6, 2, 6), ("combined", 6, 6, 6), ("alternate", 2, 2, 2)],
)
def test_teaching_never_lifts_a_rank_past_the_talent_cap(ranks, level, rank, after):
    career = guardian(rank=rank, talents={"Awareness": level}, options=Options(ranks=ranks))
    played = play(career, *TEACHING)
    assert (played.who.rank, len(played.events(events.Promoted))) == (
        RANKS[after - 1],
        after > rank,
    )
