"""The questions put to a captain."""

from bot.render.controls import Control, confirm_or_cancel
from bot.render.message import Message
from bot.render.text import bold, money


class ShipControl(Control, frozen=True):
    ship_id: int


class Disband(ShipControl, frozen=True):
    pass


class StandDown(ShipControl, frozen=True):
    """The captain gives up command, and may go ashore as well."""

    ashore: bool


class MakeCaptain(ShipControl, frozen=True):
    character_id: int


def disbanding(ship_id: int, ship: str, owed: int, captain: str | None) -> Message:
    question = f"Disband the crew of the {bold(ship)}? Its NPCs go ashore."
    if owed:
        fate = f"is paid by {bold(captain)}, even into debt" if captain else "is never paid"
        question += f" The {money(owed)} that it is owed in wages {fate}."
    return Message(question, [confirm_or_cancel("Disband", Disband(ship_id), cancel="Keep")])


def inherited_wages(captain: str, ship: str, owed: int) -> str:
    return f"💳 {bold(captain)} commands the {bold(ship)}, which owes {money(owed)} in wages."


def succession(ship: str, heir: str | None) -> str:
    if heir:
        return f"Command of the {bold(ship)} passes to {bold(heir)}."
    return f"The {bold(ship)} is left with no captain, until the referee assigns one."


def standing_down(control: StandDown, ship: str, captain: str, heir: str | None) -> Message:
    act = "Put {} ashore?" if control.ashore else "Relieve {} of command?"
    question = f"{act.format(bold(captain))} {succession(ship, heir)}"
    return Message(question, [confirm_or_cancel("Give up command", control)])


def npc_as_captain(control: MakeCaptain, ship: str, npc: str) -> Message:
    question = (
        f"Make {bold(npc)} captain of the {bold(ship)}? Under an NPC, only the referee can give "
        "her orders, or hand her back."
    )
    return Message(question, [confirm_or_cancel("Hand her over", control)])
