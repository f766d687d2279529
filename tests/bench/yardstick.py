"""Running the bare bot beside Crewbook."""

import json
import pickle

from tests.loopback.process import Bot
from tests.loopback.server import OTHER_TOKEN


class BareBot(Bot):
    """It takes the commands that Crewbook has synced."""

    def __init__(self, crewbook):
        discord, data_dir = crewbook.discord, crewbook.data_dir
        commands = data_dir.with_name("commands.json")
        commands.write_text(json.dumps(discord.commands[None]))
        settings = {"DISCORD_TOKEN": OTHER_TOKEN, "COMMANDS": str(commands)}
        super().__init__(discord, data_dir, "tests.bench.bare", **settings)

    async def learn(self, *scripts):
        """The calls to make for each of the next interactions."""
        plain = [[(c.route, c.path, c.body, c.files) for c in calls] for calls in scripts]
        self.process.stdin.write(pickle.dumps(plain))
        await self.process.stdin.drain()
        await self.idle()
