import pytest

from rules.career import events
from rules.career.state import Options
from tests.rules.scripts import (
    COVERT,
    LAW,
    NO_GROWTH,
    RANKS,
    TALENTS,
    WELFARE,
    at_least,
    guardian,
    play,
)

RAID, GARRISON = (1, 2), (1, 10)  # in Law Enforcement: a normal year, then the assignment
# The throw that gives each assignment; then survival, decoration, promotion and skills (0: none).
ASSIGNMENTS = {
    LAW: {
        "Raid": (2, 5, 7, 7, 5), "Counter Insurgency": (3, 5, 9, 8, 7),
        "Police Action": (6, 4, 9, 8, 6), "Internal Security": (4, 3, 12, 9, 8),
        "Ground Duty": (8, 3, 12, 9, 7), "Space Duty": (5, 3, 12, 9, 6),
        "Training": (9, 0, 0, 10, 6), "Patrol": (7, 4, 11, 8, 7), "Garrison": (10, 0, 0, 10, 0),
    },
    WELFARE: {
        "Raid": (2, 6, 7, 5, 6), "Counter Insurgency": (3, 5, 10, 6, 7),
        "Police Action": (4, 5, 10, 6, 7), "Internal Security": (12, 4, 12, 7, 8),
        "Ground Duty": (7, 3, 0, 6, 6), "Space Duty": (6, 3, 12, 6, 6),
        "Training": (9, 0, 0, 7, 6), "Patrol": (11, 4, 12, 7, 7), "Garrison": (5, 0, 0, 8, 9),
    },
    COVERT: {
        "Raid": (6, 5, 5, 7, 5), "Counter Insurgency": (5, 5, 8, 8, 6),
        "Police Action": (4, 4, 9, 9, 7), "Internal Security": (10, 4, 12, 9, 8),
        "Ground Duty": (2, 3, 12, 10, 8), "Space Duty": (8, 3, 11, 9, 6),
        "Training": (7, 3, 0, 10, 5), "Patrol": (3, 4, 10, 9, 7), "Garrison": (9, 0, 0, 11, 0),
    },
}  # fmt: skip
EVERY = [(arm, name) for arm, names in ASSIGNMENTS.items() for name in names]
COMBAT = ("Raid", "Counter Insurgency", "Police Action")


def scrape_through(arm, name):
    """A term's last year, in which every throw is made exactly."""
    roll, survival, decoration, _, skills = needs = ASSIGNMENTS[arm][name]
    answers = {"risk": "0"} if survival and decoration else {}
    answers |= {"table": "Life"} if skills else {}
    throws = [*filter(None, needs[1:]), *[1] * bool(skills), *[2] * len(TALENTS[arm])]
    return play(guardian(arm, age=21), 1, roll, *throws, **answers)


@pytest.mark.parametrize(("arm", "name"), EVERY)
def test_each_assignment_throws_survival_decoration_promotion_and_skills(arm, name):
    played = scrape_through(arm, name)
    purposes = ("survival", "decoration", "promotion", "skills")
    wanted = [(p, n) for p, n in zip(purposes, ASSIGNMENTS[arm][name][1:], strict=True) if n]
    made = [(throw.purpose, throw.target) for throw in played.events(events.Throw)]
    assert made[: -len(TALENTS[arm])] == wanted
    assert played.events(events.Year)[0].assignment == name
    assert played.who.rank == "Novice"
    assert (played.who.age, played.career.stage) == (22, "term's end")


@pytest.mark.parametrize(("arm", "name"), EVERY)
def test_an_exact_survival_throw_wounds_and_in_combat_earns_the_purple_heart(arm, name):
    played = scrape_through(arm, name)
    assert bool(played.events(events.Wounded)) == bool(ASSIGNMENTS[arm][name][1])
    assert ("Purple Heart" in played.who.medals) == (name in COMBAT)
    assert played.who.upp[1:] == "77777"


@pytest.mark.parametrize("name", ASSIGNMENTS[WELFARE])
def test_the_assignment_decides_which_skill_tables_are_open(name):
    opened = {WELFARE, "Life"}
    opened |= {"Shipboard"} if name == "Space Duty" else set()
    opened |= {"Ground"} if name in ("Ground Duty", "Patrol", "Police Action") else set()
    opened |= {"Combat"} if name in COMBAT else set()
    played = scrape_through(WELFARE, name)
    assert set(played.asked["table"][0]) == opened
    assert played.who.upp == "877777"


def test_a_term_is_four_assignments_with_no_term_skills():
    career = guardian(age=22, terms=2)
    stages = [play(career, *GARRISON, 2, *NO_GROWTH).career.stage for _ in range(4)]
    assert stages == ["year", "year", "year", "term's end"]
    assert (career.age, career.character.skills) == (26, {})


