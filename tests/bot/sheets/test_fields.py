import pytest

from bot.sheets.fields import read_fields, read_scores, read_skill_changes, read_talent_changes
from rules.character import Character
from rules.refusal import Refusal


@pytest.mark.parametrize("upp", ["789ab6-9", "Str 7 Dex 8 End 9 Int 10 Edu 11 Soc 6 Psi 9"])
def test_a_typed_character(upp):
    reading = read_fields(" Ada  Voss", upp, "pilto 2 telepathy-1", "mongoose", 500)
    assert reading.character == Character(
        "Ada Voss",
        [7, 8, 9, 10, 11, 6],
        "mongoose",
        {"Pilot": 2},
        500,
        psionic_strength=9,
        talents={"Telepathy": 1},
    )
    assert reading.corrections == ["pilto → Pilot"]


def test_no_skills():
    assert read_fields("Ada", "777777", "None", "classic").character.skills == {}


@pytest.mark.parametrize(
    ("upp", "skills", "cause"),
    [
        ("77777", "none", "not a UPP"),
        ("C532954-9", "none", "not a UPP"),
        ("Edward", "none", "not a UPP"),
        ("Str 7", "none", "no score for Dex"),
        ("777777", "Pilot", "“Pilot” could not be read"),
        ("777777", "Pilot Medic-1", "“Pilot Medic-1” could not be read"),
        ("777777", "Pilot-31", "from 0 to 30"),
        ("777777", "Pilot-1, Pilot-2", "also given as 2"),
    ],
)
def test_a_typed_character_is_refused_rather_than_trimmed(upp, skills, cause):
    with pytest.raises(Refusal, match=cause):
        read_fields("Ada", upp, skills, "classic")


@pytest.mark.parametrize("text", ["8777B7", "Str 8, Edu 11", "edu: B strength=8"])
def test_score_changes(text):
    assert read_scores(text, [7] * 6) == [8, 7, 7, 7, 11, 7]


@pytest.mark.parametrize("text", ["", "Str +1", "Str-1", "Str 40", "Str 8, Luck 3", "777777-9"])
def test_unclear_score_changes(text):
    with pytest.raises(Refusal):
        read_scores(text, [7] * 6)


@pytest.mark.parametrize("text", ["Pilot-3, remove Gambling", "gambling none; pilot 3"])
def test_skill_changes(text):
    assert read_skill_changes(text, "classic") == ({"Pilot": 3, "Gambling": None}, [])


@pytest.mark.parametrize(
    "text",
    ["", "Pilot +1", "Pilot", "remove Pilot-1", "Pilot-1, remove Pilot", "Medic-1, Medical-2",
     "Telepathy-2"],
)  # fmt: skip
def test_unclear_skill_changes(text):
    with pytest.raises(Refusal):
        read_skill_changes(text, "classic")


def test_talent_changes():
    changes = read_talent_changes("teleport 2, Special-1, remove awareness")
    assert changes == {"Teleportation": 2, "Special": 1, "Awareness": None}
    with pytest.raises(Refusal, match="Pilot belongs under skills"):
        read_talent_changes("Pilot-1")
