"""A Discord on 127.0.0.1: its state, and the web server in front of it."""

import socket
import time
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from msgspec import json

from tests.loopback import payloads
from tests.loopback.faults import ApiError, Fault
from tests.loopback.gateway import Gateway
from tests.loopback.guild import Channel, Guild
from tests.loopback.rest import ROUTES, Call

TOKEN, OTHER_TOKEN = "loopback.first.not-a-real-token", "loopback.second.not-a-real-token"
DEADLINE = 3.0
_API = "/api/v10"
# So roomy that only an injected 429 slows the bot.
_RATE = {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999"}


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
        self.deadline = deadline
        self.gateway = Gateway(self)
        self.guilds, self.channels, self.interactions, self.files, self.nonces = {}, {}, {}, {}, {}
        self.commands, self.syncs = [], 0
        self.calls = []  # all that were taken, in order
        self.receiving = 0
        self._dms, self._faults = {}, []

    def add_guild(self, guild_id=None):
        guild = Guild(self, guild_id or payloads.snowflake())
        self.guilds[guild.id] = guild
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

    async def _handle(self, handler, request):
        self.receiving += 1
        try:
            body, files = await _contents(request)
        except (ConnectionError, ValueError):  # the bot was killed in mid-request
            return _json({"code": 50109, "message": "Invalid JSON"}, 400)
        finally:
            self.receiving -= 1
        path, query = dict(request.match_info), dict(request.query)
        call = Call(handler.__name__, path, query, body, files, time.perf_counter())
        line = f"{request.method} {request.path.removeprefix(_API)}"

        def act():
            result = handler(self, call)
            self.calls.append(call)
            return result

        try:
            token = request.headers.get("Authorization", "").removeprefix("Bot ")
            if not (path.keys() & {"token", "attachment"} or token in (TOKEN, OTHER_TOKEN)):
                raise ApiError(401)
            fault = next((each for each in self._faults if each.strikes(line)), None)
            result = await fault.apply(act) if fault else act()
        except ApiError as error:
            wait = {"retry_after": 0.2, "global": False} if error.status == 429 else {}
            return _json({"code": error.code, "message": "Refused"} | wait, error.status)
        if result is None:
            return web.Response(status=204)
        if isinstance(result, bytes):
            return web.Response(body=result)
        bucket = {"X-RateLimit-Bucket": call.route, "X-RateLimit-Reset-After": "1"}
        return _json(result, **_RATE, **bucket)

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
