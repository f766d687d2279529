"""The ways in which a request can be made to go wrong."""

import asyncio
from dataclasses import dataclass, field


class ApiError(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


@dataclass
class Fault:
    """Strikes the requests that begin with `request`, such as "POST /channels/1/messages"."""

    request: str
    status: int | None = None  # None: the request only hangs, until `release` is set
    code: int = 0
    times: float = 1
    taken: bool = False  # whether Discord acts on the request before it fails
    hits: int = 0
    release: asyncio.Event = field(default_factory=asyncio.Event)

    def strikes(self, request):
        return self.hits < self.times and request.startswith(self.request)

    async def apply(self, act):
        self.hits += 1
        result = act() if self.taken else None
        if self.status:
            raise ApiError(self.status, self.code)
        await self.release.wait()
        return result if self.taken else act()

    def end(self):
        self.times = 0
        self.release.set()
