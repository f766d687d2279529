"""The referee's commands over time, place and characters."""

from typing import Literal

from discord import app_commands

from bot.actions import campaign, crewing, log, matters, npcs
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import click, perform, suggester
from bot.render.log import KIND_NAMES
from bot.store.records import Kind
from cogs import options
from cogs.options import Name, Reason
from cogs.referee.group import referee
from rules.centre import STARPORTS
from rules.character import MAX_CREDITS
from rules.specialties import level_named

_REASON = "For your log only"


@referee.command(description="See, set or advance the campaign clock")
@app_commands.describe(
    date="An Imperial date, such as 105-1201; the clock then moves only when you move it",
    advance="Such as 3 days, 72h or 1w 2d",
    mode="Whether it follows real time",
)
@options.choices(mode={"real": "Follow real time", "manual": "Move only when I move it"})
async def clock(
    interaction: Interaction,
    date: Name | None = None,
    advance: Name | None = None,
    mode: Literal["real", "manual"] | None = None,
) -> None:
    await perform(interaction, campaign.clock, date, advance, mode)


@referee.command(description="See or set the class of starport that the party is at")
@app_commands.rename(port="class")
@app_commands.describe(port="A, B and C have testing centres")
@options.choices(port={port.lower(): port for port in STARPORTS})
async def starport(interaction: Interaction, port: str | None = None) -> None:
    chosen = next((each for each in STARPORTS if each.lower() == port), None)
    await perform(interaction, campaign.starport, chosen)


@referee.command(description="Make an NPC, and plant them in the hiring hall if you like")
@app_commands.describe(
    order="Such as: a B pilot, or a Covert Operations Guardian",
    statblock="In place of an order, such as: Ann Lee 777777 Pilot-2",
    character="In place of either, an NPC whom you have already",
    name="Their name; one is made up if left out",
    hall="Put them in the hiring hall, or take them out",
    papers="False ratings, such as: Pilot B, Medical C",
)
@app_commands.autocomplete(character=options.for_referee)
async def npc(
    interaction: Interaction,
    order: Reason | None = None,
    statblock: str | None = None,
    character: Name | None = None,
    name: Name | None = None,
    hall: bool | None = None,
    papers: app_commands.Range[str, 1, 500] | None = None,
) -> None:
    await perform(interaction, npcs.make, order, statblock, character, name, hall, papers)


@referee.command(description="Bar a character from a specialty's tests, or lift the bar")
@app_commands.describe(character="Who", specialty="Which tests", lift="Lift it", reason=_REASON)
@app_commands.autocomplete(character=options.for_referee, specialty=options.specialties)
async def bar(
    interaction: Interaction,
    character: Name,
    specialty: Name,
    lift: bool = False,
    reason: Reason | None = None,
) -> None:
    await perform(interaction, matters.bar, character, specialty, lift, reason)


@referee.command(description="Grant or revoke a rating outright")
@app_commands.describe(character="Who", specialty="In what", level="The rating", reason=_REASON)
@options.choices(level=options.LEVEL_NAMES | {"none": "None: revoke it"})
@app_commands.autocomplete(character=options.for_referee, specialty=options.specialties)
async def rating(
    interaction: Interaction,
    character: Name,
    specialty: Name,
    level: str,
    reason: Reason | None = None,
) -> None:
    granted = None if level == "none" else level_named(level)
    await perform(interaction, campaign.rating, character, specialty, granted, reason)


@referee.command(name="credits", description="Pay or charge a character")
@app_commands.describe(character="Who", amount="Above 0 to pay, below 0 to charge", reason=_REASON)
@app_commands.autocomplete(character=options.for_referee)
async def pay(
    interaction: Interaction,
    character: Name,
    amount: app_commands.Range[int, -MAX_CREDITS, MAX_CREDITS],
    reason: Reason | None = None,
) -> None:
    await perform(interaction, campaign.pay, character, amount, reason)


@referee.command(description="Mark a character as a member of the RCES or the RC Navy")
@app_commands.describe(character="Who", member="False to unmark them")
@app_commands.autocomplete(character=options.for_referee)
async def member(interaction: Interaction, character: Name, member: bool = True) -> None:
    await perform(interaction, campaign.membership, character, member)


@referee.command(description="See or set the ratings that lift-off, a bank or a patron asks for")
@app_commands.describe(
    name="Whose minimum; lift-off if left out", ratings="Such as Pilot B, Medical C; or none"
)
@app_commands.autocomplete(name=suggester(crewing.suggest_minimums))
async def minimum(
    interaction: Interaction,
    name: Name | None = None,
    ratings: app_commands.Range[str, 1, 500] | None = None,
) -> None:
    await perform(interaction, campaign.minimum, name, ratings)


@referee.command(name="log", description="Read the log, and handle the bribes and flags that wait")
@app_commands.describe(kind="Only this kind of entry", character="Only this character's")
@options.choices(kind=KIND_NAMES)
@app_commands.autocomplete(character=options.for_referee)
async def read_log(
    interaction: Interaction, kind: Kind | None = None, character: Name | None = None
) -> None:
    await perform(interaction, log.show, kind, character)


CLICKS = {"log": click(log.page), "spread": click(log.spread)}
