from itertools import product

import pytest

from rules.career import events
from rules.career.state import Options, new_career
from rules.tables.book1 import SERVICES
from tests.rules.scripts import at_least, play, serving

PERSONAL, SERVICE = "Personal Development", "Service Skills"
EDUCATION, ADVANCED = "Education", "Advanced Education"


def test_jamison_replays():
    terms = [
        (11, 7, 10, 1, 5, 2, 5, 7),
        (3, 12, 3, 6, 6),
        (9, 8, 5, 10),
        (7, 12, 5, 6, 12, 7, 9, 7),
        (7, 10, 5, 3, 9, 6, 11, 3),
    ]
    tables = [PERSONAL, PERSONAL, SERVICE, SERVICE, PERSONAL, SERVICE, SERVICE, PERSONAL, SERVICE]
    who = play(
        new_career("Jamison", "merchants", Options()),
        *(6, 8, 8, 12, 8, 9, 5),
        *(throw for term in terms for throw in term),
        *(4, 5, 6, 2, 6, 6, 6),
        1,  # the 1981 rules give him an eighth roll, spent here on a second passage
        whole=True,
        table=[*tables, ADVANCED, EDUCATION],
        cascade=["Dagger", "Body Pistol", "Cutlass", "SMG"],
        reenlist=["yes"] * 4,
        muster=["Cash", *["Benefits with DM"] * 6, "Benefits"],
    ).who
    assert (who.rank, who.upp, who.age, who.terms) == ("Captain", "779C99", 38, 5)
    assert who.skills == {
        "Dagger": 1, "Cutlass": 1, "Vacc Suit": 1, "Pilot": 2, "Body Pistol": 1, "SMG": 1,
        "Electronics": 3,
    }  # fmt: skip
    assert (who.credits, who.pension) == (20_000, 4000)
    assert who.possessions == ["Low Passage", "Free Trader (10 years owing)", "Low Passage"]


@pytest.mark.parametrize(
    ("service", "percent", "counted"),
    [
        ("navy", 56.5, (3, 4)),
        ("marines", 46.3, (3, 0)),
        ("army", 97.6, (1, 2)),
        ("scouts", 77.1, (3, 0)),
        ("merchants", 82.2, (0, 3)),
        ("other", 97.2, (0, 1)),
    ],
)
def test_the_exact_chance_of_enlisting(service, percent, counted):
    chance = 0
    for pair in product(range(2, 13), repeat=2):
        rolled = [dict(zip(counted, pair, strict=True)).get(index, 7) for index in range(6)]
        played = play(new_career("Test", service, Options()), *rolled, 12)
        [(target, dm)] = played.thrown("enlistment")
        weight = (6 - abs(pair[0] - 7)) * (6 - abs(pair[1] - 7)) / 36**2
        chance += weight * at_least(target - dm)
    assert round(chance * 100, 1) == percent


@pytest.mark.parametrize(
    ("die", "service", "skills"),
    [
        (1, "navy", {}),
        (2, "marines", {"Cutlass": 1}),
        (3, "army", {"Rifle": 1}),
        (4, "scouts", {"Pilot": 1}),
        (5, "merchants", {}),
        (6, "other", {}),
    ],
)
def test_a_failed_enlistment_is_drafted_with_the_services_entry_skill(die, service, skills):
    who = play(new_career("Test", "navy", Options()), *[7] * 6, 7, die).who
    assert (who.service, who.skills) == (service, skills)


def test_a_draftee_cannot_be_commissioned_in_the_first_term():
    career = serving("navy", drafted=True)
    assert play(career, 7, 2, 2, 7, table=[SERVICE] * 2, reenlist="yes").who.rank is None
    assert play(career, 7, 10, 2, 2, 2, 7, table=[SERVICE] * 2, reenlist="yes").who.rank == "Ensign"


