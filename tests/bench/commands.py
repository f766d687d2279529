"""Each command, click and autocomplete, beside the bare bot, on a new guild and a large one."""

import re
import shutil
from math import inf
from statistics import mean, median
from typing import NamedTuple

from bot.store.folder import Folder
from tests.bench import campaigns
from tests.bench.profiling import profiled
from tests.bench.report import median_ratio, ms, progress, table, times
from tests.bench.scenarios import SCENARIOS, TERM_ONE, TERM_SEVEN
from tests.bench.steps import Scene
from tests.bench.yardstick import BareBot
from tests.loopback.process import Bot
from tests.loopback.server import loopback

_SCENARIOS_A_PROCESS = 24  # each leaves a large file open
_LARGE_TARGET = 1.2
_NOTE = (
    "CPU is the bot's whole process, from an interaction to the last message that it causes. "
    "Latency is to the first response. Each ratio is the median over rounds that alternate the "
    "bots and guilds. Bold is over its target: 2× the bare bot (1.5× for a test), and 1.2× the "
    "new guild. No target applies where Work is filled in."
)


class Cost(NamedTuple):
    cpu: float
    latency: float


class Pair(NamedTuple):
    ours: Cost
    bare: Cost


async def _play(bot, interaction):
    calls = bot.discord.calls
    calls.clear()
    before = bot.cpu
    await interaction.send(bot.token)
    await bot.idle()
    return Cost(bot.cpu - before, interaction.latency), calls.copy()


def _gist(calls):
    bodies = [(call, call.body.get("data", call.body)) for call in calls]
    return [(call.route, body.get("content"), call.files) for call, body in bodies]


async def _pair(bot, bare, scenario, guild, number):
    scene = Scene(guild, number)
    interaction = await scene.prepare(scenario.steps)
    await bot.idle()
    # Each bot answers /help first, since the set-up has warmed the processor for only one.
    warmer = scene.player.slash("help")
    _, warming = await _play(bot, warmer)
    ours, calls = await _play(bot, interaction)
    scenario.steps[-1].check(interaction)
    await bare.learn(warming, calls)
    await _play(bare, warmer.again())
    theirs, echoed = await _play(bare, interaction.again())
    assert _gist(echoed) == _gist(calls), f"{scenario.name}: the bots sent different messages"
    return Pair(ours, theirs)


def _averaged(pairs):
    return Pair(*(Cost(*map(mean, zip(*costs, strict=True))) for costs in zip(*pairs, strict=True)))


def _stage(bot, scenario, template, runs):
    guild = campaigns.install(bot.discord, bot.data_dir, template)
    if scenario.given:
        with campaigns.opened(Folder(bot.data_dir), guild.id) as db:
            for number in range(runs):
                scenario.given(campaigns.turn_of(db, 2 * number))
    return guild


async def _rounds(bot, bare, scenario, templates, options):
    """For each guild, a pair a round. One run comes first to open the file, and is not counted."""
    rounds, batch = (
        (min(options.rounds, 3), 1) if scenario.slow else (options.rounds, options.batch)
    )
    guilds = [_stage(bot, scenario, template, 1 + rounds * batch) for template in templates]
    results = [[] for _ in guilds]
    for numbers in [[0], *(range(1 + n * batch, 1 + (n + 1) * batch) for n in range(rounds))]:
        for guild, pairs in zip(guilds, results, strict=True):
            pairs.append(_averaged([await _pair(bot, bare, scenario, guild, n) for n in numbers]))
    return [pairs[1:] for pairs in results]


def _columns(pairs):
    """Our CPU, our latency, the bare bot's CPU and its latency, each by round."""
    return zip(*((*pair.ours, *pair.bare) for pair in pairs), strict=True)


def _row(scenario, new, large):
    cpu, latency, bare_cpu, bare_latency = _columns(new)
    large_cpu, large_latency, large_bare_cpu, _ = _columns(large)
    return (
        *(f"`{scenario.name}`", scenario.work, ms(median(cpu)), ms(median(bare_cpu))),
        *(
            median_ratio(cpu, bare_cpu, scenario.target),
            median_ratio(large_cpu, large_bare_cpu, scenario.target),
            median_ratio(large_cpu, cpu, inf if scenario.work else _LARGE_TARGET),
        ),
        " / ".join(ms(median(each)) for each in (latency, large_latency, bare_latency)),
    )


def _report(results):
    headings = (
        *("Interaction", "Work", "CPU ms", "Bare ms", "New ÷ bare", "Large ÷ bare"),
        *("Large ÷ new", "Latency ms: new / large / bare"),
    )
    table("Commands", headings, [_row(each, *found) for each, found in results.items()], _NOTE)
    if TERM_ONE in results and TERM_SEVEN in results:
        rows = []
        for index, guild in enumerate(("New", "Large")):
            one, seven = (results[each][index] for each in (TERM_ONE, TERM_SEVEN))
            cpu = [median(pair.ours.cpu for pair in pairs) for pairs in (one, seven)]
            # The two are run one after the other, so the bare bot takes out any drift.
            share = [median(p.ours.cpu / p.bare.cpu for p in pairs) for pairs in (one, seven)]
            rows.append((guild, *map(ms, cpu), times(cpu[1] / cpu[0]), times(share[1] / share[0])))
        headings = "Guild", "Term 1, CPU ms", "Term 7, CPU ms", "7 ÷ 1", "7 ÷ 1, each over bare"
        table("A career click", headings, rows)


async def _open_dms(bot, template, players):
    """Done once for each user, so it would fall on whichever guild came first."""
    guild = campaigns.install(bot.discord, bot.data_dir, template)
    for number in range(players):
        await guild.join(campaigns.player_id(number)).slash("check", skill="Pilot")


async def run(options, directory):
    chosen = [each for each in SCENARIOS if re.search(options.only, each.name)]
    progress("Building the guilds")
    cast = 2 * (1 + options.rounds * options.batch) + 4
    templates = campaigns.build(directory, cast), campaigns.build(directory, **campaigns.LARGE)
    results, failures, data_dir = {}, [], directory / "commands"
    for first in range(0, len(chosen), _SCENARIOS_A_PROCESS):
        async with (
            loopback() as discord,
            Bot(discord, data_dir) as bot,
            BareBot(discord, data_dir) as bare,
        ):
            await _open_dms(bot, templates[0], cast)
            await bot.idle()  # its warm-up
            async with profiled(bot, options.profile):
                for scenario in chosen[first : first + _SCENARIOS_A_PROCESS]:
                    progress(f"{len(results) + 1}/{len(chosen)} {scenario.name}")
                    try:
                        results[scenario] = await _rounds(bot, bare, scenario, templates, options)
                    except AssertionError as failure:
                        failures.append(f"Not measured: {scenario.name}: {failure}")
        shutil.rmtree(data_dir)
    _report(results)
    return failures
