import pytest

from rules.character import DEX, EDITIONS, STR, Character
from rules.play.checks import check, for_edition, read_terms, with_any_rung
from rules.refusal import Refusal
from rules.tables.loader import default_tables
from rules.tasks import ScorePart, Task
from tests.rules.scripts import scores
from tests.support.dice import Scripted


def rolled(edition, *asked, upp="7C7377", skills=(), faces=(3, 3), damage=(0, 0, 0), **options):
    character = Character("Kira", scores(upp), edition, dict(skills), damage=damage)
    return check(character, read_terms(*asked, **options), default_tables(), Scripted(*faces))


def test_a_skill_rolls_at_its_level_with_its_usual_characteristic():
    attempt = rolled("mongoose", "gun combat-2", skills={"Gun Combat (slug)": 2})
    assert (attempt.skill, attempt.match.name) == ("Gun Combat", "Gun Combat (slug)")
    assert (attempt.task, attempt.score) == (Task("2D", 8, 4, 6), ScorePart("Dex", 12, 2))


@pytest.mark.parametrize(
    ("edition", "task"),
    [
        ("mongoose", Task("2D", 8, 2, 6)),
        ("cepheus", Task("2D", 8, 2, 6)),
        ("megatraveller", Task("2D, 2 fails", 7, 2, 2)),
        ("tne", Task("d20", 24, 0, 10)),
        ("classic", Task("2D under", 12, 0, 4)),
    ],
)
def test_a_characteristic_alone_takes_no_unskilled_penalty(edition, task):
    assert rolled(edition, "dexterity").task == task
    assert rolled(edition, None, characteristic=DEX).task == task


@pytest.mark.parametrize(
    ("options", "highest"), [({}, 7), ({"dm": 2}, 9), ({"difficulty": "Difficult"}, 5)]
)
def test_classic_throws_two_dice_for_the_score_or_less(options, highest):
    task = rolled("classic", "Str", **options).task
    assert max(total for total in range(2, 13) if task.succeeds(total)) == highest
    assert task.succeeds(2)


@pytest.mark.parametrize(
    ("edition", "dm"), [("classic", 3), ("megatraveller", 5), ("mongoose", 5), ("cepheus", 5)]
)
def test_a_target_takes_the_place_of_the_difficulty(edition, dm):
    for asked in (("Pilot", None, 9), ("Pilot 9+",)):
        task = rolled(edition, *asked, dm=1, skills={"Pilot": 2}).task
        assert (task.target, task.dm) == (9, dm)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_bare_throw_is_two_dice_and_the_dm(edition):
    assert not rolled(edition, "8+", faces=(3, 4)).succeeded
    assert rolled(edition, None, target=8, dm=1, faces=(3, 4)).succeeded


def test_a_check_uses_the_current_score():
    assert rolled("mongoose", "Dex", damage=(0, 7, 0)).score == ScorePart("Dex", 5, -1)


@pytest.mark.parametrize(
    ("faces", "extreme"), [((5, 5), "outstanding"), ((5, 4), None), ((1, 1), "catastrophic")]
)
def test_an_extreme_roll_is_named(faces, extreme):
    assert rolled("classic", "Pilot", skills={"Pilot": 0}, faces=faces).extreme == extreme


@pytest.mark.parametrize(
    ("edition", "asked", "options", "cause"),
    [
        ("tne", ("Pilot", None, 8), {}, "no target on two dice"),
        ("classic", ("Pilot", "Easy", 8), {}, "not both"),
        ("classic", ("Pilot 9+", None, 8), {}, "two targets"),
        ("classic", ("1+",), {}, "from 2 to 30"),
        ("classic", (None,), {}, "Name a skill"),
        ("classic", ("Dex",), {"characteristic": STR}, "two characteristics"),
        ("classic", ("Pilot",), {"damage": (0, 0, 7)}, "unconscious"),
    ],
)
def test_a_check_that_cannot_be_rolled_says_why(edition, asked, options, cause):
    with pytest.raises(Refusal, match=cause):
        rolled(edition, *asked, **options)


@pytest.mark.parametrize(
    ("asked", "edition", "rung"),
    [
        ("Difficult", "megatraveller", "Difficult"),
        ("Average", "megatraveller", "Routine"),
        ("Easy", "megatraveller", "Simple"),
        ("Routine", "classic", "Average"),
        ("Very Difficult", "tne", "Formidable"),
        ("Staggering", "mongoose", "Formidable"),
        (8, "tne", "Difficult"),
        (2, "tne", "Easy"),
        (30, "tne", "Impossible"),
    ],
)
def test_a_call_finds_the_nearest_difficulty_in_each_edition(asked, edition, rung):
    tables = default_tables()
    given = (None, asked) if isinstance(asked, int) else (asked.lower(),)
    terms = for_edition(with_any_rung(read_terms("Recon", *given), tables), tables, edition)
    assert (terms.difficulty, terms.target) == (rung, None)
