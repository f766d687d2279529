"""/help, /privacy, and the Cancel button of any question."""

from typing import Literal

from discord import app_commands

from bot.actions import cancelling
from bot.actions import privacy as data
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import answer, click, perform
from bot.message import Outcome
from bot.render import help as guide


async def _help_page(interaction: Interaction, name: str) -> None:
    await answer(interaction, Outcome(guide.page(name)))


@app_commands.command(name="help", description="A short guide to Crewbook")
async def show_help(interaction: Interaction) -> None:
    await _help_page(interaction, "Start")


@app_commands.command(description="See what is stored about you, and export or erase it")
@app_commands.describe(action="Go straight to one")
async def privacy(
    interaction: Interaction, action: Literal["export", "erase"] | None = None
) -> None:
    await perform(interaction, data.privacy, action)


COMMANDS = [show_help, privacy]
CLICKS = {
    "help": _help_page,
    "privacy": click(data.privacy),
    "erase": click(data.erase),
    "cancel": click(cancelling.cancel),
    "discard": click(cancelling.discard),
}
