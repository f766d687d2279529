"""/help, and the Cancel button of any question."""

from discord import app_commands
from discord.ext import commands

from bot.actions import cancelling
from bot.gateway.client import Crewbook
from bot.gateway.cog import Interaction
from bot.gateway.dispatch import Call
from bot.gateway.routing import Route, this_campaign
from bot.render import help as guide
from bot.render.controls import Cancel
from bot.render.help import ShowHelp
from bot.render.message import Outcome


async def _page(_: Call, asked: ShowHelp) -> Outcome:
    return Outcome(guide.page(asked))


ROUTES = (
    Route(ShowHelp, prepare=_page, about=None),
    Route(Cancel, cancelling.cancel, about=this_campaign, once=True),
)


class Help(commands.Cog):
    @app_commands.command(name="help", description="A short guide to Crewbook")
    async def show_help(self, interaction: Interaction) -> None:
        await interaction.client.dispatcher.answer(interaction, Outcome(guide.page(ShowHelp())))


async def setup(bot: Crewbook) -> None:
    await bot.add_cog(Help())
    bot.add_routes(*ROUTES)
