"""Reading and changing a server's settings."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict, replace

from bot.actions.turn import Audience, Turn
from bot.message import Outcome, say
from bot.render import settings as render
from bot.render.text import listed
from bot.store import characters
from bot.store.campaign import Settings
from bot.store.records import Adjustment
from rules.refusal import Refusal
from rules.skills import specialty_levels


def panel(turn: Turn, editing: str | None = None) -> Outcome:
    if not turn.is_referee and turn.request.caller.manages_server:
        return Outcome(render.role_only(turn.settings))
    turn.require_referee()
    return Outcome(render.panel(turn.settings, editing))


def _keep_automatic_ratings(turn: Turn) -> None:
    """Mid 1201 gives no automatic E, but a change of policy takes none away."""
    for dossier in characters.everyone(turn.db):
        dossier.kept_es = list(
            specialty_levels(dossier.character.edition, dossier.character.skills)
        )
        turn.save(dossier)


def _checked(turn: Turn, changes: Mapping[str, object]) -> Settings:
    settings = msgspec.convert(asdict(turn.settings) | dict(changes), Settings)
    if settings.role == turn.request.guild_id:
        raise Refusal("Everyone has that role, so everyone would see every secret. Pick another.")
    if settings.edition in settings.editions:
        return settings
    if "edition" in changes:
        raise Refusal("That edition is not allowed here. Allow it first, on the settings panel.")
    return replace(settings, edition=settings.editions[0])


def change(turn: Turn, changes: Mapping[str, object], readers: Audience | None = None) -> Outcome:
    """`readers` are those who can read the referee channel, if one is being set."""
    if not changes:
        return panel(turn)
    if not (turn.request.caller.manages_server and changes.keys() == {"role"}):
        turn.require_referee()
    before, after = turn.settings, _checked(turn, changes)
    if readers and (outsider := readers.outsider(after.role)):
        raise Refusal(
            f"That channel can be read by {outsider}, so bribes posted there would be no secret. "
            "Pick one that only referees can see."
        )
    if readers and not readers.writable:
        raise Refusal("Crewbook cannot post there. Let it view that channel and send messages.")
    if after.policy == "mid" != before.policy:
        _keep_automatic_ratings(turn)
    turn.update(settings=after)

    changed = [key for key in render.SETTINGS if getattr(before, key) != getattr(after, key)]
    for key in changed:
        values = (render.value_of(each, key) for each in (before, after))
        turn.record("setting", None, Adjustment(render.SETTINGS[key].label, *values))
    names = [render.SETTINGS[key].label.lower() for key in changed]
    remark = f"✅ Changed {listed(names)}." if changed else "That is how it was set already."
    if turn.request.caller.referees(after.role):
        return Outcome(render.panel(after, remark=remark))
    who = render.value_of(after, "role") if after.role else "Manage Server"
    return say(f"{remark} The referees are now those who have {who}, which you do not.")


def choose(turn: Turn, key: str, *values: str) -> Outcome:
    return change(turn, {key: values if key == "editions" else values[0]})


def choose_role(turn: Turn, role_id: str) -> Outcome:
    return change(turn, {"role": int(role_id) or None})
