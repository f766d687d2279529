"""Each entry of the referee's log, in words."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.render import rolls
from bot.render.characters.changes import in_words
from bot.render.characters.sheet import levels
from bot.render.downtime import aging, clock
from bot.render.downtime.money import given
from bot.render.fixes import bribes, flags
from bot.render.history import in_play
from bot.render.play import checks, wounds
from bot.render.text import bold, clip, count, dotted, escaped, letters, money, small, user
from bot.store import entries as e
from bot.store.records import Logged
from rules.character import EDITION_NAMES
from rules.standing import Grant, Override, Ruling, Sitting

_MILESTONES = {
    "rolled": "made as an NPC",
    "returned": "brought back",
    "enlisted": "began a career",
    "mustered out": "finished a career",
    "died": "died in a career",
    "abandoned": "abandoned a career at age {age}",
    "killed": "died",
    "spared": "lives, on the referee's word",
    "rejected": "turned down",
    "planted": "planted in the hiring hall",
    "unplanted": "taken out of the hiring hall",
}
_REPLACEMENTS = {
    "house tables": "tables: house tables put in force",
    "default tables": "tables: back to the defaults",
    "backup": "restored the campaign from a backup",
    "new campaign": "began the campaign",
}


def _sheet(sheet: e.Snapshot) -> str:
    skills = levels(sheet.skills) or "no skills"
    return dotted(sheet.upp, EDITION_NAMES[sheet.edition], skills, money(sheet.credits))


def _milestone(entry: e.Milestone) -> str:
    act = _MILESTONES.get(entry.event, entry.event)
    return f"{act.format(age=entry.sheet.age)}: {_sheet(entry.sheet)}" if entry.sheet else act


def _posting(entry: e.Posting) -> str:
    act = "signed on to" if entry.act == "signed on" else entry.act
    return f"{act} the {entry.ship}" + (f" as {entry.post}" if entry.post else "")


def _landing(entry: e.Landing) -> str:
    outside = None if entry.coalition else "outside the Coalition"
    return dotted(entry.world, f"starport: class {entry.starport}", outside)


def _override(entry: Override) -> str:
    act = "fix undone" if entry.undone else "fixed"
    return f"**{entry.specialty} {entry.level}** {act}: now {rolls.VERDICTS[entry.verdict]}"


def _grant(entry: Grant) -> str:
    act = f"{entry.level}** granted" if entry.level else "rating** revoked"
    return f"**{entry.specialty} {act}"


# Users' text may be among these words, so they are escaped.
_IN_PLAIN_TEXT: dict[type, Callable[[Any], str]] = {
    e.Note: lambda note: note.text,
    e.Milestone: _milestone,
    e.Application: lambda each: f"put forward for approval: {_sheet(each.sheet)}",
    e.Erasure: lambda each: f"erased their data, with {count(each.characters, 'character')}",
    e.Edit: lambda edit: in_words(edit.changes) or "nothing changed",
    e.Transfer: lambda each: (
        f"{'paid' if each.amount > 0 else 'charged'} {money(abs(each.amount))}"
    ),
    e.Approach: bribes.describe,
    e.Fix: bribes.describe,
    e.Flag: flags.describe,
    e.Bar: flags.describe,
    e.Posting: _posting,
    e.Landing: _landing,
    e.Dying: wounds.peril,
    e.AgingDue: aging.due,
    e.SecretRoll: lambda each: f"rolled {each.dice} in secret: {each.total:,}",
    e.Payroll: lambda each: f"paid the crew of the {each.ship} {money(each.credits)}",
    e.WageSet: lambda each: f"wage on the {each.ship}: {money(each.wage)} a month",
    e.Replacement: lambda each: _REPLACEMENTS[each.what],
}
_IN_MARKDOWN: dict[type, Callable[[Any], str]] = {
    Override: _override,
    Grant: _grant,
    e.Check: lambda check: f"check: {rolls.check(check.attempt)}",
    e.Bribe: bribes.answer,
    e.Adjustment: lambda each: f"{each.setting}: {each.before} → {each.after}",
    e.ClockMove: clock.move,
    e.Call: lambda call: f"called for {checks.call_terms(call)}",
    e.Minimum: lambda each: f"minimum for {escaped(each.name)}: {letters(each.needs) or 'none'}",
}


def _test(current: Ruling) -> str:
    sitting = current.sitting
    if current.fixed:
        return rolls.ruling(current, f"fixed; honestly a {sitting.honest}")
    return rolls.ruling(current, "a fix was undone" if current.verdict != sitting.verdict else None)


def _what(logged: Logged, current: Mapping[int, Ruling]) -> str:
    entry = logged.entry
    if isinstance(entry, Sitting):
        return _test(current[logged.id])
    if isinstance(entry, e.Recommendation):
        sponsor = "the referee" if entry.by_referee else logged.other_name
        return f"recommended by {escaped(sponsor or 'someone since erased')}"
    if isinstance(entry, e.Thought):
        return f"heard a thought from {escaped(logged.other_name or 'someone since erased')}"
    if isinstance(entry, e.Gift):
        return escaped(f"gave {logged.other_name or 'someone'} {clip(given(entry), 600)}")
    if told := in_play(logged):
        return told
    if type(entry) in _IN_MARKDOWN:
        return _IN_MARKDOWN[type(entry)](entry)
    mark = "🚩 " if isinstance(entry, e.Flag) else ""
    return mark + escaped(clip(_IN_PLAIN_TEXT[type(entry)](entry), 600))


def _needs_no_actor(logged: Logged) -> bool:
    """What time itself can bring about."""
    return isinstance(logged.entry, e.Happened | e.AgingDue | e.Flag | e.Bar)


def entry_text(logged: Logged, current: Mapping[int, Ruling]) -> str:
    """`current` has each test as any later fix has left it."""
    reason = escaped(getattr(logged.entry, "reason", "") or getattr(logged.entry, "pitch", ""))
    what = dotted(logged.name and bold(logged.name), _what(logged, current))
    actor = None if logged.actor_id is None and _needs_no_actor(logged) else user(logged.actor_id)
    stamp = dotted(f"<t:{logged.at}:f>", actor, reason and f"“{reason}”")
    return f"{what} · {stamp}" if "\n-# " in what else f"{what}\n{small(stamp)}"
