"""The referee's files: house tables, backups and restores."""

import discord
from discord import app_commands

from bot.actions import backups
from bot.actions import tables as house
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import click, perform, perform_on_upload
from bot.limits import BACKUP_BYTES
from cogs.referee.group import referee
from rules.tables.loader import MAX_TABLES_BYTES


@referee.command(description="Download the Guardian tables and task ladders, or upload your own")
@app_commands.describe(file="Your edited tables, to try out", reset="Go back to the defaults")
async def tables(
    interaction: Interaction, file: discord.Attachment | None = None, reset: bool = False
) -> None:
    if file:
        await perform_on_upload(
            interaction, file, MAX_TABLES_BYTES, house.propose, referee_only=True
        )
    else:
        await perform(interaction, house.reset if reset else house.download)


@referee.command(description="Get the whole campaign as one private file")
@app_commands.describe(previous="The campaign as it was before the last restore")
async def backup(interaction: Interaction, previous: bool = False) -> None:
    await perform(interaction, backups.backup, previous)


@referee.command(description="Replace this server's campaign with a backup, after a preview")
@app_commands.describe(file="A file from /referee backup")
async def restore(interaction: Interaction, file: discord.Attachment) -> None:
    await perform_on_upload(interaction, file, BACKUP_BYTES, backups.preview, referee_only=True)


CLICKS = {"tables": click(house.adopt), "restore": click(backups.restore)}
