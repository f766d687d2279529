"""Everyday play over many guilds, sent on schedule whether or not the bot keeps up."""

import asyncio
import gc
import os
import random
import time
from contextlib import suppress
from math import inf

from tests.bench import campaigns
from tests.bench.campaigns import SHIP, name_of
from tests.bench.report import ms, percentile, progress
from tests.loopback.server import DEADLINE
from tests.loopback.waiting import until

PLAYERS, _TESTS_EACH = 8, 20
_FIRST_GUILD = 1_100_000_000_000_000_000
HEADINGS = "Interactions", "p50 ms", "p99 ms", "Worst ms", "Late or lost", "Refused"


class Player:
    def __init__(self, guild, number):
        self.guild, self.name = guild, name_of(number)
        self.member = guild.join(campaigns.player_id(number, guild.id))

    def __call__(self, command, **options):
        return self.member.slash(command, **options)


class Table:
    """One player is in a career, and the others take turns at everything else."""

    def __init__(self, guild):
        self.guild, self._shown = guild, None
        self._cadet, *self.players = (Player(guild, number) for number in range(PLAYERS))

    def career_step(self):
        shown, cadet = self._shown, self._cadet
        route = shown and next(filter(shown.controls, ("career", "career-menu")), None)
        self._shown = cadet.member.click(shown, route) if route else cadet("enlist")
        return self._shown


# How many in a hundred, and how each is made from a table and a player.
_MIX = {
    "level suggestions": (
        20,
        lambda _, p: p.member.suggest("rces test", "level", specialty="Pilot"),
    ),
    "name suggestions": (10, lambda _, p: p.member.suggest("character sheet", "character")),
    "career steps": (18, lambda t, _: t.career_step()),
    "tests": (15, lambda _, p: p("rces test", specialty="Pilot")),
    "checks": (15, lambda _, p: p("check", skill="Pilot")),
    "sheets": (6, lambda _, p: p("character sheet")),
    "histories": (4, lambda _, p: p("rces history")),
    "odds": (4, lambda _, p: p("rces odds")),
    "clearances": (2, lambda _, p: p("ship clearance", ship=SHIP)),
    "certificates": (2, lambda _, p: p("rces ratings")),
    "payments": (
        2,
        lambda t, p: t.guild.referee.slash("referee credits", character=p.name, amount=9),
    ),
    "logs": (2, lambda t, _: t.guild.referee.slash("referee log")),
}
MIX = f"In each 100: {', '.join(f'{share} {name}' for name, (share, _) in _MIX.items())}."


def populate(discord, directory, data_dir, guilds):
    """Each with a file, and with players of its own."""
    template, tables = campaigns.build(directory, PLAYERS, _TESTS_EACH), []
    for number in range(guilds):
        progress(f"Guild file {number + 1}/{guilds}")
        guild = discord.add_guild(_FIRST_GUILD + (number << 22))
        campaigns.install_with_own_players(data_dir, template, guild.id)
        tables.append(Table(guild))
    os.sync()
    return tables


async def drive(tables, rate, seconds, label):
    """Arrivals are Poisson, and each latency counts from when the interaction was due."""
    chance, sent, total = random.Random(0), [], round(rate * seconds)
    shares, makers = zip(*_MIX.values(), strict=True)
    gc.disable()  # a pause here would be charged to the bot
    try:
        due = time.perf_counter()
        for number, make in enumerate(chance.choices(makers, shares, k=total)):
            due += chance.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            table = tables[number % len(tables)]
            sent.append(make(table, chance.choice(table.players)))
            sent[-1].sent_at = due
            sent[-1].send()
            if number % rate == 0:
                progress(f"{label}: {number // rate}/{seconds:.0f} s")
        with suppress(TimeoutError):
            await until(lambda: all(each.acknowledged for each in sent), DEADLINE, pause=0.5)
    finally:
        gc.enable()
    return sent


def summary(sent):
    latencies = [each.latency if each.acknowledged else inf for each in sent]
    spread = (ms(percentile(latencies, share)) for share in (0.5, 0.99, 1))
    refused = sum(each.refused and not each.missed for each in sent)
    return f"{len(sent):,}", *spread, latencies.count(inf), refused


def faults(bot):
    """Lines of the log that mean that an answer was an apology."""
    return [line for line in bot.log.splitlines() if "ERROR" in line][:10]
