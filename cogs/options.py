"""Options that several command families share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice, Range

from bot import limits
from bot.actions import access, checking, crewing
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import as_choices, suggester
from rules.character import EDITION_NAMES, MAX_CREDITS
from rules.specialties import LEVELS, matching

T = TypeVar("T")
Command = app_commands.Command[Any, ..., None]
Name = Range[str, 1, 100]  # a little over any name, so that our own refusal gives the limit
Reason = Range[str, 1, limits.REASON_LENGTH]
Credits = Range[int, 0, MAX_CREDITS]
CHARACTER = "Which character; your active one if left out"


def choices(**options: Mapping[Any, str]) -> Callable[[T], T]:
    """Each option's values, with the name that each shows."""
    return app_commands.choices(
        **{
            option: [Choice(name=name, value=value) for value, name in named.items()]
            for option, named in options.items()
        }
    )


EDITIONS = EDITION_NAMES
LEVEL_NAMES = {level: level for level in LEVELS}
WHEN = {"next": "next: the test still to be sat", "last": "last: the latest one sat"}


async def specialties(_interaction: Interaction, typed: str) -> list[Choice[str]]:
    return as_choices(matching(typed))


anyone = suggester(access.suggest_anyone)
own = suggester(access.suggest_own)
for_referee = suggester(access.suggest_for_referee)
ships = suggester(crewing.suggest_ships)
skills = suggester(checking.suggest_skills, "character")
difficulties = suggester(checking.suggest_difficulties, "character")
