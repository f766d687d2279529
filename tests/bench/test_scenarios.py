from discord import app_commands

from tests.bench.scenarios import SCENARIOS
from tests.bench.steps import Click, Slash, Suggest


def test_the_benchmark_measures_every_command_click_and_autocomplete(simcord_bot):
    walked = simcord_bot.tree.walk_commands()
    commands = {c.qualified_name: c for c in walked if isinstance(c, app_commands.Command)}
    suggesters = {
        (name, option.display_name): option.autocomplete
        for name, command in commands.items()
        for option in command._params.values()
        if option.autocomplete
    }
    measured = [scenario.steps[-1] for scenario in SCENARIOS]
    typed = {suggesters[s.command, s.option] for s in measured if isinstance(s, Suggest)}

    assert {step.command for step in measured if type(step) is Slash} == set(commands)
    assert {step.route for step in measured if isinstance(step, Click)} == set(simcord_bot.clicks)
    assert [option for option, function in suggesters.items() if function not in typed] == []
