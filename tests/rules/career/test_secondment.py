import pytest

from rules.career import events
from rules.career.state import Options
from tests.rules.scripts import LAW, NO_GROWTH, at_least, guardian, play

SECONDED = (6, 3)  # in Law Enforcement
# An Infantry officer's year in garrison, where officers are not promoted: assignment, command.
GARRISON = (7, 2)


def lent_to_the_army(**state):
    """Through enlistment and initial training, which give SMG and Heavy Weapons."""
    career = guardian(**state)
    answers = {"secondment": "army", "arm": "Infantry", "cascade": "SMG"}
    return play(career, *SECONDED, 7, 3, *NO_GROWTH, **answers)


def test_a_seconded_guardian_trains_is_commissioned_and_serves_the_hosts_years():
    played = lent_to_the_army(rank=2)
    career, who = played.career, played.who
    assert played.years == ["Seconded", "Initial Training"]
    assert (who.skills, who.age) == ({"SMG": 1, "Heavy Weapons": 1}, 20)
    assert (who.service, who.arm, who.rank) == ("guardian", LAW, "Second Lieutenant")
    assert [play(career, *GARRISON, *NO_GROWTH).years for _ in range(2)] == [["Garrison"]] * 2
    play(career, 12, 1, muster="Cash")  # a 12 forces nothing
    assert (who.rank, who.credits, career.stage, career.tour) == (
        "Novice",
        2000,
        "term's end",
        None,
    )
    assert play(career, 5).events(events.Left)[0].why == "refused"
    assert play(career).career.stage == "done"  # the term's roll is spent, and rank adds none


def test_in_a_terms_last_year_there_is_no_time_for_training():
    career = guardian(age=21)
    played = play(career, *SECONDED, 7, *GARRISON, *NO_GROWTH, secondment="army", arm="Infantry")
    assert (played.years, played.who.skills) == (["Seconded", "Garrison"], {})
    assert (played.who.rank, career.stage) == ("Second Lieutenant", "term's end")


def test_talents_grow_in_every_seconded_year():
    career = lent_to_the_army().career
    assert play(career, *GARRISON, 8, 9).who.talents == {"Telekinesis": 2, "Awareness": 1}
    recruiting = play(career, 11, 5, 7, 10)
    assert (recruiting.years, recruiting.who.talents["Awareness"]) == (["Recruiting"], 2)


def test_an_alternate_rank_catches_up_on_the_return():
    career = lent_to_the_army(age=20, options=Options(ranks="alternate")).career
    assert play(career, *GARRISON, 8, 2).who.rank == "Second Lieutenant"
    assert play(career, 2, 1, muster="Cash").who.rank == "Novice"


@pytest.mark.parametrize(
    ("service", "throws", "employer", "arm", "rank"),
    [
        ("navy", (5, 1, 1, *NO_GROWTH), "Imperial Navy", "Engineering", "Ensign"),
        ("scouts", (7, *NO_GROWTH), "Scouts", "Operations", "Administrator Trainee"),
        ("merchants", (1, 3, 2, 2, *NO_GROWTH), "Subsector-wide Line", "Purser", "Junior Purser"),
    ],
)
def test_each_host_places_a_guardian_as_an_officer(service, throws, employer, arm, rank):
    played = play(guardian(), *SECONDED, 12, *throws, secondment=service)
    tour = played.career.tour
    assert (tour.employer, tour.arm, played.who.rank, played.who.age) == (employer, arm, rank, 20)


@pytest.mark.parametrize(
    ("promotion", "reenlistment", "answers", "stays"),
    [
        (5, 12, {}, False),
        (6, 6, {}, False),
        (6, 7, {"stay": "no"}, False),
        (6, 7, {"stay": "yes"}, True),
    ],
)
def test_one_promoted_and_reenlisted_may_stay_and_serve_on_by_the_year(
    promotion, reenlistment, answers, stays
):
    career = lent_to_the_army(age=20).career
    play(career, 2, 2, 12, 2, promotion - 1, 2, *NO_GROWTH, risk="0")  # a raid; +1 for Edu 7
    if not stays:
        who = play(career, reenlistment, 1, muster="Cash", **answers).who
        assert (who.service, who.arm, who.rank) == ("guardian", LAW, "Initiate")
        return
    who = play(career, reenlistment, **answers).who
    assert (who.service, who.arm, who.rank, who.terms) == (
        "army",
        "Infantry",
        "First Lieutenant",
        2,
    )
    assert play(career, *GARRISON).thrown("experience") == []
    assert (career.muster_rolls, career.order.muster_rolls) == (2, 0)


