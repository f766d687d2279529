from rules.centre import Candidate, Centre
from rules.character import Character
from rules.standing import Grant, Override, Sitting, Standing, rulings, standing_from
from rules.tables.loader import default_tables


def sat(level, verdict, at=0, **terms):
    return Sitting("Pilot", level, at, None, verdict, verdict, **terms)


def standing(*records):
    return standing_from(list(enumerate(records)))


def test_the_rating_is_the_best_pass_and_each_failure_starts_a_wait():
    held = standing(sat("B", "pass"), sat("D", "pass"), sat("A", "fail", 5), sat("A", "fail", 9))
    assert held == Standing("B", tried=["B", "D", "A"], failed_at={"A": 9})


def test_an_override_moves_the_rating_and_the_wait_and_an_undo_moves_them_back():
    honest = [sat("C", "pass"), sat("B", "fail", 7)]
    fixed = [*honest, Override("Pilot", "B", 1, "pass")]
    undone = [*fixed, Override("Pilot", "B", 1, "fail", undone=True)]
    assert standing(*fixed) == Standing("B", tried=["C", "B"])
    assert standing(*undone) == Standing("C", tried=["C", "B"], failed_at={"B": 7})
    assert [rulings(enumerate(records))[1].fixed for records in (fixed, undone)] == [True, False]


def test_a_void_test_spends_the_free_try_and_starts_no_wait():
    voided = standing(sat("B", "pass"), Override("Pilot", "B", 0, "void", undone=True))
    assert voided == Standing(tried=["B"])


def test_a_fee_follows_the_verdict_on_the_terms_that_it_was_sat_under():
    def costs(refundable):
        sitting = sat("B", "fail", fee=250, refundable=refundable)
        return [sitting.cost(verdict) for verdict in ("pass", "fail", "void")]

    assert (costs(True), costs(False)) == ([0, 250, 0], [250, 250, 250])


def test_a_grant_sets_the_rating_outright_and_can_revoke_even_e():
    def shown(*records):
        character = Character("Test", [7] * 6, skills={"Pilot": 3})
        candidate = Candidate(character, {"Pilot": standing(*records)})
        return Centre(default_tables()).ratings(candidate).get("Pilot")

    assert shown(sat("A", "pass"), Grant("Pilot", "D")) == "D"
    assert shown(sat("A", "pass"), Grant("Pilot", None)) is None
    assert shown(Grant("Pilot", None), sat("C", "pass")) == "C"


def test_an_npcs_past_tests_spend_no_free_try_and_start_no_wait():
    past = sat("B", "fail", offstage=True), sat("C", "pass", offstage=True)
    assert standing(*past) == Standing("C")
