from copy import deepcopy

import pytest

from rules.career import events
from rules.career.engine import Replay
from rules.career.life import Life
from rules.career.standing_orders import ALWAYS_ASK, StandingOrders
from rules.career.trimming import levels_by_worth
from rules.tables.book1 import CASCADES
from rules.tables.loader import default_tables
from tests.rules.scripts import COVERT, LAW, at_least, guardian, recruit, serving


def answer(orders, topic, choices, career=None):
    return orders.answer(topic, Life(career or guardian(), default_tables(), None, {}), choices)


@pytest.mark.parametrize(
    ("needs", "taken"), [(1, ["1", "3", "5"]), (3, ["0", "1", "3"]), (7, ["0", "0", "0"])]
)
def test_a_standing_risk_keeps_a_least_chance_of_survival(needs, taken):
    risks = {str(risk): (at_least(needs + risk), 0.5) for risk in range(13 - needs)}
    assert [
        answer(StandingOrders(each), "risk", risks) for each in ("none", "some", "much")
    ] == taken


@pytest.mark.parametrize("topic", ["risk", "general", "missions", "promotion", "talent", "muster"])
def test_any_standing_order_can_be_left_to_the_player(topic):
    assert answer(ALWAYS_ASK, topic, {"yes": (), "no": ()}) is None


@pytest.mark.parametrize(
    "topic", ["table", "cascade", "field", "weapon", "reenlist", "fate", "limit"]
)
def test_no_standing_order_picks_a_skill_or_ends_a_career(topic):
    assert answer(StandingOrders(hope=LAW, cash_rolls=3), topic, {LAW: (), "yes": ()}) is None


def test_a_hope_is_followed_until_there_is_something_to_lose():
    orders, stay = StandingOrders(hope=COVERT), {"yes": (0.3,), "no": ()}
    assert answer(orders, "talent", {"Best for " + COVERT: (0.1,), "Telepathy": (0.7,)}).endswith(
        COVERT
    )
    assert [answer(orders, "academy", stay, recruit(age=age)) for age in (20, 21)] == ["yes", None]
    assert answer(orders, "arm", {LAW: (), COVERT: ()}) == COVERT
    assert answer(orders, "arm", {LAW: (), "Hold out for " + COVERT: (0.1,)}) is None


@pytest.mark.parametrize("cash_rolls", range(4))
def test_mustering_out_may_be_split_in_one_answer(cash_rolls):
    career = serving("army", stage="mustering out", muster_rolls=4, skills={"Gambling": 1})
    replay = Replay([], {"weapon": lambda *_: "Rifle"}, StandingOrders(cash_rolls=cash_rolls))
    life, question = replay.play(career, default_tables(), b"seed")
    rolls = [(e.table, e.dm) for e in life.history if type(e) is events.Rolled]
    assert (question, rolls) == (
        None,
        [("Cash", 1)] * cash_rolls + [("Benefits", 0)] * (4 - cash_rolls),
    )


def test_a_change_of_orders_rerolls_nothing():
    for seed in range(30):
        career, answers = guardian(upp="777977"), []
        told = [
            Replay(answers, orders=orders).play(deepcopy(career), default_tables(), b"%d" % seed)
            for orders in (StandingOrders("none", "seek"), StandingOrders("much", "avoid"))
        ]
        assert answers
        assert told[0][0].history == told[1][0].history


def test_unrated_and_low_skills_are_the_first_to_go():
    assert levels_by_worth({"Pilot": 1, "Rifle": 2, "Legal": 1, "Admin": 0}) == [
        ("Legal", 1), ("Rifle", 2), ("Rifle", 1), ("Pilot", 1),
    ]  # fmt: skip


def test_keeping_to_ones_weapons_takes_the_best_and_asks_of_a_new_kind():
    career, known = guardian(), StandingOrders(cascades="known")
    career.character.skills = {"Revolver": 1, "Rifle": 2}
    assert answer(known, "cascade", CASCADES["Gun Combat"], career) == "Rifle"
    assert answer(known, "cascade", CASCADES["Blade Combat"], career) is None
    assert answer(StandingOrders(), "cascade", CASCADES["Gun Combat"], career) is None
