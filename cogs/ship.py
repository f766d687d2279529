"""/ship and /hire: crews, judged on ratings alone."""

from discord import app_commands

from bot.actions import crewing, hiring
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import as_choices, click, perform, suggester
from cogs import options
from cogs.options import Name
from rules.crews import CAPTAIN, POSTS
from rules.specialties import fold

group = app_commands.Group(name="ship", description="Ships and their crews")
_SHIP = "Which ship; yours if left out"


async def _posts(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return as_choices(post for post in (*POSTS, CAPTAIN) if fold(typed) in fold(post))


@group.command(description="Take command of a new ship")
@app_commands.describe(name="The ship's name", character="Her captain; your active one if left out")
@app_commands.autocomplete(character=options.own)
async def create(interaction: Interaction, name: Name, character: Name | None = None) -> None:
    await perform(interaction, crewing.create, name, character)


@group.command(description="Captain: give a character a post. Another player's is asked first")
@app_commands.describe(character="Who", post="A post, or any specialty", ship=_SHIP)
@app_commands.autocomplete(character=options.anyone, post=_posts, ship=options.ships)
async def assign(
    interaction: Interaction, character: Name, post: Name, ship: Name | None = None
) -> None:
    await perform(interaction, crewing.assign, character, post, ship)


@group.command(description="Take a character off a ship, or out of one post")
@app_commands.describe(character="Who", post="Only this post", ship=_SHIP)
@app_commands.autocomplete(character=options.anyone, post=_posts, ship=options.ships)
async def remove(
    interaction: Interaction, character: Name, post: Name | None = None, ship: Name | None = None
) -> None:
    await perform(interaction, crewing.remove, character, post, ship)


@group.command(description="Post the crew's ratings, and the gaps in them")
@app_commands.describe(ship=_SHIP)
@app_commands.autocomplete(ship=options.ships)
async def roster(interaction: Interaction, ship: Name | None = None) -> None:
    await perform(interaction, crewing.roster, ship)


@group.command(description="Ask whether a ship may lift, or meets a bank's or a patron's minimum")
@app_commands.describe(ship=_SHIP, minimum="Whose minimum; the starport's if left out")
@app_commands.autocomplete(ship=options.ships, minimum=suggester(crewing.suggest_minimums))
async def clearance(
    interaction: Interaction, ship: Name | None = None, minimum: Name | None = None
) -> None:
    await perform(interaction, crewing.clearance, ship, minimum)


@group.command(description="Captain: disband a ship's crew, after asking")
@app_commands.describe(ship=_SHIP)
@app_commands.autocomplete(ship=options.ships)
async def disband(interaction: Interaction, ship: Name | None = None) -> None:
    await perform(interaction, crewing.disband, ship)


@app_commands.command(description="Visit the starport's hiring hall")
@app_commands.describe(specialty="Only those rated in this", ship=_SHIP)
@app_commands.autocomplete(specialty=options.specialties, ship=options.ships)
async def hire(
    interaction: Interaction, specialty: Name | None = None, ship: Name | None = None
) -> None:
    await perform(interaction, hiring.visit, specialty, ship)


COMMANDS = [group, hire]
CLICKS = {
    "berth": click(crewing.answer_invitation),
    "disband": click(crewing.confirm_disband),
    "hall": click(hiring.browse),
    "hire": click(hiring.hire),
}
