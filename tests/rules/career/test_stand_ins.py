"""The engine beside the figures that the stand-in tables were designed to give."""

from collections import Counter

import pytest

from rules.career import events
from rules.career.autopilot import autopilot
from rules.career.engine import live, play_stage
from rules.career.enlistment import chance_to_qualify
from rules.career.life import Life
from rules.career.state import Options, new_career
from rules.career.survey import Survey
from rules.dice import Dice
from rules.tables.loader import default_tables
from tests.rules.scripts import COVERT, LAW, RANKS, TALENTS, WELFARE, house, recruit

CAREERS = 4000


def is_gain(event):
    return type(event) is events.Skill or (type(event) is events.Changed and event.by > 0)


@pytest.mark.parametrize(
    ("arm", "failed", "rolls", "teachers"),
    [(LAW, 0.12, 4.2, 0.27), (WELFARE, 0.09, 4.6, 0.43), (COVERT, 0.21, 3.9, 0.25)],
)
def test_four_careful_terms_land_near_the_design(arm, failed, rolls, teachers):
    dice, count = Dice(arm.encode()), Counter()
    chooser = autopilot(dice, arm=arm)
    for _ in range(CAREERS):
        career = new_career("Test", "guardian", Options(automatic_enlistment=True))
        history = live(career, default_tables(), dice, chooser).history
        end = next(n for n, event in enumerate(history) if type(event) is events.Left)
        count["terms"] += career.terms
        count["failed"] += history[end].why == "injured"
        count["rolls"] += sum(map(is_gain, history[:end]))
        count["teachers"] += career.character.rank in RANKS[5:]
    figures = [count[name] / count["terms"] for name in ("failed", "rolls")]
    figures.append(count["teachers"] / CAREERS)
    print(arm, figures)
    assert figures == pytest.approx([failed, rolls, teachers], rel=0.2)


@pytest.mark.parametrize(
    ("arm", "chances"),
    [(LAW, [0.17, 0.48, 0.83]), (WELFARE, [0.34, 0.71, 0.96]), (COVERT, [0.01, 0.10, 0.37])],
)
def test_the_academy_gives_an_arms_talents_as_often_as_designed(arm, chances):
    # The design follows one arm for four years, so the other arms are put out of reach.
    everything = ["Telepathy", "Clairvoyance", "Telekinesis", "Awareness", "Teleportation"]
    tables = house({f"arms/{other}/talents": everything for other in TALENTS if other != arm})
    dice, years = Dice(arm.encode()), []
    chooser = autopilot(dice, arm=arm)
    for _ in range(500):
        career = recruit()
        while career.stage == "academy":
            play_stage(Life(career, tables, dice, chooser))
        years.append(career.age - 18 if career.character.arm else 5)
    figures = [sum(taken <= most for taken in years) / len(years) for most in (1, 2, 4)]
    print(arm, figures)
    assert figures == pytest.approx(chances, abs=0.05)
    life = Life(recruit(), tables, dice, chooser)
    exact = [chance_to_qualify(life, arm, years) for years in (1, 2, 4)]
    assert exact == pytest.approx(chances, abs=0.015)


def test_a_survey_sums_up_its_careers():
    survey, dice = Survey(), Dice(b"survey")
    chooser = autopilot(dice, terms=1)
    for _ in range(1000):
        survey.add(live(new_career("Test", "scouts", Options()), default_tables(), dice, chooser))
    assert survey.careers == 1000
    assert survey.skills.most_common(1)[0][0] == "Pilot"
    # Scouts fail 35% of terms, and the fifth who are drafted elsewhere far fewer.
    assert 27 <= int(survey.figures()["Failed survival a term"].rstrip("%")) <= 35


def test_about_three_in_ten_never_get_in():
    dice = Dice(b"seekers")
    lives = [
        live(new_career("Test", "guardian", Options()), default_tables(), dice, autopilot(dice, 1))
        for _ in range(1500)
    ]
    assert sum(life.career.missed_the_order for life in lives) / 1500 == pytest.approx(
        0.3, abs=0.04
    )
