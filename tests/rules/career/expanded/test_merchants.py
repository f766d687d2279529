import pytest

from tests.rules.scripts import applicant, play, touring

APPRENTICE, O1 = 2, 3
ROUTE, CHARTER, SPECULATIVE, SPECIAL = 5, 7, 8, 12  # in a small line


def merchant(department="Purser", upp="777777", line="Interface Line", **state):
    return touring(line, department, upp, **state)


def examined(department="Purser", *, may_sit=True, since=21, **state):
    tour = {"may_sit_exam": may_sit, "rank_since": since}
    return merchant(department, stage="term's end", age=22, tour=tour, **state)


@pytest.mark.parametrize(
    ("line", "throws", "department"),
    [
        ("Megacorporation", (6, 4), "Sales"),
        ("Fledgling Line", (4, 4), "Engineering"),
        ("Free Traders", (4,), "Free Trader"),
    ],
)
def test_the_line_sets_enlistment_and_department_and_gives_no_training(line, throws, department):
    played = play(*applicant("merchants"), *throws, employer=line)
    assert played.thrown("enlistment") == [(throws[0] + 3, 3)]
    assert (played.who.arm, played.who.rank, played.who.age) == (department, "Crewman", 18)


def test_a_bonus_is_half_a_roll_on_the_cash_table():
    played = play(merchant(skills={"Steward": 2}), SPECULATIVE, 2, 10, 4)
    assert (played.thrown("bonus"), played.who.credits) == ([(11, 1)], 10_000)
    assert played.career.cash_rolls == 0


@pytest.mark.parametrize(
    ("department", "rank", "tables"),
    [
        ("Engineering", 1, ["Shipboard"]),
        ("Purser", APPRENTICE, ["Shipboard", "Officer", "Mercantile", "Medic"]),
        ("Sales", 1, ["Mercantile", "Planet Life"]),
        ("Deck", O1 + 3, ["Shipboard", "Officer", "Mercantile", "Master"]),
    ],
)
def test_department_and_rank_open_skill_tables(department, rank, tables):
    position = [2] * (rank >= O1)
    played = play(merchant(department, rank=rank), ROUTE, *position, 12, 1, table=department)
    assert list(played.asked["table"][0]) == [department, "Merchant Life", *tables]


@pytest.mark.parametrize(
    ("line", "throws", "after", "department"),
    [
        ("Megacorporation", (2, 2, ROUTE, 2), "Sector-wide Line", "Purser"),
        ("Fledgling Line", (2, ROUTE, 4, 2, 2), "Free Traders", "Free Trader"),
    ],
)
def test_a_transfer_moves_one_line_once_a_year(line, throws, after, department):
    played = play(merchant(line=line), *throws)
    assert (played.career.tour.employer, played.who.arm) == (after, department)
    assert played.years == ["Route"]


def test_a_free_traders_captain_who_moves_up_joins_the_deck():
    career = merchant("Free Trader", line="Free Traders", rank=O1 + 4)
    who = play(career, 2, ROUTE, 2, 2).who
    assert (career.tour.employer, who.arm, who.rank) == ("Fledgling Line", "Deck", "Captain")


@pytest.mark.parametrize(
    ("rank", "throws", "may_sit"),
    [
        (1, (ROUTE, 2), True),
        (1, (CHARTER, 2), False),
        (O1, (ROUTE, 6, 2), True),
        (O1, (ROUTE, 5, 2), False),
    ],
)
def test_a_route_opens_the_exam_to_a_hand_and_a_position_to_an_officer(rank, throws, may_sit):
    assert play(merchant(rank=rank), *throws).career.tour.may_sit_exam == may_sit
    career = examined(may_sit=may_sit, rank=rank, skills={"Steward": 2})
    assert bool(play(career, *[2] * may_sit, 2).thrown("examination")) == may_sit


@pytest.mark.parametrize(
    ("rank", "skills", "exam", "after"),
    [
        (1, {}, [5], "Steward"),
        (1, {"Steward": 1}, [5], "Junior Purser"),
        (O1, {"Steward": 1}, [], "Junior Purser"),
        (O1, {"Steward": 2}, [5], "Assistant Purser"),
        (O1, {"Medical": 1}, [6], "Assistant Medic"),
        (O1 + 3, {"Admin": 1}, [], "Chief Purser"),
    ],
)
def test_an_exam_at_the_terms_end_needs_the_posts_skill(rank, skills, exam, after):
    played = play(examined(rank=rank, skills=skills), *exam, 2)
    assert [target for target, _ in played.thrown("examination")] == exam
    assert played.who.rank == after


def test_a_draftee_sits_no_exam_in_the_first_term():
    assert play(examined(drafted=True), 2).who.rank == "Crewman"


@pytest.mark.parametrize(("since", "after"), [(19, "Steward"), (18, "Crewman")])
def test_an_apprentice_officer_has_four_years_to_pass(since, after):
    assert play(examined(rank=APPRENTICE, since=since), 2).who.rank == after


def test_a_full_term_at_o4_leads_to_the_deck():
    who = play(examined(rank=O1 + 3, since=18), 2).who
    assert (who.arm, who.rank) == ("Deck", "1st Officer")


def test_a_junior_may_change_department_on_reenlisting():
    played = play(examined(may_sit=False, rank=O1), 3, reenlist="yes", transfer="Deck")
    assert list(played.asked["transfer"][0]) == ["Purser", "Engineering", "Deck"]
    assert played.who.rank == "4th Officer"


def test_special_duty_may_commission_or_give_an_exam_at_once():
    assert play(merchant(), SPECIAL, 6).who.rank == "Steward"
    career = merchant(upp="777797", rank=O1, skills={"Steward": 2})
    assert play(career, SPECIAL, 6, 5).who.rank == "Assistant Purser"


def test_a_school_moves_its_pupils_below_captain_to_its_department():
    hand = play(merchant(), SPECIAL, 3, 5, 4, 4, 4).who
    assert (hand.arm, hand.skills) == ("Deck", {"Navigation": 1})
    captain = merchant("Deck", rank=O1 + 4)
    assert play(captain, 11, 6, 1, 1, 1, 1).who.arm == "Deck"
    captain.tour.may_sit_exam = True
    assert play(captain, 2, 2).thrown("examination") == [(8, 1)]  # for Business School


@pytest.mark.parametrize(
    ("rank", "rolls", "ships"), [(O1 + 3, 3, []), (O1 + 4, 4, ["Free Trader (40 years owing)"])]
)
def test_a_free_traders_captain_leaves_with_the_ship(rank, rolls, ships):
    career = merchant("Free Trader", line="Free Traders", rank=rank, stage="mustering out")
    assert play(career, *[2] * rolls, muster=["Benefits"] * rolls).who.possessions == ships
