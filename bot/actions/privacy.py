"""A user's own data: taking a copy, and erasing it."""

from typing import Any, Literal

from bot.actions import exporting
from bot.actions.turn import Turn
from bot.limits import KEEP_DAYS
from bot.message import Button, Message, Outcome, route, say
from bot.render.text import count, lines, small
from bot.store import careers, characters, ledger, pending, records
from bot.store.characters import Dossier
from rules.standing import Sitting

_STORED = (
    "For this server, Crewbook stores your Discord id, your characters with their careers, tests, "
    "bribes and credits, and which logged acts were yours. It reads no messages."
)


def privacy(turn: Turn, action: Literal["export", "erase"] | None = None) -> Outcome:
    if action == "export":
        return _export(turn)
    if action == "erase":
        owned = len(characters.owned_by(turn.db, turn.user_id))
        answers = [
            Button("Erase for good", route("erase", turn.request.id), "danger"),
            Button("Cancel", route("cancel", turn.request.id)),
        ]
        warning = f"Erase your data on this server, with {count(owned, 'character')}?"
        return say(f"{warning} This cannot be undone.", answers)
    buttons = [
        Button("Export my data", route("privacy", "export"), "primary"),
        Button("Erase my data", route("privacy", "erase"), "danger"),
    ]
    return say(f"### Your data\n{_STORED}", buttons)


def _all_of(turn: Turn, dossier: Dossier) -> dict[str, Any]:
    """Only what the owner may know: a test's result, and never that it was fixed."""
    logged = records.for_owner(turn.db, dossier.id)[::-1]
    current = records.rulings_on(turn.db, dossier.id, logged)
    rolls: list[dict[str, Any]] = []
    for each in logged:
        entry: object = each.entry
        if isinstance(entry, Sitting):
            test = {"specialty": entry.specialty, "level": entry.level, "fee": entry.fee}
            entry = test | {
                "dice": entry.exam and entry.exam.rolls,
                "result": current[each.id].verdict,
            }
        rolls.append({"at": each.at, "entry": entry})
    history = careers.history(turn.db, dossier.id)
    return exporting.exported(turn, dossier, history) | {
        "status": dossier.status,
        "record": rolls,
        "ledger": [payment._asdict() for payment in ledger.payments(turn.db, dossier.id)[::-1]],
    }


def _export(turn: Turn) -> Outcome:
    data = {
        "user_id": str(turn.user_id),
        "server_id": str(turn.request.guild_id),
        "characters": [_all_of(turn, d) for d in characters.ever_owned_by(turn.db, turn.user_id)],
        "logged_acts_at": records.times_of_acts(turn.db, turn.user_id),
    }
    file = exporting.json_file("my-crewbook-data", data)
    return Outcome(Message("Here is your data on this server.", files=[file]))


def erase(turn: Turn, token: str) -> Outcome:
    turn.once(token)
    owned = characters.ever_owned_by(turn.db, turn.user_id)
    for dossier in owned:
        characters.erase(turn.db, dossier)
    turn.note("character", None, f"erased their data, with {count(len(owned), 'character')}")
    records.forget_actor(turn.db, turn.user_id)
    pending.forget_user(turn.db, turn.user_id)
    if turn.campaign.referee_id == turn.user_id:
        turn.update(referee_id=None)
    turn.erases = True
    rest = (
        f"Copies that the bot set aside are deleted within {KEEP_DAYS} days. Messages in Discord, "
        "and backups that a referee or the host holds, are beyond its reach."
    )
    return say(lines("Your data on this server is erased.", small(rest)))
