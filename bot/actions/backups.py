"""A whole campaign, out to one file and back."""

from datetime import UTC, datetime

from msgspec.structs import replace

from bot.actions.turn import Turn
from bot.limits import KEEP_DAYS
from bot.message import Button, File, Message, Outcome, route, say
from bot.render.text import count, lines, listed, small
from bot.store import archive, campaign, pending
from bot.store.folder import write_private
from rules.refusal import Refusal

_BEFORE_RESTORE = "before-restore.crewbook"


def _contents(census: dict[str, int]) -> str:
    return listed(count(number, noun) for noun, number in census.items())


def backup(turn: Turn, previous: bool) -> Outcome:
    turn.require_referee()
    if previous:
        kept = turn.folder.set_aside(turn.request.guild_id, _BEFORE_RESTORE)
        if not kept:
            raise Refusal(f"Nothing has been restored here in the last {KEEP_DAYS} days.")
        packed, name, about = (
            kept[-1].read_bytes(),
            _BEFORE_RESTORE,
            "as it was before the last restore",
        )
    else:
        packed, about = archive.pack(turn.db, turn.now), _contents(archive.census(turn.db))
        name = f"campaign-{datetime.fromtimestamp(turn.now, UTC):%Y-%m-%d}.crewbook"
    if len(packed) > turn.request.file_limit:
        raise Refusal(
            f"The backup is {len(packed) / 2**20:.1f} MiB, more than Discord lets the bot send. "
            "Ask whoever hosts the bot for a copy."
        )
    advice = (
        "It holds every secret, so keep it to yourself. `/referee restore` loads it, on any server."
    )
    text = f"The whole campaign: {about}.\n{small(advice)}"
    return Outcome(Message(text, files=[File(name, lambda: packed)]))


def preview(turn: Turn, packed: bytes) -> Outcome:
    turn.require_referee()
    with archive.unpacked(packed) as (staged, made):
        incoming = archive.census(staged)
    token = turn.request.id
    pending.keep_draft(turn.db, token, turn.user_id, "restore", packed)
    text = lines(
        "### Replace this server's campaign?",
        f"**The backup**, from <t:{made}:f>: {_contents(incoming)}.",
        f"**Here now**: {_contents(archive.census(turn.db))}.",
        small(
            f"What is here now is kept aside for {KEEP_DAYS} days. "
            "The referee role and channel stay as they are."
        ),
    )
    answers = [
        Button("Restore", route("restore", token), "danger"),
        Button("Cancel", route("discard", token)),
    ]
    return say(text, answers)


def restore(turn: Turn, token: str) -> Outcome:
    turn.require_referee()
    here, channels = turn.settings, turn.campaign.table_channels
    with archive.unpacked(turn.take_draft(token)) as (staged, _):
        aside = turn.folder.aside(turn.request.guild_id, _BEFORE_RESTORE)
        write_private(aside, archive.pack(turn.db, turn.now))
        archive.replace_with(turn.db, staged)
    turn.campaign = campaign.load(turn.db)
    settings = replace(turn.settings, role=here.role, channel=here.channel)
    turn.update(settings=settings, referee_id=turn.user_id, table_channels=channels)
    turn.note("setting", None, "restored the campaign from a backup")
    advice = "`/referee backup previous:True` gives back what was here before."
    return say(f"Restored: {_contents(archive.census(turn.db))}.\n{small(advice)}")
