"""/check: an ordinary task, on a skill that the table does not know."""

from discord import app_commands
from discord.ext import commands

from bot.actions.play import checks
from bot.gateway.client import Crewbook
from bot.gateway.cog import Interaction, perform
from cogs import options
from cogs.options import Name
from rules.character import CHARACTERISTICS, TNE_ATTRIBUTES

_CHARACTERISTICS = {
    name.lower(): name if name.upper() == tne else f"{name} ({tne})"
    for name, tne in zip(CHARACTERISTICS, TNE_ATTRIBUTES, strict=True)
}


class Play(commands.Cog):
    @app_commands.command(
        description="Roll a task. The table sees success or failure; you see the dice"
    )
    @app_commands.describe(
        skill="Any skill or specialty",
        difficulty="On the character's edition's ladder; average if left out",
        dm="A modifier; above 0 always helps",
        characteristic="In place of the skill's usual one",
        character=options.CHARACTER,
    )
    @options.choices(characteristic=_CHARACTERISTICS)
    @app_commands.autocomplete(
        skill=options.skills, difficulty=options.difficulties, character=options.own
    )
    async def check(
        self,
        interaction: Interaction,
        skill: Name,
        difficulty: Name | None = None,
        dm: app_commands.Range[int, -20, 20] = 0,
        characteristic: str | None = None,
        character: Name | None = None,
    ) -> None:
        index = list(_CHARACTERISTICS).index(characteristic) if characteristic else None
        await perform(interaction, checks.check, skill, difficulty, dm, index, character)


async def setup(bot: Crewbook) -> None:
    await bot.add_cog(Play())