def test_int_eight_may_add_one_to_the_general_assignment():
    taken = play(guardian(upp="777877"), 5, 6, general="yes")
    declined = play(guardian(upp="777877"), 5, 10, 2, *NO_GROWTH, general="no")
    unasked = play(guardian(upp="777777"), 5, 10, 2, *NO_GROWTH)
    years = [p.events(events.Year)[0].assignment for p in (taken, declined, unasked)]
    assert years == ["Teaching", "Garrison", "Garrison"]
    assert taken.asked["general"] == [{"no": (1 / 6,), "yes": (2 / 6,)}]


@pytest.mark.parametrize(
    ("roll", "medals"),
    [(4, []), (5, ["MCUF"]), (7, ["MCUF"]), (8, ["MCG"]), (10, ["MCG"]), (11, ["SEH"])],
)
def test_medals_come_at_the_number_and_at_three_and_six_over(roll, medals):
    assert play(guardian(COVERT), 1, 6, 9, roll, 2, 2, 2, 2, 2, risk="0").who.medals == medals


def test_risk_moves_a_dm_from_survival_to_decoration():
    played = play(guardian(), *RAID, 8, 11, 2, 2, *NO_GROWTH, risk="2")
    assert played.thrown("survival") + played.thrown("decoration") == [(5, -2), (7, 2)]
    assert played.who.medals == ["SEH"]


def test_risk_is_never_reversed_and_shows_both_chances():
    career = guardian(talents={"Awareness": 4})
    shown = play(career, *RAID, 9, 2, 2, 2, *NO_GROWTH, risk="0").asked["risk"][0]
    assert shown == {str(n): (at_least(4 + n), at_least(7 - n)) for n in range(9)}


@pytest.mark.parametrize(("roll", "medals"), [(7, ["Purple Heart"]), (8, [])])
def test_a_wound_goes_by_the_total_after_dms(roll, medals):
    assert play(guardian(), *RAID, roll, 2, 2, 2, *NO_GROWTH, risk="2").who.medals == medals


@pytest.mark.parametrize(
    ("arm", "upp", "talents", "survival", "promotion"),
    [
        (LAW, "777787", {"Awareness": 3, "Telepathy": 4}, 0, 0),
        (LAW, "777777", {"Telekinesis": 4}, 1, 0),
        (LAW, "777797", {}, 0, 1),
        (WELFARE, "777877", {"Telepathy": 3}, 0, 0),
        (WELFARE, "777977", {}, 1, 0),
        (WELFARE, "777778", {}, 0, 1),
        (WELFARE, "777777", {"Clairvoyance": 4}, 0, 1),
        (WELFARE, "777778", {"Clairvoyance": 4}, 0, 1),
        (COVERT, "777777", {"Awareness": 4, "Clairvoyance": 5}, 0, 0),
        (COVERT, "777777", {"Awareness": 5}, 1, 0),
        (COVERT, "778777", {}, 0, 1),
    ],
)
def test_each_arm_has_its_survival_and_promotion_dms(arm, upp, talents, survival, promotion):
    career = guardian(arm, upp, talents=talents, age=21)
    failures = [2] * (3 + len(career.character.talents))
    general = {"general": "no"} if upp[3] > "7" else {}
    played = play(career, 1, ASSIGNMENTS[arm]["Raid"][0], 12, *failures, risk="0", **general)
    assert (played.thrown("survival")[0][1], played.thrown("promotion")[0][1]) == (
        survival,
        promotion,
    )


@pytest.mark.parametrize(
    ("upp", "die", "where", "after"),
    [
        ("777777", 1, "Str", "677777"),
        ("777777", 2, "Dex", "767777"),
        ("777777", 3, "End", "775777"),
        ("777777", 6, "Str", "477777"),
        ("277777", 5, "Str", "177777"),
    ],
)
def test_a_failed_survival_may_be_an_injury_of_half_a_die(upp, die, where, after):
    played = play(guardian(upp=upp), *RAID, 4, die, risk="0", fate="injury", injury=where)
    assert list(played.asked["injury"][0]) == ["Str", "Dex", "End"]
    assert (played.who.upp, played.who.alive, played.who.age) == (after, True, 20)
    assert (played.career.stage, played.career.order.muster_rolls) == ("mustering out", 1)


@pytest.mark.parametrize(("death_only", "answers"), [(False, {"fate": "death"}), (True, {})])
def test_a_failed_survival_is_death_by_choice_or_by_setting(death_only, answers):
    played = play(guardian(options=Options(death_only=death_only)), *RAID, 4, risk="0", **answers)
    assert (played.who.alive, played.career.stage) == (False, "done")


