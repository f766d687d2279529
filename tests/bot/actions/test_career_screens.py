"""Careers played by random clicks: every screen fits Discord's limits as one message."""

import random

import pytest

from bot.actions import characters, enlisting
from bot.actions import settings as setting
from bot.message import Menu
from bot.render.text import length, split
from bot.store import characters as store
from bot.store.audit import audit
from cogs.enlist import CLICKS
from rules.career.engine import TOPICS
from rules.career.state import SERVICE_NAMES
from tests.support.desk import PLAYER, REFEREE, Desk

LONGEST_NAME = "*_" * 30  # doubles when escaped
ACTIONS = {
    "career": enlisting.answer,
    "career-menu": enlisting.pick,
    "career-auto": enlisting.hand_over,
}
LONG_LIFE = ("Reenlist", "No risk", "Stay on", "Muster out injured")


def ways_on(message):
    assert length(message.text) <= 2000
    assert len(message.rows) <= 5
    ways, ids = {}, []
    for row in message.rows:
        if isinstance(row, Menu):
            assert 1 <= len(row.options) <= 25
            ways |= {option.label: f"{row.route}:{option.value}" for option in row.options}
            ids.append(row.route)
        else:
            assert 1 <= len(row) <= 5
            ways |= {button.label: button.route for button in row}
            ids += [button.route for button in row]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)
    return {label: way for label, way in ways.items() if way.split(":")[0] in ACTIONS}


def play(seed, service):
    desk, rng = Desk(seed), random.Random(seed)
    desk.run(REFEREE, setting.change, {"enlistment": rng.choice(["book", "automatic"])})
    outcome = desk.run(PLAYER, enlisting.enlist, LONGEST_NAME, service, False, False)
    prompts = set()
    while ways := ways_on(outcome.reply):
        prompts.add(outcome.reply.text.rpartition("### ")[2].splitlines()[0])
        del ways["Auto: the rest"]
        careful = [label for label in ways if label in LONG_LIFE and rng.random() < 0.95]
        name, *arguments = ways[rng.choice(careful or list(ways))].split(":")
        outcome = desk.run(PLAYER, ACTIONS[name], *arguments)
    assert all(length(part) <= 2000 for part in split(outcome.letter.text))
    (dossier,) = store.owned_by(desk.db, PLAYER)
    ways_on(desk.run(PLAYER, characters.story_page, str(dossier.id), "1").reply)
    audit(desk.db)
    return dossier.character, prompts


def test_guardian_careers_fit_and_every_question_is_met():
    assert ACTIONS.keys() <= CLICKS.keys()
    played = [play(seed, "guardian") for seed in range(150)]
    assert max(character.terms for character, _ in played) >= 7
    assert len(set().union(*(prompts for _, prompts in played))) == len(TOPICS) + 1  # two cascades


@pytest.mark.parametrize("service", SERVICE_NAMES[1:])
def test_book_1_careers_fit(service):
    assert any(play(seed, service)[0].service == service for seed in range(12))
