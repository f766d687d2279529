"""/character import, and the controls of its preview."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.characters import importing
from bot.actions.context import PREVIEW_GONE, Action
from bot.gateway.cog import Interaction, perform, perform_after, throttle
from bot.gateway.dispatch import Call
from bot.gateway.routing import Route, this_campaign
from bot.render.characters.importing import ImportAs, ImportFor, Paste, SaveImport, TurnImport
from bot.sheets.limits import MAX_FILE_BYTES
from cogs import options
from rules.character import Edition

ROUTES = (
    Route(Paste, importing.pasted, about=None, cost=1),  # so that what was typed is never lost
    Route(TurnImport, importing.turn_page, about=this_campaign, once=True),
    Route(ImportAs, importing.read_as, about=this_campaign, once=True),
    Route(ImportFor, importing.import_for, about=this_campaign, once=True),
    Route(
        SaveImport, importing.confirm, about=importing.overwritten, stale=PREVIEW_GONE, once=True
    ),
)


class ImportCommands(commands.Cog):
    @app_commands.command(
        name="import",
        description="Bring characters in, from a file or by pasting",
        extras=throttle(cost=1),
    )
    @app_commands.describe(
        file="Text, JSON, a Foundry actor, CSV or xlsx; leave it out to paste",
        edition="Read it as this edition",
        owner="Referee: the player whom it is for",
    )
    @options.choices(edition=options.EDITIONS)
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        edition: Edition | None = None,
        owner: discord.Member | None = None,
    ) -> None:
        owner_id = options.player_id(owner)
        if file is None:
            await perform(interaction, importing.ask_to_paste, edition, owner_id)
            return

        async def download(call: Call) -> Action:
            data = await call.download(file, MAX_FILE_BYTES)
            return lambda ctx: importing.read(ctx, (file.filename, data), edition, owner_id)

        await perform_after(interaction, download)
