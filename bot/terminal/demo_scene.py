"""The demo's server: a referee, three players, and a crew that is one rating short of lifting."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.gateway.client import Crewbook
from bot.gateway.config import Config

# Short enough to fit a phone's first screen, or the preview stops following new messages.
_WELCOME = """\
Type `/` and **pick a command from the list**: a typed line is only chat. \
**Viewing as** changes who you are.
- **Alex:** `/rces test` for Pilot, or `/rces bribe` first
- **Casey:** `/psi use`, `/check`, `/train`
- **Referee:** `/referee log`, `/referee call`, `/referee arrive`
- **Anyone:** `/enlist`, `/hire`, `/help`
-# The demo has no DMs, so private results show here, to you alone."""
_CREW = {
    "Alex": ("Kira Voss", "7A8B95", "Pilot-2, Navigation-1, Vacc Suit-1, Bribery-1, Gunnery-0"),
    "Blake": ("Odile Marsh", "88A9B7", "Engineering-3, Mechanical-2, Electronics-1, Medical-1"),
}
_GUARDIAN = """\
Ilsa Rook 8989A8 Age 34
Service: Psionic Guardians
Arm: Covert Operations
Psi 10
Talents: Telepathy-5, Clairvoyance-5, Awareness-4, Teleportation-3
Skills: Instruction-3, Medical-3, Recon-2, Vacc Suit-1, Revolver-1
Credits: 5000"""
_POSTS = {"Kira Voss": "Pilot", "Odile Marsh": "Engineer", "Ilsa Rook": "Security"}
_RATINGS = (("Kira Voss", "Pilot", "C"), ("Odile Marsh", "Ship's Engineering", "B"))


async def _set_the_scene(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[Any]]:
    env.backend.bot_user.name = "Crewbook"
    guild = env.create_guild("Reformation Coalition")
    table, wings = guild.create_text_channel("starport"), guild.create_text_channel("wings")
    role = guild.create_role("Referee", permissions=discord.Permissions(manage_guild=True))
    referee = guild.add_member(env.create_user("Referee"), roles=[role])
    alex, blake, casey = (guild.add_member(env.create_user(name)) for name in (*_CREW, "Casey"))
    for person in (referee, alex, blake, casey):
        # The preview shows no DMs, so they are closed and results arrive in the channel.
        path = f"/channels/{person.user.dm_channel.id}/messages"
        env.inject_error("POST", path, status=403, code=50007, times=None)
    await env.settle()

    for player in (alex, blake):
        name, upp, skills = _CREW[player.name]
        await player.slash(
            wings, "character create", name=name, upp=upp, skills=skills, credits=5000
        )
    preview = await casey.slash(wings, "character import", file=("ilsa.txt", _GUARDIAN.encode()))
    assert preview.response is not None
    await casey.click(preview.response.message, label="Save")
    for name, specialty, level in _RATINGS:
        await referee.slash(
            wings, "referee rating", character=name, specialty=specialty, level=level
        )
    await referee.slash(wings, "referee clock", date="105-1201")
    await referee.slash(wings, "referee arrive", world="Aubaine", starport="A")
    await alex.slash(wings, "ship create", name="Beowulf")
    for name, post in _POSTS.items():
        await referee.slash(wings, "ship assign", character=name, post=post)
    await alex.slash(table, "ship clearance")
    await referee.send(table, _WELCOME)
    return table, [alex, blake, casey, referee]


@asynccontextmanager
async def demo_server(data_dir: Path) -> AsyncIterator["simcord.Preview"]:
    bot = Crewbook(Config(data_dir, shard_count=1))
    try:
        async with simcord.run(bot, settle_timeout=30) as env:
            table, viewers = await _set_the_scene(env)
            async with env.preview(table, viewers=viewers, layout="channel") as preview:
                yield preview
    finally:
        await bot.files.close()
