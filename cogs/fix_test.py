"""/fix-test, and the referee's buttons on approaches and flags."""

from discord import app_commands

from bot.actions import bribery, fixing, matters
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import click, perform
from bot.store.records import When
from cogs import options
from cogs.options import Name
from rules.specialties import Level

_OUTCOMES = {
    "pass": "pass",
    "fail": "fail",
    "roll": "roll: a task that fixes a pass",
    "undo": "undo: take a fix back",
}


@app_commands.command(name="fix-test", description="Referee: settle a test behind the scenes")
@app_commands.describe(
    character="Whose test",
    specialty="Which test",
    outcome="What you decide",
    when="The test to come, or the latest one",
    level="Which level; the next one up, or the last one sat, if left out",
    skill="For a roll; Bribery if left out",
    difficulty="For a roll; average if left out",
    bribe="Credits that the character spends, whether or not it works",
    reason="For your log only",
    announce="Post a neutral registry notice of a changed result",
)
@options.choices(outcome=_OUTCOMES, when=options.WHEN)
@app_commands.autocomplete(
    character=options.for_referee,
    specialty=options.specialties,
    skill=options.skills,
    difficulty=options.difficulties,
)
async def fix_test(
    interaction: Interaction,
    character: Name,
    specialty: Name,
    outcome: fixing.Decree,
    when: When,
    level: Level | None = None,
    skill: Name | None = None,
    difficulty: Name | None = None,
    bribe: options.Credits = 0,
    reason: options.Reason | None = None,
    announce: bool = False,
) -> None:
    terms = fixing.Terms(bribe, skill, difficulty, reason or "", announce)
    await perform(interaction, fixing.fix_test, character, specialty, outcome, when, level, terms)


COMMANDS: list[options.Command] = [fix_test]
CLICKS = {
    "registry": click(fixing.post_notice),
    "approach": click(bribery.decide),
    "approach-roll": click(bribery.roll),
    "matter": click(matters.show),
    "flag": click(matters.judge),
    "dismiss-flags": click(matters.dismiss_flags),
}
