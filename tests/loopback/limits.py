"""Discord's rate limits, as fixed windows, with the headers and the 429s that it documents."""

import time
from collections import defaultdict
from math import ceil

from tests.loopback.faults import ApiError

GLOBAL = 50, 1.0  # requests, in seconds. Answers to interactions are exempt
# Discord does not publish these, and gives them only in its headers.
_BY_ROUTE = {"post": (5, 5.0), "edit": (5, 5.0), "follow_up": (5, 2.0), "edit_original": (5, 2.0)}
_ROOMY = 1000, 1.0


class _Window:
    def __init__(self):
        self.used, self.ends = 0, 0.0

    def take(self, limit, seconds):
        """What is left, which is negative if there was no room, and for how long."""
        now = time.monotonic()
        if now >= self.ends:
            self.used, self.ends = 0, now + seconds
        self.used += 1
        return limit - self.used, ceil((self.ends - now) * 1000) / 1000


def too_many(wait, scope="user", headers=()):
    headers = {**dict(headers), "Retry-After": str(ceil(wait)), "X-RateLimit-Scope": scope}
    return ApiError(429, headers=headers, retry_after=wait, **{"global": scope == "global"})


class Limits:
    def __init__(self):
        self.enforced = True
        self._windows = defaultdict(_Window)

    def admit(self, token, call):
        """Returns the headers for the answer, or raises the 429."""
        if call.counted and self.enforced:
            left, wait = self._windows[token].take(*GLOBAL)
            if left < 0:
                raise too_many(wait, "global", {"X-RateLimit-Global": "true"})
        if self.enforced and call.route in _BY_ROUTE:
            limit, seconds = _BY_ROUTE[call.route]
            resource = call.path.get("channel") or call.path["token"]
            left, wait = self._windows[token, call.route, resource].take(limit, seconds)
        else:
            limit, wait = _ROOMY
            left = limit - 1
        headers = {
            "X-RateLimit-Bucket": call.route,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if left < 0:
            raise too_many(wait, headers=headers)
        return headers
