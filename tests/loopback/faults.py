"""The ways in which a request can be made to go wrong."""

import asyncio
from dataclasses import dataclass, field

NO_ACCESS, NO_PERMISSION, BAD_BODY = 50001, 50013, 50035
DMS_CLOSED, NO_MUTUAL_GUILD, DMS_TOO_FAST = 50007, 50278, 40003


class ApiError(Exception):
    def __init__(self, status, code=0, headers=None, **details):
        self.status, self.headers = status, headers or {}
        self.body = {"code": code, "message": "Refused"} | details


def too_long(field):
    fault = {"code": "BASE_TYPE_MAX_LENGTH", "message": "It is too long."}
    return ApiError(400, BAD_BODY, errors={field: {"_errors": [fault]}})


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
        if self.status == 429:
            raise ApiError(429, retry_after=0.2)
        if self.code == BAD_BODY:
            raise too_long("content")
        if self.status:
            raise ApiError(self.status, self.code)
        await self.release.wait()
        return result if self.taken else act()

    def end(self):
        self.times = 0
        self.release.set()
