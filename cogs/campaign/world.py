"""The referee's commands over time, place and money."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.actions.campaign import world
from bot.gateway.cog import Interaction, perform
from cogs import options
from cogs.options import REASON, Name, Remark
from rules.centre import STARPORTS
from rules.character import MAX_CREDITS


class RefereeCommands(commands.Cog):
    @app_commands.command(description="See, set or advance the campaign clock")
    @app_commands.describe(
        date="An Imperial date, such as 105-1201; the clock then moves only when you move it",
        advance="Such as 3 days, 72h or 1w 2d",
        mode="Whether it follows real time",
    )
    @options.choices(mode={"real": "Follow real time", "manual": "Move only when I move it"})
    async def clock(
        self,
        interaction: Interaction,
        date: Name | None = None,
        advance: Name | None = None,
        mode: Literal["real", "manual"] | None = None,
    ) -> None:
        await perform(interaction, world.clock, date, advance, mode)

    @app_commands.command(description="See or set the class of starport that the party is at")
    @app_commands.rename(port="class")
    @app_commands.describe(port="A, B and C have testing centres")
    @options.choices(port={port.lower(): port for port in STARPORTS})
    async def starport(self, interaction: Interaction, port: str | None = None) -> None:
        chosen = next((each for each in STARPORTS if each.lower() == port), None)
        await perform(interaction, world.starport, chosen)

    @app_commands.command(name="credits", description="Pay or charge a character")
    @app_commands.describe(
        character="Who", amount="Above 0 to pay, below 0 to charge", reason=REASON
    )
    @app_commands.autocomplete(character=options.for_referee)
    async def pay(
        self,
        interaction: Interaction,
        character: Name,
        amount: app_commands.Range[int, -MAX_CREDITS, MAX_CREDITS],
        reason: Remark | None = None,
    ) -> None:
        await perform(interaction, world.pay, character, amount, options.remark(reason))
