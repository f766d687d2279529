"""The steps that scenarios are written in. Each makes one interaction, and does not send it."""

from dataclasses import dataclass, field, replace

from tests.bench.campaigns import name_of, player_id


class Scene:
    """One run of a scenario, by a player who has not played it yet."""

    def __init__(self, guild, number):
        self.guild, self.shown = guild, None
        self.player, self.other = (guild.join(player_id(n)) for n in (2 * number, 2 * number + 1))
        self.referee = guild.referee
        self.new_referee = guild.join(manages=True)  # whose allowance of heavy work is whole
        self._words = {
            "name": name_of(2 * number),
            "other": name_of(2 * number + 1),
            "number": number,
            "screen": guild.screen.id,
        }

    def fill(self, value):
        if callable(value):
            return value(self)
        return value.format(**self._words) if isinstance(value, str) else value

    async def prepare(self, steps):
        """Plays all but the last step, and returns that one's interaction."""
        for step in steps[:-1]:
            self.shown = await step.make(self)
            step.check(self.shown)
        return steps[-1].make(self)


@dataclass
class Step:
    plainly: str = field(default="", kw_only=True)

    def saying(self, words):
        """For an answer so plain that it looks like a refusal."""
        return replace(self, plainly=words)

    def check(self, answered):
        """A refusal is cheap, and timing one would flatter the bot."""
        went_through = self.plainly in answered.text if self.plainly else not answered.refused
        assert went_through, f"{self.label} answered: {answered.text}"


@dataclass
class Slash(Step):
    who: str
    command: str
    options: dict = field(default_factory=dict)

    @property
    def label(self):
        return f"/{self.command}"

    def make(self, scene):
        options = {key: scene.fill(value) for key, value in self.options.items()}
        return getattr(scene, self.who).slash(self.command, **options)


@dataclass
class Suggest(Slash):
    option: str = ""

    @property
    def label(self):
        return f"suggest /{self.command} {self.option}"

    def make(self, scene):
        return getattr(scene, self.who).suggest(self.command, self.option, **self.options)


@dataclass
class Click(Step):
    who: str
    route: str
    values: tuple = ()

    @property
    def label(self):
        return f"click {self.route}"

    def make(self, scene):
        values = map(scene.fill, self.values)
        return getattr(scene, self.who).click(scene.shown, self.route, *values)


class Submit(Click):
    def make(self, scene):
        return getattr(scene, self.who).submit(scene.shown, *map(scene.fill, self.values))


class Actor:
    def __init__(self, who):
        self._who = who

    def __call__(self, command, /, **options):
        return Slash(self._who, command, options)

    def clicks(self, route, *values):
        return Click(self._who, route, values)

    def submits(self, route, text):
        return Submit(self._who, route, (text,))

    def types(self, command, option, **filled):
        return Suggest(self._who, command, filled, option)


player, other, referee, new_referee = map(Actor, ("player", "other", "referee", "new_referee"))