@pytest.mark.parametrize("fate", ["injury", "death"])
def test_one_who_falls_in_the_hosts_service_leaves_as_a_guardian(fate):
    career = lent_to_the_army(rank=3).career
    throws, answers = ((1,), {"injury": "Str"}) if fate == "injury" else ((), {})
    who = play(career, 2, 2, 2, *throws, risk="0", fate=fate, **answers).who
    assert (who.service, who.rank, who.alive) == ("guardian", "Warden", fate == "injury")
    assert (career.tour, career.rank, career.muster_rolls) == (None, 0, 1)


def by_book_1(**state):
    return guardian(options=Options(secondment="book1"), **state)


def army_year(career, *throws, **answers):
    """Enlists, survives and learns Air/Raft in a term's last year; promotion is thrown first."""
    promotion, *rest = throws
    script = (*SECONDED, 7, 7, promotion, 2, *rest)
    return play(career, *script, secondment="army", table="Service Skills", **answers)


def test_secondment_fills_the_term_with_a_skill_roll_a_year():
    career = by_book_1(rank=2)
    played = play(
        career, *SECONDED, 7, 3, 2, 2, 2, 2, 7, 1,
        secondment="army", table=["Service Skills"] * 3, muster="Cash",
    )  # fmt: skip
    assert played.events(events.Promoted) == [events.Promoted("Lieutenant", commissioned=True)]
    assert (played.who.skills, played.who.credits) == ({"Air/Raft": 3}, 2000)
    assert (played.who.service, played.who.rank, played.who.age) == ("guardian", "Novice", 22)
    assert play(career, 5).events(events.Left)[0].why == "refused"
    assert play(career).career.stage == "done"  # the term's roll is spent, and rank adds none


def test_secondment_shows_each_services_chances():
    shown = army_year(by_book_1(age=21), 2, 7, 1, muster="Cash").asked["secondment"][0]
    needs = {"navy": (8, 3), "marines": (9, 6), "army": (2, 3), "scouts": (6, 7)}
    needs["merchants"] = (4, 3)
    assert shown == {name: tuple(map(at_least, pair)) for name, pair in needs.items()} | {
        "draft": ()
    }


@pytest.mark.parametrize(("choice", "enlistment"), [("draft", ()), ("marines", (8,))])
def test_a_seconded_draftee_is_commissioned_and_never_sent_to_other(choice, enlistment):
    played = play(
        by_book_1(age=21), *SECONDED, *enlistment, 6, 6, 1, 7, 2, 2, 2, 1,
        secondment=choice, table="Service Skills", muster="Cash",
    )  # fmt: skip
    assert played.events(events.Joined)[0] == events.Joined("navy", "seconded")
    assert played.events(events.Promoted)[0].rank == "Ensign"


def test_the_scouts_give_a_seconded_guardian_no_rank_and_no_pilot_skill():
    played = play(
        by_book_1(age=21), *SECONDED, 7, 7, 2, 12, 1,
        secondment="scouts", table="Service Skills", muster="Cash",
    )  # fmt: skip
    assert (played.who.skills, played.events(events.Promoted)) == ({"Vacc Suit": 1}, [])


@pytest.mark.parametrize(
    ("promotion", "reenlistment", "answers"), [(4, 12, {}), (5, 6, {}), (5, 12, {"stay": "no"})]
)
def test_staying_needs_promotion_and_reenlistment_and_is_never_forced(
    promotion, reenlistment, answers
):
    played = army_year(by_book_1(age=21), promotion, reenlistment, 1, muster="Cash", **answers)
    assert (played.who.rank, played.career.stage) == ("Initiate", "term's end")


@pytest.mark.parametrize("rank", [1, 6])
def test_one_who_stays_keeps_guardian_rolls_and_has_rank_rolls_once(rank):
    career = by_book_1(rank=rank, age=25, terms=2)
    who = army_year(career, 5, 7, stay="yes").who
    assert (who.service, who.rank, career.stage) == ("army", "Captain", "term")
    play(career, 7, 2, 2, 7, table="Service Skills", reenlist="no")
    # A roll for each of three terms; then 1 for a Captain, or instead 2 for a Tutor.
    rolls = 4 if rank == 1 else 5
    play(career, *[1] * rolls, muster=["Benefits"] * (rolls - 2) + ["Cash"] * 2)
    assert (who.possessions, who.credits) == (["Low Passage"] * (rolls - 2), 4000)


def test_a_failed_survival_on_secondment_is_handled_as_for_a_guardian():
    career = by_book_1()
    who = play(career, *SECONDED, 7, 2, 6, secondment="army", fate="injury", injury="Dex").who
    assert (who.upp, who.rank, who.service) == ("747777", "Initiate", "guardian")
    assert play(career, 1, muster="Cash").who.credits == 2000


def test_nobody_stays_on_after_a_seventh_term():
    played = army_year(by_book_1(age=21, terms=7), 12, 12, 1, muster="Cash")
    assert (played.who.service, played.career.stage) == ("guardian", "term's end")
