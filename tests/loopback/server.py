"""A Discord on 127.0.0.1: its state, and the web server in front of it."""

import socket
import time
from collections import defaultdict
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from math import inf

from aiohttp import web
from msgspec import json

from tests.loopback import payloads
from tests.loopback.faults import ApiError, Fault
from tests.loopback.gateway import Gateway
from tests.loopback.guild import Channel, Guild
from tests.loopback.limits import Limits
from tests.loopback.rest import ROUTES, Call
from tests.loopback.waiting import pause_until

TOKEN, OTHER_TOKEN = "loopback.first.not-a-real-token", "loopback.second.not-a-real-token"
DEADLINE, ROUND_TRIP = 3.0, 0.1
_API = "/api/v10"


def _json(payload, status=200, **headers):
    # discord.py takes a charset for plain text, and a 429 with no Via for a ban.
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.encode(payload), status=status, headers=headers)


async def _contents(request):
    if request.content_type != "multipart/form-data":
        return json.decode(await request.read() or b"{}"), []
    parts = [(p.filename, bytes(await p.read())) async for p in await request.multipart()]
    (body,) = [content for name, content in parts if name is None]
    return json.decode(body), [part for part in parts if part[0]]


class Discord:
    token = TOKEN

    def __init__(self, port, deadline):
        self.url, self.gateway_url = f"http://127.0.0.1:{port}{_API}", f"ws://127.0.0.1:{port}/"
        self.deadline, self.limits = deadline, Limits()
        self.round_trip, self.uplink = 0.0, inf  # seconds, and the bot's bytes a second
        self.gateway = Gateway(self)
        self.guilds, self.channels, self.interactions, self.files, self.nonces = {}, {}, {}, {}, {}
        self.commands, self.syncs = defaultdict(list), 0  # by guild, and under None for all
        self.calls = []  # all that were taken, in order
        self.requests = []  # the same, with those that were refused
        self.receiving = 0
        self._dms, self._faults = {}, []

    def add_guild(self, guild_id=None, *, with_bot=True):
        """An app can be added for its commands alone, without its bot user."""
        guild = Guild(self, guild_id or payloads.snowflake(), with_bot)
        self.guilds[guild.id] = guild
        if with_bot:
            self.gateway.broadcast(guild.id, "GUILD_CREATE", guild.payload)
        return guild

    def dms(self, user_id):
        if user_id not in self._dms:
            self._dms[user_id] = Channel(self)
        return self._dms[user_id]

    def attach(self, name, content):
        file_id = payloads.snowflake()
        self.files[file_id], url = content, f"{self.url}/attachments/{file_id}/{name}"
        size = len(content)
        return {"id": str(file_id), "filename": name, "size": size, "url": url, "proxy_url": url}

    def inject(self, *how, **more):
        self._faults.append(Fault(*how, **more))
        return self._faults[-1]

    @contextmanager
    def _on_the_wire(self):
        self.receiving += 1
        try:
            yield
        finally:
            self.receiving -= 1

    async def _handle(self, handler, request):
        with self._on_the_wire():
            travel = self.round_trip / 2 + (request.content_length or 0) / self.uplink
            arrives = time.perf_counter() + travel
            try:
                body, files = await _contents(request)
            except (ConnectionError, ValueError):  # the bot was killed in mid-request
                return _json({"code": 50109, "message": "Invalid JSON"}, 400)
            await pause_until(arrives)
        path, query = dict(request.match_info), dict(request.query)
        call = Call(handler.__name__, path, query, body, files, time.perf_counter())
        response = await self._answer(handler, request, call)
        with self._on_the_wire():
            await pause_until(call.at + self.round_trip / 2)
        return response

    async def _answer(self, handler, request, call):
        line, headers = f"{request.method} {request.path.removeprefix(_API)}", {}
        token = request.headers.get("Authorization", "").removeprefix("Bot ")
        self.requests.append(call)

        def act():
            result = handler(self, call)
            self.calls.append(call)
            return result

        try:
            if call.counted and token not in (TOKEN, OTHER_TOKEN):
                raise ApiError(401)
            headers = self.limits.admit(token, call)
            fault = next((each for each in self._faults if each.strikes(line)), None)
            result = await fault.apply(act) if fault else act()
        except ApiError as error:
            return _json(error.body, error.status, **headers | error.headers)
        if result is None:
            return web.Response(status=204)
        if isinstance(result, bytes):
            return web.Response(body=result)
        return _json(result, **headers)

    def application(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/", self.gateway.connect)
        for method, path, handler in ROUTES:
            app.router.add_route(method, _API + path, partial(self._handle, handler))
        return app


@asynccontextmanager
async def loopback(deadline=DEADLINE):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        discord = Discord(listener.getsockname()[1], deadline)
        runner = web.AppRunner(discord.application(), access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        try:
            yield discord
        finally:
            await runner.cleanup()
