"""Time passing: /status, /train and /pay, and the referee's clock, starport and purse."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.actions import matters
from bot.actions.downtime import aging, clock, money, teaching, training
from bot.gateway.client import Crewbook
from bot.gateway.cog import Interaction, perform, suggester, throttle
from bot.gateway.routing import Route, this_campaign
from bot.render.downtime.aging import AgeEveryone, DecideAging
from bot.render.downtime.clock import MoveClock
from bot.render.downtime.money import RunPayroll
from bot.render.downtime.training import AnswerPupil, ConfirmStop, StartCourse, StopCourse
from bot.store import limits
from cogs import options
from cogs.options import CHARACTER, REASON, Name, Remark
from rules.centre import STARPORTS, Starport
from rules.character import MAX_CREDITS

_COALITION = "False for a port with no testing centre and no minimum to lift"
_PAID = "That is out of date: the wages have been paid, or have changed. /ship payroll shows them."
ROUTES = (
    Route(MoveClock, clock.move, about=clock.setting, once=True),
    Route(DecideAging, aging.decide, about=matters.identity, stale=matters.HANDLED),
    Route(AgeEveryone, aging.decide_for_everyone, about=this_campaign),
    Route(StartCourse, training.start, about=training.studies),
    Route(StopCourse, training.stop, about=training.studies),
    Route(ConfirmStop, training.confirm_stop, about=training.studies, once=True),
    Route(
        AnswerPupil, teaching.answer_pupil, about=teaching.request_of, stale=teaching.REQUEST_GONE
    ),
    Route(RunPayroll, money.run_payroll, about=money.debts, stale=_PAID, once=True),
)


class Downtime(commands.Cog):
    @app_commands.command(description="Post the date, the world, and which ships may lift")
    async def status(self, interaction: Interaction) -> None:
        await perform(interaction, clock.status)

    @app_commands.command(description="See, begin or stop a course, in private")
    @app_commands.describe(
        skill="What to learn; leave it out to see your choices, or your course",
        teacher="A character with Instruction. Another player's is asked first",
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        skill=suggester(training.suggest_courses, "teacher", "character"),
        teacher=options.anyone,
        character=options.own,
    )
    async def train(
        self,
        interaction: Interaction,
        skill: Name | None = None,
        teacher: Name | None = None,
        character: Name | None = None,
    ) -> None:
        await perform(interaction, training.train, skill, teacher, character)

    @app_commands.command(
        description="Give another character credits or possessions, in private",
        extras=throttle(one_at_a_time=True),
    )
    @app_commands.rename(amount="credits")
    @app_commands.describe(
        to="Who gets it",
        amount="How many",
        reason="For both ledgers",
        character="Who pays; your active character if left out",
        possessions="Such as Rifle, Low Passage x2",
    )
    @app_commands.autocomplete(
        to=options.anyone,
        character=options.own,
        possessions=suggester(money.suggest_possessions, "character"),
    )
    async def pay(
        self,
        interaction: Interaction,
        to: Name,
        amount: Range[int, 0, limits.PAYMENT] = 0,
        reason: Remark | None = None,
        character: Name | None = None,
        possessions: options.Listing | None = None,
    ) -> None:
        why = options.remark(reason)
        await perform(interaction, money.pay, to, amount, possessions, why, character)


class RefereeCommands(commands.Cog):
    @app_commands.command(name="clock", description="See, set or advance the campaign clock")
    @app_commands.describe(
        date="An Imperial date, such as 105-1201; the clock then moves only when you move it",
        advance="Such as 20 minutes, 72h, 1w 2d, 6 months or 1 year",
        mode="Whether it follows real time",
    )
    @options.choices(mode={"real": "Follow real time", "manual": "Move only when I move it"})
    async def set_clock(
        self,
        interaction: Interaction,
        date: Name | None = None,
        advance: Name | None = None,
        mode: Literal["real", "manual"] | None = None,
    ) -> None:
        await perform(interaction, clock.clock, date, advance, mode)

    @app_commands.command(
        description="Bring the party to a world, pass the days, and tell the table",
        extras=throttle(one_at_a_time=True),
    )
    @app_commands.describe(
        world="Its name",
        starport="Its class; A, B and C have testing centres",
        days="How long the journey took; a jump is 7",
        coalition=_COALITION,
    )
    async def arrive(
        self,
        interaction: Interaction,
        world: Name,
        starport: Starport,
        days: Range[int, 0, 3650] = 0,
        coalition: bool = True,
    ) -> None:
        await perform(interaction, clock.arrive, world, starport, days, coalition)

    @app_commands.command(description="See or set the class of starport that the party is at")
    @app_commands.rename(port="class")
    @app_commands.describe(port="A, B and C have testing centres", coalition=_COALITION)
    @options.choices(port={port.lower(): port for port in STARPORTS})
    async def starport(
        self, interaction: Interaction, port: str | None = None, coalition: bool | None = None
    ) -> None:
        chosen = next((each for each in STARPORTS if each.lower() == port), None)
        await perform(interaction, clock.starport, chosen, coalition)

    @app_commands.command(name="credits", description="Pay or charge a character, or a whole crew")
    @app_commands.describe(
        amount="Above 0 to pay, below 0 to charge",
        character="Who",
        ship="Everyone aboard this ship instead",
        split="Share the amount among the crew; otherwise each gets all of it",
        reason=REASON,
    )
    @app_commands.autocomplete(character=options.for_referee, ship=options.ship_names)
    async def transfer(
        self,
        interaction: Interaction,
        amount: Range[int, -MAX_CREDITS, MAX_CREDITS],
        character: Name | None = None,
        ship: Name | None = None,
        split: bool = False,
        reason: Remark | None = None,
    ) -> None:
        why = options.remark(reason)
        await perform(interaction, money.referee_pays, amount, character, ship, split, why)


async def setup(bot: Crewbook) -> None:
    await bot.add_cog(Downtime())
    bot.add_routes(*ROUTES)
