"""The questions asked before tables are adopted, a backup is restored or data is erased."""

from collections.abc import Mapping

from bot.render.controls import Button, Control, confirm_or_cancel
from bot.render.message import Message
from bot.render.text import count, lines, listed, small
from bot.store.limits import KEEP_DAYS

_STORED = (
    "For this server, Crewbook stores your Discord id, your characters with their careers, tests, "
    "bribes, credits and berths, and which logged acts were yours. It reads no messages."
)


class AdoptTables(Control, frozen=True):
    pass


class Restore(Control, frozen=True):
    pass


class FetchCopy(Control, frozen=True):
    taken_at: int  # in nanoseconds, as in the copy's name


class ExportData(Control, frozen=True):
    pass


class AskToErase(Control, frozen=True):
    pass


class Erase(Control, frozen=True):
    pass


def contents(census: Mapping[str, int]) -> str:
    return listed(count(number, noun) for noun, number in census.items())


def stays_erased(players: int) -> str | None:
    whose = f"{count(players, 'player')} in the backup erased their data here since it was made."
    return f"{whose} It stays erased." if players else None


def restoring(
    made: int, incoming: Mapping[str, int], present: Mapping[str, int], erased: int
) -> Message:
    text = lines(
        "### Replace this campaign?",
        f"**The backup**, from <t:{made}:f>: {contents(incoming)}.",
        f"**Here now**: {contents(present)}.",
        stays_erased(erased),
        small(
            f"What is here now is kept aside for {KEEP_DAYS} days. "
            "The referee role and channel stay as they are."
        ),
    )
    return Message(text, [confirm_or_cancel("Restore", Restore())])


def privacy() -> Message:
    buttons = [
        Button("Export my data", ExportData(), "primary"),
        Button("Erase my data", AskToErase(), "danger"),
    ]
    return Message(f"### Your data\n{_STORED}", [buttons])


def erasing(characters: int) -> Message:
    warning = f"Erase your data on this server, with {count(characters, 'character')}?"
    answers = confirm_or_cancel("Erase for good", Erase())
    return Message(f"{warning} This cannot be undone.", [answers])
