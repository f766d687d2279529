"""From an interaction to an action, run in one transaction, and on to its delivery."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from sqlite3 import Connection
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.actions.turn import Request, Turn
from bot.gateway.audience import caller_of
from bot.gateway.delivery import Delivery, Interaction
from bot.gateway.faults import UNDELIVERED, explain
from bot.message import MOST_OPTIONS, Outcome
from bot.render.text import clip
from bot.store import pending
from rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Click = Callable[..., Awaitable[None]]
Suggestion = str | tuple[str, str]  # or a label and its value


class _Done(NamedTuple):
    outcome: Outcome | None  # None for an interaction that has arrived twice
    owed_in: int | None = None  # the channel, if an announcement was stored
    erases: bool = False


def _request(interaction: Interaction) -> Request:
    member, guild_id = interaction.user, interaction.guild_id
    if guild_id is None or not isinstance(member, discord.Member):
        raise Refusal("Crewbook works in a server's channels, not in DMs.")
    return Request(
        interaction.id,
        guild_id,
        interaction.channel_id or 0,
        caller_of(member, interaction.permissions),
        int(discord.utils.utcnow().timestamp()),
        interaction.filesize_limit,
    )


async def _transact(interaction: Interaction, action: Callable[[Turn], Outcome]) -> _Done:
    bot, request = interaction.client, _request(interaction)
    if bot.get_guild(request.guild_id) is None:
        # The commands can be installed without the bot's member, which looks like a removal.
        bot.files.folder.mark_present(request.guild_id)

    def job(db: Connection) -> _Done:
        if pending.has_run(db, request.id):
            return _Done(None)
        before, turn = db.total_changes, Turn(db, request, bot.luck, bot.files.folder)
        outcome = action(turn)
        if db.total_changes == before:
            return _Done(outcome)
        channel_id = turn.announcing_in() if outcome.public else None
        user_id = 0 if turn.erases else turn.user_id
        pending.mark_run(db, request.id, user_id, channel_id, outcome.public)
        return _Done(outcome, channel_id, turn.erases)

    done = await bot.files.transact(request.guild_id, job)
    if done.erases:
        await bot.files.release(request.guild_id)
    return done


async def _serve(interaction: Interaction, work: Callable[[Delivery], Awaitable[_Done]]) -> None:
    bot = interaction.client
    if interaction.id in bot.in_flight:
        return
    bot.in_flight.add(interaction.id)
    delivery = Delivery(interaction)
    try:
        try:
            with bot.gate.admit(interaction):
                done = await work(delivery)
        except Exception as error:
            done = _Done(explain(error, interaction.guild_id))
        if done.outcome:
            await delivery.send(done.outcome, done.owed_in)
    except Exception as error:  # a picture that could not be drawn, for one
        await delivery.send(explain(error, interaction.guild_id))
    finally:
        delivery.drop()
        bot.in_flight.discard(interaction.id)


async def perform(
    interaction: Interaction,
    action: Callable[Concatenate[Turn, P], Outcome],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    await _serve(
        interaction, lambda _: _transact(interaction, lambda t: action(t, *args, **kwargs))
    )


async def perform_on_upload(
    interaction: Interaction,
    upload: discord.Attachment,
    limit: int,
    action: Callable[[Turn, bytes], Outcome],
    *,
    referee_only: bool = False,
) -> None:
    async def work(delivery: Delivery) -> _Done:
        if referee_only:
            await _read(interaction, Turn.check_referee)
        if upload.size > limit:
            raise Refusal(f"That file has {upload.size:,} bytes. The limit here is {limit:,}.")
        delivery.defer()
        try:
            data = await upload.read()
        except UNDELIVERED:
            raise Refusal("Discord did not hand over that file. Upload it again.") from None
        return await _transact(interaction, lambda turn: action(turn, data))

    await _serve(interaction, work)


async def answer(interaction: Interaction, outcome: Outcome) -> None:
    """For what needs no guild file."""
    await Delivery(interaction).send(outcome)


def click(action: Callable[..., Outcome]) -> Click:
    """A control whose route and picked values are the action's arguments."""
    return lambda interaction, *arguments: perform(interaction, action, *arguments)


async def _read(interaction: Interaction, look: Callable[[Turn], T]) -> T:
    bot, request = interaction.client, _request(interaction)
    return await bot.files.run(
        request.guild_id, lambda db: look(Turn(db, request, bot.luck, bot.files.folder))
    )


def as_choices(suggestions: Iterable[Suggestion]) -> list[app_commands.Choice[str]]:
    pairs = [(each, each) if isinstance(each, str) else each for each in suggestions]
    return [
        app_commands.Choice(name=clip(label, 100), value=clip(value, 100))
        for label, value in pairs[:MOST_OPTIONS]
    ]


def suggester(
    suggest: Callable[..., Iterable[Suggestion]], *other_options: str
) -> Callable[[Interaction, str], Coroutine[None, None, list[app_commands.Choice[str]]]]:
    """An autocomplete from `suggest(turn, typed, *the other options as filled in so far)`."""

    async def autocomplete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        others = [getattr(interaction.namespace, name) or None for name in other_options]
        try:
            return as_choices(await _read(interaction, lambda turn: suggest(turn, typed, *others)))
        except Exception as error:
            explain(error, interaction.guild_id)  # the command itself will tell the user
            return []

    return autocomplete


async def ask_for_text(interaction: Interaction, title: str, label: str, address: str) -> None:
    """What is typed arrives as a click on `address`, however long the user takes."""
    modal = discord.ui.Modal(title=title, custom_id=address)
    field = discord.ui.TextInput[discord.ui.Modal](custom_id="text", style=discord.TextStyle.long)
    modal.add_item(discord.ui.Label(text=label, component=field))
    modal.stop()
    await interaction.response.send_modal(modal)
