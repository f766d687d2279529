"""/referee settings: one panel, or any setting straight from an option."""

import discord
from discord import app_commands

from bot.actions import settings as actions
from bot.gateway.audience import audience_of
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import click, perform
from bot.render.settings import SETTINGS
from cogs import options
from cogs.referee.group import referee

_OPTIONS = {key: setting for key, setting in SETTINGS.items() if key != "editions"}


@referee.command(description="See and change this server's settings")
@app_commands.describe(**{key: f"{each.label}. {each.does}" for key, each in _OPTIONS.items()})
@options.choices(**{key: each.values for key, each in _OPTIONS.items() if each.values})
async def settings(
    interaction: Interaction,
    role: discord.Role | None = None,
    channel: discord.TextChannel | None = None,
    edition: str | None = None,
    policy: str | None = None,
    recommendations: str | None = None,
    rolls: str | None = None,
    outstanding: str | None = None,
    catastrophes: str | None = None,
    editing: str | None = None,
    enlistment: str | None = None,
    knights: str | None = None,
    ranks: str | None = None,
    survival: str | None = None,
) -> None:
    changes = {key: getattr(value, "id", value) for key, value in interaction.namespace}
    await _change(interaction, changes, channel)


async def _change(
    interaction: Interaction, changes: dict[str, object], channel: discord.abc.GuildChannel | None
) -> None:
    readers = await audience_of(channel) if channel else None
    await perform(interaction, actions.change, changes, readers)


async def _set_channel(interaction: Interaction, channel_id: str) -> None:
    channel = interaction.guild.get_channel(int(channel_id)) if interaction.guild else None
    await _change(interaction, {"channel": channel.id if channel else None}, channel)


CLICKS = {
    "settings": click(actions.panel),
    "set": click(actions.choose),
    "set-role": click(actions.choose_role),
    "set-channel": _set_channel,
}
