import json
from pathlib import Path

import pytest

from bot.sheets.reader import read_text
from rules.character import Character
from rules.refusal import Refusal

TWODSIX, MGT2E = (
    (Path(__file__).parent / "samples" / name).read_text(encoding="utf-8")
    for name in ("twodsix.json", "mgt2e.json")
)


@pytest.mark.parametrize("key", ["system", "data"])
def test_twodsix(key):
    [reading] = read_text(TWODSIX.replace("system", key), "classic")
    skills = {"Piloting": 2, "Gunnery (Turret Weapons)": 1, "Zero-G": 0}
    expected = Character("Zoë Quill", [7, 8, 6, 9, 10, 6], "cepheus", skills, 52500, 34)
    assert (reading.character, reading.edition_stated, reading.unread) == (expected, True, [])


@pytest.mark.parametrize(
    ("skill", "edition"), [("Pilot: Spacecraft", "mongoose"), ("Leader", "classic")]
)
def test_twodsix_skills_show_the_edition(skill, edition):
    actor = json.loads(TWODSIX)
    actor["items"] = [{"name": skill, "type": "skills", "system": {"value": 1}}]
    assert read_text(json.dumps(actor), "tne")[0].character.edition == edition


def test_mgt2e():
    [reading] = read_text(MGT2E, "classic")
    skills = {"Vacc Suit": 1, "Engineer (M-drive)": 2, "Pilot": 0, "Profession (belter)": 0}
    assert reading.character == Character(
        "Renée Okafor", [9, 8, 7, 6, 7, 5], "mongoose", skills, 1200, 26, service="scouts", terms=2
    )


@pytest.mark.parametrize("kind", ["ship", "animal", "package"])
def test_other_actors_are_refused_by_name(kind):
    with pytest.raises(Refusal, match=f"Renée Okafor.*{kind}"):
        read_text(MGT2E.replace('"traveller"', f'"{kind}"'), "classic")
