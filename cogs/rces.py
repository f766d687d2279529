"""/rces: the rating tests, as a player meets them."""

from discord import app_commands

from bot.actions import access, bribery, ratings, testing
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import click, perform, suggester
from bot.store.records import When
from cogs import options
from cogs.options import CHARACTER, Name
from rules.specialties import Level

rces = app_commands.Group(name="rces", description="Crew rating tests")


@rces.command(
    name="test", description="Sit a rating test. The table sees pass or fail; you get the dice"
)
@app_commands.describe(
    specialty="What to be tested in",
    level="E to A; the next above the one held if left out",
    character=CHARACTER,
)
@app_commands.autocomplete(
    specialty=options.specialties,
    level=suggester(testing.suggest_levels, "specialty", "character"),
    character=suggester(access.suggest_testable),
)
async def sit(
    interaction: Interaction,
    specialty: Name,
    level: Name | None = None,
    character: Name | None = None,
) -> None:
    await perform(interaction, testing.test, specialty, level, character)


@rces.command(description="Pick several tests from a private menu, and sit them at once")
@app_commands.describe(character=CHARACTER)
@app_commands.autocomplete(character=options.own)
async def apply(interaction: Interaction, character: Name | None = None) -> None:
    await perform(interaction, testing.apply, character)


@rces.command(name="ratings", description="Post a character's crew certificate")
@app_commands.describe(character=CHARACTER)
@app_commands.autocomplete(character=options.anyone)
async def card(interaction: Interaction, character: Name | None = None) -> None:
    await perform(interaction, ratings.card, character)


@rces.command(description="See your tests, checks and bribes with their dice, in private")
@app_commands.describe(character=CHARACTER)
@app_commands.autocomplete(character=options.own)
async def history(interaction: Interaction, character: Name | None = None) -> None:
    await perform(interaction, ratings.history, character)


@rces.command(description="See your exact chances, fees and waits, in private")
@app_commands.describe(specialty="One specialty; all of yours if left out", character=CHARACTER)
@app_commands.autocomplete(specialty=options.specialties, character=options.own)
async def odds(
    interaction: Interaction, specialty: Name | None = None, character: Name | None = None
) -> None:
    await perform(interaction, ratings.odds, specialty, character)


@rces.command(description="Vouch for an applicant at the testing centre")
@app_commands.describe(applicant="Who needs it", character="Who vouches; they need a D or better")
@app_commands.autocomplete(applicant=options.anyone, character=options.own)
async def recommend(
    interaction: Interaction, applicant: Name, character: Name | None = None
) -> None:
    await perform(interaction, ratings.recommend, applicant, character)


@rces.command(description="Make the referee a private offer to fix a test")
@app_commands.rename(amount="credits")
@app_commands.describe(
    specialty="Which test",
    amount="What you offer",
    level="Which level; the next one up, or the last one sat, if left out",
    when="The next test unless you say otherwise",
    skill="What you would roll; Bribery if left out",
    pitch="How you go about it",
    character=CHARACTER,
)
@options.choices(when=options.WHEN)
@app_commands.autocomplete(
    specialty=options.specialties, skill=options.skills, character=options.own
)
async def bribe(
    interaction: Interaction,
    specialty: Name,
    amount: options.Credits = 0,
    level: Level | None = None,
    when: When = "next",
    skill: Name | None = None,
    pitch: options.Reason | None = None,
    character: Name | None = None,
) -> None:
    await perform(
        interaction, bribery.approach, specialty, amount, level, when, skill, pitch, character
    )


COMMANDS = [rces]
CLICKS = {
    "apply": click(testing.picked),
    "sit": click(testing.confirm),
    "history": click(ratings.history_page),
}
