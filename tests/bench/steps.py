"""What scenarios are written in: commands by name, and controls by label."""

from collections.abc import Callable
from typing import NamedTuple

from tests.bench.campaigns import name_of, player_id


class Scene:
    """One run of a scenario, by players who have not played it yet."""

    def __init__(self, guild, number):
        self.guild, self.shown, self.referee = guild, None, guild.referee
        self.player, self.other = (guild.join(player_id(n)) for n in (2 * number, 2 * number + 1))
        self.recluse = guild.join()
        self.recluse.close_dms()
        self._words = {"name": name_of(2 * number), "other": name_of(2 * number + 1), "n": number}

    def move(self):
        """Everyone goes to a new channel."""
        channel = self.guild.add_channel("another-table")
        for member in (self.player, self.other, self.referee):
            member.channel = channel

    def fill(self, value):
        if callable(value):
            return value(self)
        return value.format(**self._words) if isinstance(value, str) else value

    async def prepare(self, bot, steps):
        """Plays all but the last step, and returns that one's interaction, unsent."""
        for step in steps[:-1]:
            self.shown = await step.make(self)
            step.check(self.shown)
            await bot.idle()
        return steps[-1].make(self)


class Step(NamedTuple):
    label: str
    make: Callable
    plainly: str = ""

    def saying(self, words):
        """For an answer so plain that it looks like a refusal."""
        return self._replace(plainly=words)

    def check(self, answered):
        """A refusal is cheap, and timing one would flatter the bot."""
        went_through = self.plainly in answered.text if self.plainly else not answered.refused
        assert went_through, f"{self.label} answered: {answered.text}"


class Actor:
    def __init__(self, who):
        self._who = who

    def _step(self, label, act):
        return Step(label, lambda scene: act(getattr(scene, self._who), scene))

    def __call__(self, command, /, **options):
        def act(member, scene):
            return member.slash(command, **{k: scene.fill(v) for k, v in options.items()})

        return self._step(f"/{command}", act)

    def clicks(self, label="", pick=""):
        return self._step(f"click {label}", lambda me, scene: me.click(scene.shown, label, pick))

    def clicks_in_channel(self, label):
        return self._step(f"click {label}", lambda me, _: me.click(me.channel, label))

    def submits(self, text):
        return self._step("submit", lambda me, scene: me.submit(scene.shown, text))

    def types(self, command, option, **filled):
        label = f"suggest /{command} {option}"
        return self._step(label, lambda me, _: me.suggest(command, option, **filled))


player, other, recluse, referee = map(Actor, ("player", "other", "recluse", "referee"))
