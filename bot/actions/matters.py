"""Cheating flags and bars. A flag waits in the referee's log until it is handled."""

from typing import Literal

from msgspec.structs import replace

from bot.actions import access
from bot.actions.turn import Turn
from bot.message import Notice, Outcome
from bot.render import matters as render
from bot.store import inbox
from bot.store.characters import Dossier
from bot.store.records import Approach, Flag, Logged
from rules.refusal import Refusal
from rules.specialties import Specialty, specialty_named
from rules.tasks import ladder_for


def raise_matter(turn: Turn, dossier: Dossier, entry: Approach | Flag) -> Notice:
    urgent = isinstance(entry, Approach)
    record_id = turn.record("bribe" if urgent else "flag", dossier, entry)
    inbox.add(turn.db, record_id)
    logged = Logged(record_id, turn.now, turn.user_id, dossier.id, dossier.name, entry)
    rungs = ladder_for(turn.tables, dossier.character.edition).rungs
    return turn.notice(render.matter(logged, dossier, list(rungs)), urgent=urgent)


def flag(
    turn: Turn, dossier: Dossier, specialty: Specialty, cause: Literal["test", "bribe"]
) -> list[Notice]:
    """The caller saves the dossier."""
    setting = turn.settings.catastrophes
    if setting == "off":
        return []
    # Never an NPC, whose captain would learn from the bar how the dice fell.
    barred = setting == "bar" and dossier.owner_id is not None
    if barred and specialty not in dossier.bars:
        dossier.bars.append(specialty)
    return [raise_matter(turn, dossier, Flag(specialty, cause, barred))]


def waiting(turn: Turn, key: str) -> tuple[Logged, Dossier]:
    turn.require_referee()
    logged = inbox.get(turn.db, int(key.partition(".")[0]))
    if logged is None or logged.key != key or logged.character_id is None:
        raise Refusal("That matter has been handled already. /referee log shows how.")
    return logged, access.by_id(turn, logged.character_id)


def show(turn: Turn, key: str, skill: str | None = None) -> Outcome:
    logged, dossier = waiting(turn, key)
    if skill and isinstance(logged.entry, Approach):
        logged = logged._replace(entry=replace(logged.entry, skill=skill))
    rungs = ladder_for(turn.tables, dossier.character.edition).rungs
    return Outcome(render.matter(logged, dossier, list(rungs)))


def _set_bar(turn: Turn, dossier: Dossier, specialty: Specialty, barred: bool, reason: str) -> str:
    dossier.bars = [each for each in dossier.bars if each != specialty] + [specialty] * barred
    turn.save(dossier)
    settled = [
        logged.id
        for logged in inbox.of(turn.db, dossier.id)
        if isinstance(logged.entry, Flag) and logged.entry.specialty == specialty
    ]
    inbox.close(turn.db, settled)
    act = f"barred from {specialty} tests" if barred else f"may sit {specialty} tests again"
    turn.note("flag", dossier, act, reason)
    return render.done(dossier, act)


def bar(turn: Turn, character: str, specialty: str, lift: bool, reason: str | None) -> Outcome:
    turn.require_referee()
    dossier, chosen = access.find(turn, character), specialty_named(specialty)
    if (chosen in dossier.bars) != lift:
        raise Refusal(
            f"{dossier.name} is {'not' if lift else 'already'} barred from {chosen} tests."
        )
    return Outcome(render.settled(_set_bar(turn, dossier, chosen, not lift, reason or "")))


def judge(turn: Turn, key: str, verdict: Literal["bar", "lift", "dismiss"]) -> Outcome:
    logged, dossier = waiting(turn, key)
    assert isinstance(logged.entry, Flag)
    specialty = logged.entry.specialty
    if verdict == "dismiss":
        inbox.close(turn.db, [logged.id])
        turn.note("flag", dossier, f"{specialty} flag dismissed")
        text = render.done(dossier, f"{specialty} flag dismissed")
    else:
        text = _set_bar(turn, dossier, specialty, verdict == "bar", "")
    return Outcome(render.settled(text), settles=True)


def dismiss_flags(turn: Turn, newest: str) -> Outcome:
    """Only up to the newest that the referee was shown."""
    turn.require_referee()
    dismissed = inbox.close_flags(turn.db, int(newest))
    turn.note("flag", None, f"dismissed all waiting flags: {dismissed}")
    return Outcome(render.settled(f"Flags dismissed: {dismissed}."))
