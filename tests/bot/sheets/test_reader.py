import argparse
import json
import random
import re
from pathlib import Path

import msgspec
import pytest

from bot.sheets import fields, limits
from bot.sheets.reader import read_file, read_text
from bot.sheets.reading import Reading
from bot.sheets.writer import as_json
from bot.terminal.sheet import run
from rules.career.events import Born
from rules.character import Character
from rules.refusal import Refusal

SAMPLES = Path(__file__).parent / "samples"
ROUNDS = 250
EXPORT = json.dumps(as_json(Character("Ada", [7] * 6, skills={"Pilot": 1}), [Born((7,) * 6)]))
TEXTS = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.iterdir())] + [
    EXPORT,
    EXPORT.replace('"format": 1, ', ""),
    "Pilot-3, Engineer (power 2, jump 1), remove Gambling",
    "Str 8, Edu 11",
]
SCRAPS = [
    *'\n\t ,;:()[]{}"-/|†\0\ud800²٣ßİıſK', "", "null", "[]", "{}", "-1", "1e999", "9" * 30,
    "x" * 70,
    "\\ud800", "Cr", "MCr", "UPP", "Name:", "Ratings:", "Rank:", "Str 9", "Psi", "777777", "Sir ",
]  # fmt: skip


def mangled(dice):
    pieces = re.findall(r'"\w+"|\w+|\s+|.', dice.choice(TEXTS))
    for _ in range(dice.randint(1, 4)):
        place = dice.randrange(len(pieces))
        pieces[place : place + dice.randint(0, 1)] = [dice.choice(dice.choice([SCRAPS, pieces]))]
    return "".join(pieces)


def answer(read, *arguments):
    try:
        return read(*arguments)
    except Refusal:
        return []


@pytest.mark.parametrize("seed", range(4))
def test_mangled_input_gives_a_valid_reading_or_a_refusal(seed):
    dice = random.Random(seed)
    readings = []
    for _ in range(ROUNDS):
        text = mangled(dice)
        readings += answer(read_text, text, "classic")
        typed = text[:80].encode(errors="replace").decode()
        readings += filter(None, [answer(fields.read_fields, "Ada", "777777", typed, "tne")])
        assert all(0 <= score <= 33 for score in answer(fields.read_scores, typed, [7] * 6))
        answer(fields.read_skill_changes, typed, "classic")
    assert len(readings) > ROUNDS // 4
    assert msgspec.json.decode(msgspec.json.encode(readings), type=list[Reading]) == readings


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\xff\xfe\x00", "not text"),
        (b"x" * (limits.MAX_FILE_BYTES + 1), "4 MB"),
        (b"x\n" * limits.MAX_TEXT, "400,000 letters"),
        (b"\n" * limits.MAX_LINES + b"x", "30,000 lines"),
        (b"x" * (limits.MAX_LINE + 1), "Line 1: That is too long"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"name": "Ada",\n"upp": }', "line 2, column 8"),
        (b'{"name": "Ada"}', "No UPP"),
        (b"{}" * 1001, "more than 1,000 characters"),
    ],
    ids=range(12),
)
def test_what_is_no_character_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_file("upload", data, "classic")


@pytest.mark.parametrize("name", ["Иван", "李明", "Ada 👩‍🔧", "Renée"])
def test_a_short_file_keeps_its_letters(name):
    assert read_file("a.txt", f"{name} 777777".encode(), "classic")[0].character.name == name


def test_notes_are_bounded():
    [reading] = read_text("Ada 777777\n" + "\n".join(f"{n}?" * 99 for n in range(99)), "classic")
    assert len(reading.unread) == limits.MAX_NOTES
    assert max(map(len, reading.unread)) <= limits.MAX_NOTE


def test_the_terminal_shows_how_a_file_was_read(tmp_path, capsys):
    (file := tmp_path / "ada.txt").write_text("Ada 777777\nPilto-2, Cooking")
    run(argparse.Namespace(file=file, edition=None, json=False))
    shown = capsys.readouterr().out
    assert shown.endswith("Specialties: Pilot 2\nCorrected: Pilto → Pilot\nNot read: Cooking\n")


def test_the_terminals_edition_overrides_the_files(capsys):
    run(argparse.Namespace(file=SAMPLES / "twodsix.json", edition="classic", json=True))
    assert json.loads(capsys.readouterr().out)["edition"] == "classic"


def test_the_terminal_refuses_a_missing_file(tmp_path):
    with pytest.raises(Refusal, match="Cannot read"):
        run(argparse.Namespace(file=tmp_path / "none.txt", edition=None, json=False))
