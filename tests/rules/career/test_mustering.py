import pytest

from rules.career import events
from tests.rules.scripts import guardian, play, serving


def leaving(service, rolls=1, **state):
    return serving(service, stage="mustering out", muster_rolls=rolls, **state)


def passages(career, rolls):
    return play(career, *[1] * rolls, muster=["Benefits"] * rolls).who


@pytest.mark.parametrize(("rank", "extra"), [(5, 0), (6, 2), (11, 2), (12, 3), (15, 3)])
def test_a_guardian_has_a_roll_a_term_and_more_for_teaching_rank(rank, extra):
    career = guardian(rank=rank, terms=2, stage="mustering out")
    assert passages(career, 2 + extra).possessions == ["Low Passage"] * (2 + extra)


@pytest.mark.parametrize(("rank", "extra"), list(enumerate([0, 1, 1, 2, 2, 3, 3])))
def test_book_one_ranks_add_one_two_or_three_rolls(rank, extra):
    assert len(passages(leaving("navy", rank=rank), 1 + extra).possessions) == 1 + extra


@pytest.mark.parametrize(("spent", "cash"), [(0, 3000), (1, 2000)])
def test_at_most_three_rolls_of_a_life_go_on_cash(spent, cash):
    career = guardian(terms=4, stage="mustering out", cash_rolls=spent)
    assert play(career, 1, 1, 1, 1, muster=["Cash"] * (3 - spent)).who.credits == cash


def test_gambling_may_add_one_on_the_cash_table():
    gambler = {"skills": {"Gambling": 1}}
    assert play(leaving("other", **gambler), 6, muster="Cash with DM").who.credits == 100_000
    assert play(leaving("other", **gambler), 6, muster="Cash").who.credits == 50_000
    career = guardian(stage="mustering out", **gambler)
    assert play(career, 6, muster="Cash with DM").who.credits == 40_000
    novice = play(leaving("other"), 6, muster="Cash")
    assert list(novice.asked["muster"][0]) == ["Benefits", "Cash"]


def test_high_rank_may_add_one_on_the_benefits_table():
    def offered(career, rolls):
        shown = play(career, *[1] * rolls, muster=["Benefits"] * rolls).asked["muster"][0]
        return shown.get("Benefits with DM", [None])[-1]

    assert [offered(leaving("navy", rank=4), 3), offered(leaving("navy", rank=5), 4)] == [
        None,
        "+2 Soc",
    ]
    o4, o5 = (guardian(rank=rank, stage="mustering out") for rank in (9, 10))
    assert [offered(o4, 3), offered(o5, 3)] == [None, "Travellers' Aid Society"]


def test_a_weapon_is_named_at_once_and_a_repeat_may_be_skill():
    career = guardian(terms=4, stage="mustering out")
    weapons = ["Foil", "Skill in Foil", "Sword", "SMG"]
    played = play(career, 4, 4, 4, 5, muster=["Benefits"] * 4, weapon=weapons)
    assert (played.who.possessions, played.who.skills) == (["Foil", "Sword", "SMG"], {"Foil": 1})
    assert [len(shown) for shown in played.asked["weapon"]] == [11, 12, 12, 10]


@pytest.mark.parametrize(
    ("service", "die", "item"),
    [("navy", 5, "Travellers' Aid Society"), ("scouts", 6, "Scout Ship")],
)
def test_a_second_membership_or_scout_ship_gives_nothing(service, die, item):
    assert play(leaving(service, 2), die, die, muster=["Benefits"] * 2).who.possessions == [item]


@pytest.mark.parametrize(
    ("rolls", "ship"), [(3, "Free Trader (20 years owing)"), (5, "Free Trader"), (6, "Free Trader")]
)
def test_each_further_free_trader_pays_off_ten_years(rolls, ship):
    career = leaving("merchants", rolls - 3, rank=5)
    assert play(career, *[6] * rolls, muster=["Benefits with DM"] * rolls).who.possessions == [ship]


@pytest.mark.parametrize(("terms", "pension"), [(4, 0), (5, 4000), (6, 6000), (9, 12_000)])
def test_a_pension_starts_at_five_terms_but_never_for_scouts_or_other(terms, pension):
    for service in ("navy", "marines", "army", "merchants"):
        assert play(leaving(service, 0, terms=terms)).who.pension == pension
    for service in ("scouts", "other"):
        assert play(leaving(service, 0, terms=terms)).who.pension == 0
    assert passages(guardian(terms=terms, stage="mustering out"), terms).pension == pension


def test_skills_are_lowered_to_int_plus_edu_and_kept_at_zero():
    skills = {"Pilot": 4, "Legal": 1, "Admin": 2}
    career = guardian(upp="777227", skills=skills, talents={"Awareness": 5}, stage="mustering out")
    played = play(career, 2, muster="Benefits", limit=["Legal", "Pilot"])  # +1 Int comes first
    assert played.who.skills == {"Pilot": 3, "Legal": 0, "Admin": 2}
    assert list(played.asked["limit"][1]) == ["Pilot", "Admin"]
    assert played.who.talents["Awareness"] == 5


def test_the_limit_holds_in_book_one_and_one_skill_is_lowered_unasked():
    played = play(leaving("scouts", 0, upp="777117", skills={"Pilot": 4}))
    assert played.events(events.Lowered) == [events.Lowered("Pilot", 3), events.Lowered("Pilot", 2)]


def test_the_history_shows_a_mustering_dm_only_where_it_was_taken():
    answers = ["Benefits", "Benefits with DM", "Cash", "Cash with DM"]
    played = play(leaving("navy", rank=5, skills={"Gambling": 1}), 1, 1, 1, 1, muster=answers)
    assert [rolled.dm for rolled in played.events(events.Rolled)] == [0, 1, 0, 1]