@pytest.mark.parametrize(
    ("service", "terms", "throws", "rolls"),
    [
        ("navy", 0, [9], 2),
        ("navy", 1, [9], 1),
        ("navy", 0, [10, 7], 3),
        ("navy", 0, [10, 8], 4),
        ("scouts", 0, [], 2),
        ("scouts", 1, [], 2),
    ],
)
def test_skill_rolls_come_from_the_term_commission_and_promotion(service, terms, throws, rolls):
    career = serving(service, terms=terms)
    played = play(career, 7, *throws, *[2] * rolls, 7, table=[SERVICE] * rolls, reenlist="no")
    assert played.who.skills == {"Vacc Suit": rolls}


@pytest.mark.parametrize(("upp", "tables"), [("777777", 3), ("777787", 4)])
def test_the_fourth_table_needs_edu_eight(upp, tables):
    played = play(serving("other", upp, terms=1), 7, 2, 7, table=SERVICE, reenlist="no")
    assert len(played.asked["table"][0]) == tables
    assert played.asked["reenlist"][0]["yes"] == (at_least(5),)


def test_a_cascade_is_narrowed_when_gained():
    career = serving("other", terms=1)
    played = play(career, 7, 1, 7, table=SERVICE, cascade="Hovercraft", reenlist="no")
    assert played.who.skills == {"Hovercraft": 1}


@pytest.mark.parametrize(("upp", "die"), [("F77777", 1), ("777771", 6)])
def test_characteristics_stay_between_one_and_fifteen(upp, die):
    assert (
        play(serving("other", upp, terms=1), 7, die, 7, table=PERSONAL, reenlist="no").who.upp
        == upp
    )


@pytest.mark.parametrize(("age", "after"), [(18, 20), (21, 22)])
def test_an_injury_ends_the_career_two_years_into_a_term_that_earns_no_roll(age, after):
    career = serving("scouts", age=age)
    play(career, 6, fate="injury", whole=True)
    assert (career.character.alive, career.age, career.terms) == (True, after, 0)


def test_a_failed_survival_can_be_death_in_any_service():
    played = play(serving("scouts", options=Options(death_only=True)), 6)
    assert (played.who.alive, played.events(events.Left)[0].why) == (False, "killed")


@pytest.mark.parametrize(("upp", "dm"), [("777757", 0), ("777767", 2)])
def test_the_army_survival_dm_needs_edu_six(upp, dm):
    assert play(serving("army", upp), 2, fate="death").thrown("survival") == [(5, dm)]


@pytest.mark.parametrize(
    ("service", "die", "upp"),
    [("navy", 3, "777797"), ("army", 3, "777797"), ("marines", 2, "777977")],
)
def test_the_two_point_benefits_give_two_points(service, die, upp):
    career = serving(service, stage="mustering out", muster_rolls=1)
    assert play(career, die, muster="Benefits").who.upp == upp


def test_the_navy_gives_soc_once_at_rank_five_and_once_at_six():
    career, soc = serving("navy", terms=1, rank=3), []
    for throws in ([8, 2, 2], [8, 2, 2], [7, 2], [8, 2, 2], [2]):
        career.age, rolls = 18, max(len(throws) - 1, 1)
        played = play(career, 7, *throws, 7, table=[SERVICE] * rolls, reenlist="yes")
        soc.append(played.who.scores[5])
    assert soc == [7, 8, 8, 9, 9]


def test_the_merchants_have_no_sixth_rank():
    played = play(serving("merchants", terms=1, rank=5), 7, 2, 7, table=SERVICE, reenlist="no")
    assert (played.thrown("promotion"), len(SERVICES["merchants"].ranks)) == ([], 5)


@pytest.mark.parametrize(("service", "skill"), [("marines", "Revolver"), ("army", "SMG")])
def test_a_commission_brings_its_weapon_skill(service, skill):
    career = serving(service, terms=1)
    played = play(career, 7, 12, 2, 1, 1, 7, table=[PERSONAL] * 2, reenlist="no")
    assert played.who.skills == {skill: 1}
