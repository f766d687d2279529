"""Getting one outcome to the caller, the table, the owner and the referee."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import discord

from bot.gateway import wire
from bot.gateway.components import as_edit, parts, weight
from bot.gateway.faults import UNDELIVERED, describe
from bot.message import Letter, Message, Outcome, PublicMessage
from bot.render.text import lines, small, user
from bot.store.pending import Owed

if TYPE_CHECKING:
    from bot.gateway.client import Crewbook

Interaction: TypeAlias = discord.Interaction["Crewbook"]

log = logging.getLogger(__name__)
_PATIENCE = 1.5  # seconds, of the three that Discord allows for a first response
_SLOW_UPLOAD = 200_000  # bytes that a home connection may not send within those three
_ALREADY_ACKNOWLEDGED = 40060
_NOT_POSTED = (
    "That is saved, but Crewbook could not post it here. It needs to see this channel and send "
    "messages in it, and will post the result when it can."
)
_TOO_LATE = "Discord did not take the answer to your command in time, so here it is."


class Delivery:
    """Made as an interaction arrives. If the work is slow it defers, and always privately."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self._post = interaction.client.post
        clicked = interaction.message
        self._on_private_message = clicked is not None and clicked.flags.ephemeral
        self._channel_id = interaction.channel_id or 0
        self._answered = False
        self._deferral: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_PATIENCE, self.defer)

    def defer(self) -> None:
        self._timer.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(*UNDELIVERED):
            thinking = not self._on_private_message
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)

    async def _settle_deferral(self) -> bool:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return self._deferral is not None

    def drop(self) -> None:
        self._timer.cancel()

    async def _first(self, part: dict[str, Any], *, in_place: bool) -> None:
        interaction, replaces = self.interaction, in_place and self._on_private_message
        if not await self._settle_deferral():
            if replaces:
                await wire.replace_clicked(interaction, as_edit(part))
            else:
                await wire.respond(interaction, part, private=True)
        elif replaces or not self._on_private_message:
            await interaction.edit_original_response(**as_edit(part))
        else:
            await interaction.followup.send(**part, ephemeral=True)

    async def _privately(self, message: Message, *, in_place: bool = False) -> bool:
        """Returns whether all of it arrived."""
        for part in await parts(message):
            if not self._answered and weight(part) > _SLOW_UPLOAD:
                self.defer()
            first, self._answered = not self._answered, True
            try:
                if first:
                    await self._first(part, in_place=in_place)
                else:
                    await self.interaction.followup.send(**part, ephemeral=True)
            except UNDELIVERED as error:
                if not self._arrived_anyway(error):
                    return False
        return True

    def _arrived_anyway(self, error: Exception) -> bool:
        """A retry of a response that Discord had taken is refused as a second one."""
        if getattr(error, "code", None) == _ALREADY_ACKNOWLEDGED:
            return True
        log.warning("Guild %s: response failed (%s)", self.interaction.guild_id, describe(error))
        return False

    async def _answer_openly(self, message: PublicMessage) -> int | None:
        """The command's own response is the announcement. None if the table did not get it."""
        first, *rest = await parts(message)
        if await self._settle_deferral():
            posted = await self._announce(message)
            await self._privately(Message(_NOT_POSTED if posted is None else "Posted."))
            return posted
        self._answered = True
        try:
            await wire.respond(self.interaction, first, private=False)
            for part in rest:
                await self.interaction.followup.send(**part)
        except UNDELIVERED as error:
            if not self._arrived_anyway(error):
                return await self._announce(message, doubtful=True)
        return 0  # a response names its interaction, so no other result can be taken for it

    async def _announce(self, message: PublicMessage, *, doubtful: bool = False) -> int | None:
        interaction = self.interaction
        owed = Owed(interaction.id, self._channel_id, message)
        try:
            if doubtful and await self._post.lookalikes(owed, as_response=True):
                return 0
            return await self._post.announce(owed)
        except UNDELIVERED as error:
            log.warning("Guild %s: announcement failed (%s)", interaction.guild_id, describe(error))
            return None

    async def _write(self, letter: Letter, reply: Message | None) -> None:
        if await self._post.direct(letter.user_id, Message(letter.text), f"{self.interaction.id}d"):
            return
        if letter.user_id != self.interaction.user.id:
            told = f"{user(letter.user_id)} takes no DMs, but can see it with `{letter.again}`."
            await self._privately(Message(small(told)))
        elif reply is None or reply.text != letter.text:
            why = f"A DM did not reach you, so here it is. `{letter.again}` shows it again."
            await self._privately(Message(lines(small(why), letter.text)))

    async def send(self, outcome: Outcome, owed_in: int | None = None) -> None:
        """With `owed_in`, the announcement is stored for that channel, to be retried."""
        interaction, reply, letter = self.interaction, outcome.reply, outcome.letter
        arrived = reply is None or await self._privately(reply, in_place=outcome.in_place)

        if outcome.public:
            self._channel_id = owed_in or self._channel_id
            if reply is None:
                posted = await self._answer_openly(outcome.public)
            elif (posted := await self._announce(outcome.public)) is None:
                await self._privately(Message(_NOT_POSTED))
            if owed_in:
                interaction.client.announcer.report(interaction, posted)

        if letter:
            await self._write(letter, reply if arrived else None)
        if reply and not arrived and not (letter and letter.user_id == interaction.user.id):
            late = Message(lines(small(_TOO_LATE), reply.text), files=reply.files)
            await self._post.direct(interaction.user.id, late, f"{interaction.id}r")
        for index, notice in enumerate(outcome.notices if interaction.guild else ()):
            assert interaction.guild is not None
            await self._post.notify(interaction.guild, notice, f"{interaction.id}n{index}")
        if outcome.settles and interaction.message and not self._on_private_message:
            with suppress(*UNDELIVERED):
                await interaction.message.edit(view=None)
