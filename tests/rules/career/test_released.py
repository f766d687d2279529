"""Careers that the first release left under way end as it would have ended them.

Each line of released/careers.jsonl was played by that release, on released/house.toml: a career as
it was stored, how many answers had been given, each stage's seed and answers, and what came of it.
"""

import json
from copy import deepcopy
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from rules.career.engine import Replay
from rules.career.state import Career
from rules.tables.loader import load_tables

FOLDER = Path(__file__).parent / "released"
CASES = [json.loads(line) for line in (FOLDER / "careers.jsonl").read_bytes().splitlines()]


def finish(case, tables):
    career, history = msgspec.convert(case["career"], Career), []
    for seed, *answers in case["stages"]:
        replay = Replay(list(answers))
        life, question = replay.play(career, tables, bytes.fromhex(seed))
        assert (question, replay.answers) == (None, answers)
        history += life.history
    assert career.stage == "done"
    assert msgspec.to_builtins(career.character) == case["character"]
    assert sha256(msgspec.json.encode(history)).hexdigest()[:16] == case["history"]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_career_under_way_ends_by_the_rules_and_dice_that_it_began_with(case):
    tables = load_tables((FOLDER / "house.toml").read_text(encoding="utf-8"))
    seed, *answers = case["stages"][0]
    stored = Replay(answers[: case["answered"]])
    career = msgspec.convert(deepcopy(case["career"]), Career)
    _, question = stored.play(career, tables, bytes.fromhex(seed))
    assert answers[case["answered"]] in question.choices
    finish(case, tables)
