"""The referee's log, and the spread of the dice."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.message import Button, Menu, Message, Option, Row, route
from bot.render import matters, rolls
from bot.render.text import (
    MESSAGE_LIMIT,
    bold,
    clip,
    count,
    dotted,
    fitting,
    length,
    lines,
    paragraphs,
    plain,
    small,
    user,
)
from bot.store.records import Adjustment, Approach, Bribe, Check, Entry, Flag, Kind, Logged, Note
from rules.standing import Grant, Override, Ruling, Sitting

KIND_NAMES: dict[Kind, str] = {
    "test": "Tests",
    "fix": "Fixes",
    "bribe": "Bribes",
    "flag": "Flags and bars",
    "check": "Checks",
    "rating": "Grants and recommendations",
    "edit": "Edits",
    "credits": "Credits",
    "character": "Characters made, abandoned or deleted",
    "ship": "Ships",
    "setting": "Settings",
    "hall": "Tests that NPCs sat before play",
}
EVERYTHING = "all"
_MATTERS_SHOWN = 3
_BAR = 10


def _what(entry: Entry) -> str:
    match entry:
        case Sitting():
            current = Ruling(entry, entry.verdict, entry.fixed)
            return rolls.ruling(
                current, f"fixed; honestly a {entry.honest}" if entry.fixed else None
            )
        case Override():
            act = "fix undone" if entry.undone else "fixed"
            return f"**{entry.specialty} {entry.level}** {act}: now {rolls.VERDICTS[entry.verdict]}"
        case Grant():
            act = f"{entry.level}** granted" if entry.level else "rating** revoked"
            return f"**{entry.specialty} {act}"
        case Note():
            return plain(clip(entry.text, 600))
        case Adjustment():
            return f"{entry.setting}: {entry.before} → {entry.after}"
        case Check():
            return f"check: {rolls.attempt(entry.attempt)}"
        case Bribe():
            return rolls.bribe(entry)
    return matters.describe(entry)


def entry_text(logged: Logged) -> str:
    reason = plain(getattr(logged.entry, "reason", "") or getattr(logged.entry, "pitch", ""))
    what = dotted(logged.name and bold(logged.name), _what(logged.entry))
    stamp = dotted(f"<t:{logged.at}:f>", user(logged.actor_id), reason and f"“{reason}”")
    return f"{what} · {stamp}" if "\n-# " in what else f"{what}\n{small(stamp)}"


def _waiting(waiting: Sequence[Logged], total: int, newest: int) -> tuple[str, list[Row]]:
    about = [
        (logged, matters.describe(logged.entry))
        for logged in waiting
        if isinstance(logged.entry, Approach | Flag)
    ]
    text = lines(
        f"### {count(total, 'matter')} waiting",
        *(f"- {bold(logged.name or '')} {what}" for logged, what in about[:_MATTERS_SHOWN]),
    )
    options = [Option(logged.name or "", logged.key, what) for logged, what in about]
    rows: list[Row] = [Menu("Handle a matter…", route("matter"), options)]
    if any(isinstance(logged.entry, Flag) for logged in waiting):
        rows.append([Button("Dismiss all flags", route("dismiss-flags", newest))])
    return text, rows


def log(
    found: Sequence[Logged],
    waiting: Sequence[Logged],
    total_waiting: int,
    kind: Kind | None,
    character_id: int,
    *,
    more: bool,
    first: bool,
) -> Message:
    top, rows = "", list[Row]()
    if waiting:
        top, rows = _waiting(waiting, total_waiting, max(logged.id for logged in waiting))
    top = lines(top, f"### {KIND_NAMES[kind] if kind else 'The log'}")
    entries = fitting(map(entry_text, found), MESSAGE_LIMIT - length(top) - 1)

    def page(before: int) -> str:
        return route("log", character_id, before, kind or EVERYTHING)

    buttons = [] if first else [Button("⏮ Newest", page(0))]
    if more or len(entries) < len(found):
        buttons.append(Button("Older ▶", page(found[len(entries) - 1].id)))
    options = [Option(name, key, chosen=key == kind) for key, name in KIND_NAMES.items()]
    options.insert(0, Option("Everything", EVERYTHING))
    rows.append(Menu("Show only…", route("log", character_id, 0), options))
    rows.append([*buttons, Button("Dice spread", route("spread"))])
    return Message(lines(top, paragraphs(entries) or "Nothing yet."), rows)


def _spread(name: str, seen: Counter[int], totals: Sequence[int]) -> str:
    thrown, ways = seen.total(), Counter(totals)
    if not thrown:
        return ""
    tallest = max(seen.values())
    rows = (
        f"{total:>4} {seen[total]:>7} {thrown * ways[total] / len(totals):>8.1f} "
        + "█" * round(_BAR * seen[total] / tallest)
        for total in sorted(ways)
    )
    return lines(
        f"**{name}** · {count(thrown, 'throw')}", "```", "roll  thrown expected", *rows, "```"
    )


def spread(dice: Mapping[str, tuple[Counter[int], Sequence[int]]]) -> Message:
    tables = lines(*(_spread(name, *counts) for name, counts in dice.items()))
    source = "From this server's careers, tests, checks and bribes. Small counts stray widely."
    text = lines("### The dice so far", tables or "None have been thrown.", small(source))
    return Message(text, [[matters.OPEN_LOG]])
