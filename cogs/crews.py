"""/ship and /hire: crews, judged on ratings alone."""

from discord import app_commands
from discord.ext import commands

from bot.actions.crews import clearance as judging
from bot.actions.crews import hiring, posts, ships
from bot.actions.downtime import money
from bot.gateway.client import Crewbook
from bot.gateway.cog import Interaction, as_choices, perform, throttle
from bot.gateway.routing import Route, this_campaign
from bot.render.crews.hall import Hire, ShowHall
from bot.render.crews.public import AnswerOffer
from bot.render.crews.ships import Disband, MakeCaptain, StandDown
from bot.store import limits
from cogs import options
from cogs.options import Name
from rules.crews import CAPTAIN, POSTS
from rules.specialties import fold

_SHIP = "Which ship; yours if left out"
ROUTES = (
    Route(AnswerOffer, posts.answer_offer, about=posts.offer, stale=posts.OFFER_GONE),
    Route(
        MakeCaptain, posts.make_captain, about=ships.company, stale=ships.CHANGED_HANDS, once=True
    ),
    Route(StandDown, posts.stand_down, about=ships.company, stale=ships.CHANGED_HANDS, once=True),
    Route(
        Disband, ships.confirm_disband, about=ships.paying_off, stale=ships.CHANGED_HANDS, once=True
    ),
    Route(ShowHall, hiring.browse, about=this_campaign),
    Route(Hire, hiring.hire, about=hiring.terms, stale=hiring.GONE),
)


async def _posts(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return as_choices(post for post in (*POSTS, CAPTAIN) if fold(typed) in fold(post))


class Ships(commands.GroupCog, group_name="ship", description="Ships and their crews"):
    @app_commands.command(description="Take command of a new ship")
    @app_commands.describe(
        name="The ship's name", character="Her captain; your active one if left out"
    )
    @app_commands.autocomplete(character=options.own)
    async def create(
        self, interaction: Interaction, name: Name, character: Name | None = None
    ) -> None:
        await perform(interaction, ships.create, name, character)

    @app_commands.command(
        description="Captain: give a character a post. Another player's is asked first"
    )
    @app_commands.describe(
        character="Who", post="A post, a specialty, or any title, such as Security", ship=_SHIP
    )
    @app_commands.autocomplete(character=options.anyone, post=_posts, ship=options.ship_names)
    async def assign(
        self, interaction: Interaction, character: Name, post: Name, ship: Name | None = None
    ) -> None:
        await perform(interaction, posts.assign, character, post, ship)

    @app_commands.command(description="Take a character off a ship, or out of one post")
    @app_commands.describe(character="Who", post="Only this post", ship=_SHIP)
    @app_commands.autocomplete(character=options.anyone, post=_posts, ship=options.ship_names)
    async def remove(
        self,
        interaction: Interaction,
        character: Name,
        post: Name | None = None,
        ship: Name | None = None,
    ) -> None:
        await perform(interaction, posts.remove, character, post, ship)

    @app_commands.command(
        description="Post the crew's ratings, and the gaps in them", extras=throttle(cost=1)
    )
    @app_commands.describe(ship=_SHIP)
    @app_commands.autocomplete(ship=options.ship_names)
    async def roster(self, interaction: Interaction, ship: Name | None = None) -> None:
        await perform(interaction, judging.roster, ship)

    @app_commands.command(
        description="Ask whether a ship may lift, or meets a bank's or a patron's minimum"
    )
    @app_commands.describe(ship=_SHIP, minimum="Whose minimum; the starport's if left out")
    @app_commands.autocomplete(ship=options.ship_names, minimum=options.minimums)
    async def clearance(
        self, interaction: Interaction, ship: Name | None = None, minimum: Name | None = None
    ) -> None:
        await perform(interaction, judging.clearance, ship, minimum)

    @app_commands.command(description="See the wages that are due and, as captain, pay them")
    @app_commands.describe(ship=_SHIP)
    @app_commands.autocomplete(ship=options.ship_names)
    async def payroll(self, interaction: Interaction, ship: Name | None = None) -> None:
        await perform(interaction, money.show_payroll, ship)

    @app_commands.command(description="Captain: set a hand's monthly wage, in private")
    @app_commands.rename(amount="credits")
    @app_commands.describe(character="Who", amount="A month; 0 for no wage", ship=_SHIP)
    @app_commands.autocomplete(character=options.anyone, ship=options.ship_names)
    async def wage(
        self,
        interaction: Interaction,
        character: Name,
        amount: app_commands.Range[int, 0, limits.WAGE],
        ship: Name | None = None,
    ) -> None:
        await perform(interaction, money.set_wage, character, amount, ship)

    @app_commands.command(description="Captain: disband a ship's crew, after asking")
    @app_commands.describe(ship=_SHIP)
    @app_commands.autocomplete(ship=options.ship_names)
    async def disband(self, interaction: Interaction, ship: Name | None = None) -> None:
        await perform(interaction, ships.disband, ship)


class Hiring(commands.Cog):
    @app_commands.command(description="Visit the starport's hiring hall")
    @app_commands.describe(specialty="Only those rated in this", ship=_SHIP)
    @app_commands.autocomplete(specialty=options.specialties, ship=options.ship_names)
    async def hire(
        self, interaction: Interaction, specialty: Name | None = None, ship: Name | None = None
    ) -> None:
        await perform(interaction, hiring.visit, specialty, ship)


class RefereeCommands(commands.Cog):
    @app_commands.command(
        description="See or set the ratings that lift-off, a bank or a patron asks for"
    )
    @app_commands.describe(
        name="Whose minimum; lift-off if left out", ratings="Such as Pilot B, Medical C; or none"
    )
    @app_commands.autocomplete(name=options.minimums)
    async def minimum(
        self,
        interaction: Interaction,
        name: Name | None = None,
        ratings: app_commands.Range[str, 1, 500] | None = None,
    ) -> None:
        await perform(interaction, judging.set_minimum, name, ratings)


async def setup(bot: Crewbook) -> None:
    await bot.add_cog(Ships())
    await bot.add_cog(Hiring())
    bot.add_routes(*ROUTES)
