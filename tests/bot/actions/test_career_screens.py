"""Careers played by random clicks: every screen fits Discord's limits as one message."""

import random

import pytest

from bot.actions.campaign import settings as setting
from bot.actions.careers import enlisting
from bot.render.controls import Menu
from bot.render.navigation import ShowStory
from bot.render.text import length, split
from bot.store.audit import audit
from rules.career.engine import TOPICS
from rules.career.state import SERVICE_NAMES
from tests.support.desk import PLAYER, REFEREE, Desk, ways

LONGEST_NAME = "*_" * 30  # doubles when escaped
LONG_LIFE = ("Reenlist", "No risk", "Stay on", "Muster out injured")


def ways_on(message):
    assert length(message.text) <= 2000
    assert len(message.rows) <= 5
    ids = []
    for row in message.rows:
        if isinstance(row, Menu):
            assert 1 <= len(row.options) <= 25
            ids += [option.value.custom_id for option in row.options]
        else:
            assert 1 <= len(row) <= 5
            ids += [button.control.custom_id for button in row]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)
    return [label for label, way in ways(message).items() if way.startswith(("Choose", "AutoPlay"))]


def play(seed, service):
    desk, rng = Desk(seed), random.Random(seed)
    desk.run(REFEREE, setting.change, {"enlistment": rng.choice(["book", "automatic"])})
    outcome = desk.run(PLAYER, enlisting.enlist, LONGEST_NAME, service, False, False)
    prompts = set()
    while labels := ways_on(outcome.reply):
        prompts.add(outcome.reply.text.rpartition("### ")[2].splitlines()[0])
        labels.remove("Auto: the rest")
        careful = [label for label in labels if label in LONG_LIFE and rng.random() < 0.95]
        outcome = desk.click(PLAYER, outcome.reply, rng.choice(careful or labels))
    assert all(length(part) <= 2000 for part in split(outcome.direct[0].text))
    (dossier,) = desk.characters.owned_by(PLAYER)
    ways_on(desk.run(PLAYER, enlisting.story_page, ShowStory(dossier.id, 1)).reply)
    audit(desk.db)
    return dossier.character, prompts


def test_guardian_careers_fit_and_every_question_is_met():
    played = [play(seed, "guardian") for seed in range(150)]
    assert max(character.terms for character, _ in played) >= 7
    assert len(set().union(*(prompts for _, prompts in played))) == len(TOPICS) + 1  # two cascades


@pytest.mark.parametrize("service", SERVICE_NAMES[1:])
def test_book_1_careers_fit(service):
    assert any(play(seed, service)[0].service == service for seed in range(12))
