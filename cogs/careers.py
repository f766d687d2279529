"""/enlist, and the controls on which a career is played."""

from discord import app_commands
from discord.ext import commands

from bot.actions.careers import enlisting
from bot.gateway.client import Crewbook
from bot.gateway.cog import Interaction, perform, throttle
from bot.gateway.routing import Route, this_campaign
from bot.render.careers.screen import Abandon, AutoPlay, Choose, Resume
from bot.render.navigation import ShowStory
from bot.render.text import service_name
from cogs import options
from rules.career.state import SERVICE_NAMES, ServiceName

ROUTES = (
    Route(Choose, enlisting.choose, about=enlisting.step, stale=enlisting.out_of_date),
    Route(AutoPlay, enlisting.auto_play, about=enlisting.step, stale=enlisting.out_of_date),
    Route(Abandon, enlisting.abandon, about=enlisting.step, stale=enlisting.out_of_date),
    Route(Resume, enlisting.resume, about=this_campaign),
    Route(ShowStory, enlisting.story_page, about=this_campaign),
)


class Careers(commands.Cog):
    @app_commands.command(
        description="Roll up a character, or pick up your unfinished career",
        extras=throttle(one_at_a_time=True),
    )
    @app_commands.describe(
        name="Their name; one is made up if left out",
        service="The Psionic Guardians, unless you pick a Book 1 service",
        auto="Make every choice for me",
        undercover="Keep the career from the table",
    )
    @options.choices(service={name: service_name(name) for name in SERVICE_NAMES})
    async def enlist(
        self,
        interaction: Interaction,
        name: options.Name | None = None,
        service: ServiceName | None = None,
        auto: bool = False,
        undercover: bool = False,
    ) -> None:
        await perform(interaction, enlisting.enlist, name, service, auto, undercover)


async def setup(bot: Crewbook) -> None:
    await bot.add_cog(Careers())
    bot.add_routes(*ROUTES)
