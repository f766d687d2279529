"""Getting one outcome to the caller, the table, the owner and the referee."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.gateway.faults import UNDELIVERED, describe
from bot.gateway.outbound import Announcement, Outbound
from bot.gateway.views import as_edit, modal, parts, weight
from bot.render.controls import Form
from bot.render.message import DirectMessage, Message, Outcome, PublicMessage
from bot.render.text import lines, small, user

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

    def __init__(self, interaction: discord.Interaction, outbound: Outbound) -> None:
        self.interaction = interaction
        self._outbound = outbound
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
                await interaction.response.edit_message(**as_edit(part))
            else:
                await interaction.response.send_message(**part, ephemeral=True)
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

    async def _answer_openly(self, message: PublicMessage, *, alone: bool) -> int | None:
        """The command's own response is the announcement. None if the table did not get it."""
        first, *rest = await parts(message)
        if await self._settle_deferral():
            posted = await self._announce(message)
            if posted is None or alone:
                await self._privately(Message(_NOT_POSTED if posted is None else "Posted."))
            return posted
        self._answered = True
        try:
            await self.interaction.response.send_message(**first)
            for part in rest:
                await self.interaction.followup.send(**part)
        except UNDELIVERED as error:
            if not self._arrived_anyway(error):
                return await self._announce(message, doubtful=True)
        return 0  # a response names its interaction, so no other result can be taken for it

    async def _announce(self, message: PublicMessage, *, doubtful: bool = False) -> int | None:
        interaction = self.interaction
        announcement = Announcement(interaction.id, self._channel_id, message)
        try:
            if doubtful and await self._outbound.lookalikes(announcement, as_response=True):
                return 0
            return await self._outbound.announce(announcement)
        except UNDELIVERED as error:
            log.warning("Guild %s: announcement failed (%s)", interaction.guild_id, describe(error))
            return None

    async def _update_clicked(self, message: PublicMessage) -> None:
        interaction, edit = self.interaction, as_edit((await parts(message))[-1])
        with suppress(*UNDELIVERED):
            if not await self._settle_deferral():
                self._answered = True
                await interaction.response.edit_message(**edit)
            elif interaction.message:
                await interaction.message.edit(**edit)

    async def _show_form(self, form: Form) -> None:
        if await self._settle_deferral():  # a form can only be the first response
            await self._privately(Message("That took too long to open. Try it again."))
            return
        with suppress(*UNDELIVERED):
            await self.interaction.response.send_modal(modal(form))

    async def _write(self, direct: DirectMessage, reply: Message | None, nonce: str) -> None:
        if await self._outbound.direct(direct.user_id, Message(direct.text), nonce):
            return
        if direct.user_id != self.interaction.user.id:
            told = f"{user(direct.user_id)} takes no DMs, but can see it with `{direct.again}`."
            await self._privately(Message(small(told)))
        elif reply is None or reply.text != direct.text:
            why = f"A DM did not reach you, so here it is. `{direct.again}` shows it again."
            await self._privately(Message(lines(small(why), direct.text)))

    async def _reply_and_announce(
        self, outcome: Outcome, on_announced: Callable[[int | None], None]
    ) -> bool:
        """Returns whether the reply arrived, if there is one."""
        reply, public = outcome.reply, outcome.public
        if public and outcome.public_as == "update":
            await self._update_clicked(public)
        elif public and (reply is None or outcome.public_as == "answer"):
            on_announced(await self._answer_openly(public, alone=reply is None))
        elif public and reply:
            arrived = await self._privately(reply, in_place=outcome.in_place)
            if (posted := await self._announce(public)) is None:
                await self._privately(Message(_NOT_POSTED))
            on_announced(posted)
            return arrived
        return reply is None or await self._privately(reply, in_place=outcome.in_place)

    async def send(
        self,
        outcome: Outcome,
        channel_id: int | None = None,
        on_announced: Callable[[int | None], None] = lambda _: None,
    ) -> None:
        """`on_announced` is given the announcement's message id, or None if it failed."""
        if outcome.form:
            await self._show_form(outcome.form)
            return
        interaction, reply = self.interaction, outcome.reply
        self._channel_id = channel_id or self._channel_id
        arrived = await self._reply_and_announce(outcome, on_announced)

        for index, direct in enumerate(outcome.direct):
            await self._write(direct, reply if arrived else None, f"{interaction.id}d{index:x}")
        if reply and not arrived and all(d.user_id != interaction.user.id for d in outcome.direct):
            late = Message(lines(small(_TOO_LATE), reply.text), files=reply.files)
            await self._outbound.direct(interaction.user.id, late, f"{interaction.id}r")
        for index, notice in enumerate(outcome.notices if interaction.guild else ()):
            assert interaction.guild is not None
            await self._outbound.notify(interaction.guild, notice, f"{interaction.id}n{index:x}")
        if outcome.settles and interaction.message and not self._on_private_message:
            with suppress(*UNDELIVERED):
                await interaction.message.edit(view=None)
