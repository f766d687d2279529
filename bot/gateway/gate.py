"""Who is let in: not while stopping, not too often for costly work, and not twice at once."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import discord

from bot.limits import COSTLY_A_MINUTE
from rules.refusal import Refusal

# What a command or a modal's route counts for against a user's rate.
_COSTS = {
    "rces ratings": 1, "ship roster": 1, "character import": 1, "import-text": 1,
    "character export": 1, "referee npc": 1, "privacy": 1, "spread": 6, "referee tables": 3,
    "referee backup": 6, "referee restore": 6,
}  # fmt: skip
# A double tap on these would otherwise sit two levels, or roll two characters.
_ONE_AT_A_TIME = ("rces test", "enlist")


def _name(interaction: discord.Interaction) -> str:
    if interaction.type is discord.InteractionType.application_command and interaction.command:
        return interaction.command.qualified_name
    return (interaction.custom_id or "").partition(":")[0]


class Gate:
    def __init__(self) -> None:
        self.stopping = False
        self._rested_at: dict[int, float] = {}  # by user: when their allowance will be whole again
        self._running: set[Hashable] = set()

    def _charge(self, user_id: int, cost: int) -> None:
        now = time.monotonic()
        rested_at = max(self._rested_at.get(user_id, now), now) + cost * 60 / COSTLY_A_MINUTE
        if (wait := rested_at - now - 60) > 0:
            raise Refusal(f"That is a lot of heavy work at once. Try again in {wait + 1:.0f} s.")
        self._rested_at[user_id] = rested_at

    def forget_the_rested(self) -> None:
        now = time.monotonic()
        self._rested_at = {id_: when for id_, when in self._rested_at.items() if when > now}

    @contextmanager
    def admit(self, interaction: discord.Interaction) -> Iterator[None]:
        if self.stopping:
            raise Refusal("Crewbook is restarting. Nothing has changed: try again in a moment.")
        name = _name(interaction)
        if name in _COSTS:
            self._charge(interaction.user.id, _COSTS[name])
        key: Hashable = interaction.id
        if name in _ONE_AT_A_TIME:
            key = interaction.guild_id, interaction.user.id, name, *interaction.namespace
            if key in self._running:
                raise Refusal("You sent that twice at once, so this one changed nothing.")
        self._running.add(key)
        try:
            yield
        finally:
            self._running.discard(key)
