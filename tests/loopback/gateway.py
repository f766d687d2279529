"""The gateway: a session for each token and shard, which replays what a resumed one missed."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import json

from tests.loopback import payloads
from tests.loopback.waiting import pause_until

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_UNKNOWN_ERROR = 4000


def _frame(op, data=None, **rest):
    return json.encode({"op": op, "d": data, **rest}).decode()


class Session:
    def __init__(self, discord, shard):
        self._discord = discord
        self.id, self.shard = f"{payloads.snowflake():032x}", shard
        self.socket = None
        self.resumes = 0
        self._frames = []
        self._news = asyncio.Event()

    def serves(self, guild_id):
        index, shards = self.shard
        return (guild_id >> 22) % shards == index

    def dispatch(self, event, data):
        arrives = time.perf_counter() + self._discord.round_trip / 2
        self._frames.append((arrives, _frame(DISPATCH, data, t=event, s=len(self._frames) + 1)))
        self._news.set()

    async def stream(self, socket, seen):
        self.socket = socket
        with suppress(ConnectionError):
            while self.socket is socket:
                if seen < len(self._frames):
                    arrives, frame = self._frames[seen]
                    await pause_until(arrives)
                    await socket.send_str(frame)
                    seen += 1
                else:
                    self._news.clear()
                    await self._news.wait()

    async def drop(self):
        """What is dispatched from now on arrives only by replay."""
        socket, self.socket = self.socket, None
        await socket.close(code=_UNKNOWN_ERROR)


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self._sessions = {}  # by token and shard

    def session(self, guild_id, token):
        newest_first = reversed(self._sessions.items())
        return next((s for (t, _), s in newest_first if t == token and s.serves(guild_id)), None)

    def broadcast(self, guild_id, event, data):
        for session in self._sessions.values():
            if session.serves(guild_id):
                session.dispatch(event, data)

    def _identify(self, data):
        session = Session(self._discord, tuple(data.get("shard", (0, 1))))
        self._sessions.pop((data["token"], session.shard), None)
        self._sessions[data["token"], session.shard] = session
        guilds = [g for g in self._discord.guilds.values() if g.has_bot and session.serves(g.id)]
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "application": {"id": payloads.BOT["id"], "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._discord.gateway_url,
            "shard": session.shard,
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload | {"unavailable": False})
        return session

    def _resume(self, data):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        if session:
            session.resumes += 1
            session.dispatch("RESUMED", {})
        return session

    async def _converse(self, socket, streams):
        await socket.send_str(_frame(HELLO, {"heartbeat_interval": 41_250}))
        async for received in socket:
            if received.type is not WSMsgType.TEXT:
                return
            frame = json.decode(received.data)
            op, data = frame["op"], frame["d"]
            if op == HEARTBEAT:
                await socket.send_str(_frame(HEARTBEAT_ACK))
            elif op in (IDENTIFY, RESUME):
                if session := self._identify(data) if op == IDENTIFY else self._resume(data):
                    streams.append(asyncio.create_task(session.stream(socket, data.get("seq", 0))))
                else:
                    await socket.send_str(_frame(INVALID_SESSION, False))

    async def connect(self, request):
        socket, streams = web.WebSocketResponse(compress=False), []
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await self._converse(socket, streams)
        finally:
            for stream in streams:
                stream.cancel()
        return socket
