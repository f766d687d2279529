"""/enlist, and the buttons on which a career is played."""

from discord import app_commands

from bot.actions import enlisting
from bot.gateway.delivery import Interaction
from bot.gateway.dispatch import click, perform
from bot.render.text import service_name
from cogs import options
from rules.career.state import SERVICE_NAMES, ServiceName


@app_commands.command(description="Roll up a character, or pick up your unfinished career")
@app_commands.describe(
    name="Their name; one is made up if left out",
    service="The Psionic Guardians, unless you pick a Book 1 service",
    auto="Make every choice for me",
    undercover="Keep the career from the table",
)
@options.choices(service={name: service_name(name) for name in SERVICE_NAMES})
async def enlist(
    interaction: Interaction,
    name: options.Name | None = None,
    service: ServiceName | None = None,
    auto: bool = False,
    undercover: bool = False,
) -> None:
    await perform(interaction, enlisting.enlist, name, service, auto, undercover)


COMMANDS: list[options.Command] = [enlist]
CLICKS = {
    "career": click(enlisting.answer),
    "career-menu": click(enlisting.pick),
    "career-auto": click(enlisting.hand_over),
    "career-resume": click(enlisting.resume),
    "career-abandon": click(enlisting.abandon),
}
