"""/check: an ordinary task, on a skill that the table does not know."""

from discord import app_commands

from bot.actions import checking
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import perform
from cogs import options
from cogs.options import Name
from rules.character import CHARACTERISTICS, TNE_ATTRIBUTES

_CHARACTERISTICS = {
    name.lower(): name if name.upper() == tne else f"{name} ({tne})"
    for name, tne in zip(CHARACTERISTICS, TNE_ATTRIBUTES, strict=True)
}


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
    interaction: Interaction,
    skill: Name,
    difficulty: Name | None = None,
    dm: app_commands.Range[int, -20, 20] = 0,
    characteristic: str | None = None,
    character: Name | None = None,
) -> None:
    index = list(_CHARACTERISTICS).index(characteristic) if characteristic else None
    await perform(interaction, checking.check, skill, difficulty, dm, index, character)


COMMANDS: list[options.Command] = [check]
