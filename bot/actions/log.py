"""Reading the referee's log."""

from collections import Counter

from bot.actions import access
from bot.actions.turn import Turn
from bot.message import MOST_OPTIONS, Outcome
from bot.render import log as render
from bot.store import careers, inbox, records
from bot.store.records import KINDS, Bribe, Check, Entry, Kind
from rules.career.events import dice_in
from rules.dice import TWO_D6
from rules.standing import Sitting
from rules.tasks import Faces, Task

_PAGE = 8
_NEWEST = 2**63 - 1


def show(turn: Turn, kind: Kind | None, character: str | None) -> Outcome:
    turn.require_referee()
    character_id = access.find(turn, character, unfinished=True).id if character else 0
    return page(turn, str(character_id), "0", kind or render.EVERYTHING)


def page(turn: Turn, character_id: str, before: str, shown: str) -> Outcome:
    turn.require_referee()
    kind, first = next((each for each in KINDS if each == shown), None), before == "0"
    found = records.page(turn.db, kind, int(character_id), int(before) or _NEWEST, _PAGE + 1)
    waiting = inbox.newest(turn.db, MOST_OPTIONS) if first else []
    total = len(waiting) if len(waiting) < MOST_OPTIONS else inbox.count(turn.db)
    more = len(found) > _PAGE
    return Outcome(
        render.log(found[:_PAGE], waiting, total, kind, int(character_id), more=more, first=first)
    )


def _rolls_in(entry: Entry) -> tuple[Task, list[Faces]] | None:
    if isinstance(entry, Sitting) and entry.exam:
        return entry.exam.task, entry.exam.rolls
    if isinstance(entry, Check | Bribe) and entry.attempt:
        return entry.attempt.task, [entry.attempt.faces]
    return None


def spread(turn: Turn) -> Outcome:
    """NPCs are left out: only those whose dice suited an order were kept."""
    turn.require_referee()
    one, two, twenty = Counter[int](), Counter[int](), Counter[int]()
    for task, rolls in filter(None, map(_rolls_in, records.with_dice(turn.db))):
        if task.mechanism == "d20":
            twenty.update(face for faces in rolls for face in faces)
        else:
            two.update(map(sum, rolls))
    for event in careers.rolled_here(turn.db):
        for dice, total in dice_in(event):
            (one if dice == 1 else two)[total] += 1
    kinds = {
        "Two dice": (two, TWO_D6),
        "One die": (one, range(1, 7)),
        "d20": (twenty, range(1, 21)),
    }
    return Outcome(render.spread(kinds))
