"""`launcher.py API GATEWAY MODULE` is `python -m MODULE`, with discord.py pointed at the loopback.

It imports nothing from the checkout, so it can run an installed Crewbook too.
"""

import os
import resource
import runpy
import sys
from functools import partialmethod

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.state import ConnectionState


async def _identify_at_once(*_args, **_kwargs):
    pass


def main(api, gateway, module):
    if {yarl.URL(api).host, yarl.URL(gateway).host} != {"127.0.0.1"}:
        sys.exit("The launcher points only at 127.0.0.1.")
    discord.http.Route.BASE = api
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)
    # discord.py's fixed sleeps: 2 s after the last guild, and 5 s between shards.
    ConnectionState.__init__ = partialmethod(ConnectionState.__init__, guild_ready_timeout=0.05)
    discord.Client.before_identify_hook = _identify_at_once
    if limits := os.environ.get("DESCRIPTORS"):  # the soft and the hard
        resource.setrlimit(resource.RLIMIT_NOFILE, tuple(map(int, limits.split())))
    sys.argv = [module]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
