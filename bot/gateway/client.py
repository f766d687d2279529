"""The Discord client: it loads the cogs, routes clicks, syncs commands and stops cleanly."""

import asyncio
import hashlib
import logging
import pkgutil
import sys
from importlib import import_module
from typing import Any

import discord
import msgspec
from discord import app_commands

from bot.actions.turn import Luck
from bot.config import Config
from bot.gateway import wire
from bot.gateway.announcer import Announcer
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import Click, answer
from bot.gateway.faults import describe, explain, log_fault
from bot.gateway.gate import Gate
from bot.gateway.post import Post
from bot.gateway.upkeep import Upkeep
from bot.store.folder import Folder, write_private
from bot.store.guilds import Guilds
from rules.refusal import Refusal

log = logging.getLogger(__name__)
INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_PATIENCE_AT_STOP = 10  # seconds for work under way to finish
_OUTDATED = "That is from an older Crewbook. Run the command again."


class _Tree(app_commands.CommandTree["Crewbook"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal("That command has changed. Reload Discord and try again.")
        elif isinstance(error, app_commands.TransformerError):
            cause = Refusal(
                "One of those options has a value that it cannot take. Pick from its list."
            )
        outcome = explain(cause, interaction.guild_id)
        if interaction.type is not discord.InteractionType.autocomplete:
            await answer(interaction, outcome)


def _submitted(data: Any) -> list[str]:
    """What was picked in a menu, or typed into a modal's fields."""
    typed = [label["component"]["value"] for label in data.get("components", ())]
    return [*data.get("values", ()), *typed]


class Crewbook(discord.AutoShardedClient):
    def __init__(self, config: Config, luck: Luck | None = None, **options: Any) -> None:
        if config.shard_ids:
            options["shard_ids"] = list(config.shard_ids)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shard_count,
            **options,
        )
        wire.sweep_rate_limits_rarely(self)
        self.config, self.luck = config, luck or Luck()
        self.files = Guilds(Folder(config.data_dir))
        self.in_flight: set[int] = set()
        self.gate, self.post = Gate(), Post(self)
        self.announcer, self.upkeep = Announcer(self), Upkeep(self)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.clicks: dict[str, Click] = {}
        for found in pkgutil.iter_modules(import_module("cogs").__path__):
            cog = import_module(f"cogs.{found.name}")
            self.clicks |= getattr(cog, "CLICKS", {})
            for command in getattr(cog, "COMMANDS", ()):
                self.tree.add_command(command)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITE_PERMISSIONS)

    async def setup_hook(self) -> None:
        self.files.folder.prepare()
        if 0 in (self.config.shard_ids or (0,)):
            await self._sync_commands()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        guild_id = self.config.dev_guild_id
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode(payload)).hexdigest().encode()
        record = self.config.data_dir / f"commands-{self.application_id}-{guild_id or 'global'}"
        if record.exists() and record.read_bytes() == digest:
            return
        guild = discord.Object(guild_id) if guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        try:
            await self.tree.sync(guild=guild)
            write_private(record, digest)
        except (discord.HTTPException, OSError) as error:
            # The commands of the last start still work, and the next start tries again.
            log.warning("The commands were not registered (%s)", describe(error))

    async def on_ready(self) -> None:
        log.info("Connected. Servers: %d", len(self.guilds))
        self.upkeep.start()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.upkeep.removed(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.files.folder.mark_present(guild.id)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # The tree has a slash command in hand already, and a task to ignore it is not free.
        if event != "interaction" or args[0].custom_id:
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Every control is routed by its id alone, so it works after any restart."""
        name, *arguments = (interaction.custom_id or "").split(":")
        if name in self.clicks:
            await self.clicks[name](interaction, *arguments, *_submitted(interaction.data))
        else:
            await answer(interaction, explain(Refusal(_OUTDATED), interaction.guild_id))

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if error := sys.exception():
            log_fault(error, None)

    async def close(self) -> None:
        self.gate.stopping = True
        self.upkeep.stop()
        for _ in range(_PATIENCE_AT_STOP * 20):
            if not self.in_flight:
                break
            await asyncio.sleep(0.05)
        await super().close()
        await self.files.close()