def test_social_welfare_throws_for_promotion_once_a_term_in_a_year_of_its_choice():
    career, garrison = guardian(WELFARE), (1, 5)
    waited = play(career, *garrison, 2, *NO_GROWTH, promotion="no")
    assert waited.asked["promotion"][0]["yes"] == (at_least(8),)
    assert play(career, *garrison, 7, 2, *NO_GROWTH, promotion="yes").who.rank == "Initiate"
    assert play(career, *garrison, 2, *NO_GROWTH).thrown("promotion") == []
    play(career, 7, reenlist="yes")
    assert play(career, *garrison, 8, 2, *NO_GROWTH, promotion="yes").who.rank == "Novice"


@pytest.mark.parametrize(
    ("rank", "throws", "after"), [(4, [12], 5), (5, [], 5), (6, [12], 7), (15, [], 15)]
)
def test_a_promotion_throw_never_crosses_to_teaching_rank(rank, throws, after):
    assert play(guardian(rank=rank), *GARRISON, *throws, *NO_GROWTH).who.rank == RANKS[after - 1]


def test_promotion_throws_can_be_switched_off():
    assert play(guardian(options=Options(ranks="none")), *GARRISON, 8, 2).who.rank == "Initiate"


def test_alternate_rank_is_the_highest_talent_level():
    career = guardian(rank=5, talents={"Telekinesis": 5}, options=Options(ranks="alternate"))
    assert play(career, *GARRISON, 2, 12).who.rank == "Sentinel"
    assert play(career, *GARRISON, 8, 2).who.rank == "Tutor"


def test_combined_rank_is_thrown_for_but_never_passes_the_talent_level():
    career = guardian(options=Options(ranks="combined"))
    assert play(career, *GARRISON, 8, 2).who.rank == "Initiate"
    assert play(career, *GARRISON, 10, *NO_GROWTH).who.rank == "Novice"
    assert play(career, *GARRISON, *NO_GROWTH).who.rank == "Novice"


@pytest.mark.parametrize(("short", "level"), [(0, 2), (1, 1)])
def test_experience_is_one_throw_a_talent_for_one_level(short, level):
    targets = {"Telekinesis": 8, "Awareness": 10, "Telepathy": 8, "Clairvoyance": 8}
    targets["Teleportation"] = 12
    career = guardian(talents=dict.fromkeys(targets, 1))
    who = play(career, *GARRISON, 2, *(target - short for target in targets.values())).who
    assert who.talents == dict.fromkeys(targets, level)


def test_a_talent_never_passes_psionic_strength():
    career = guardian(psi=5, talents={"Telekinesis": 5, "Awareness": 4})
    assert play(career, *GARRISON, 2, 12).who.talents == {"Telekinesis": 5, "Awareness": 5}


@pytest.mark.parametrize(
    ("psi", "talents", "dm"),
    [
        (8, {"Awareness": 4, "Telepathy": 5}, 0),
        (9, {}, 2),
        (8, {"Awareness": 5}, 1),
        (9, {"Awareness": 5, "Telekinesis": 5}, 3),
    ],
)
def test_reenlistment_dms_for_strength_and_talent_add(psi, talents, dm):
    def ending():
        return guardian(psi=psi, talents=talents, stage="term's end", age=22)

    assert play(ending(), 6 - dm, reenlist="yes").who.terms == 2
    assert play(ending(), 5 - dm).events(events.Left)[0].why == "refused"


def test_only_a_natural_twelve_forces_another_term():
    assert play(guardian(psi=9, stage="term's end", age=22), 12).career.stage == "year"
    leaving = play(guardian(psi=9, stage="term's end", age=22), 10, reenlist="no")
    assert leaving.career.stage == "mustering out"


def test_reenlistment_shows_the_chance_of_four_safe_years():
    survival_by_throw = [5, 5, 3, 3, 4, 4, 3, 0, 0, 4, 5]
    dying = sum(
        (6 - abs(total - 7)) / 36 * (1 - at_least(target))
        for total, target in enumerate(survival_by_throw, 2)
    )
    played = play(guardian(stage="term's end", age=22), 7, reenlist="no")
    assert played.asked["reenlist"][0]["yes"] == pytest.approx(((1 - dying * 5 / 6) ** 4,))


@pytest.mark.parametrize(
    ("trained", "talents", "answers", "arm"),
    [
        ([WELFARE, COVERT], TALENTS[WELFARE], {"transfer": WELFARE}, WELFARE),
        ([WELFARE], TALENTS[WELFARE], {"transfer": LAW}, LAW),
        ([WELFARE], ["Telepathy"], {}, LAW),
        ([], TALENTS[WELFARE], {}, LAW),
    ],
)
def test_changing_arms_needs_cross_training_talents_and_reenlistment(
    trained, talents, answers, arm
):
    career = guardian(talents=dict.fromkeys(talents, 1), stage="term's end", age=22, rank=3)
    career.order.cross_trained = trained
    played = play(career, 6, reenlist="yes", **answers)
    assert (played.who.arm, played.who.rank) == (arm, "Warden")
    assert all(list(shown) == [LAW, WELFARE] for shown in played.asked["transfer"])
