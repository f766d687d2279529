"""One interaction, from the gateway to all that was shown in answer."""

import asyncio
import re
import secrets
import time
from typing import NamedTuple

from tests.loopback.payloads import EPHEMERAL, snowflake
from tests.loopback.waiting import PATIENCE

_MARKUP = re.compile(r"\*\*|^#+ |^-# |^Posted in the channel", re.MULTILINE)


class Upload(NamedTuple):
    name: str
    content: bytes


class Interaction:
    def __init__(self, discord, channel, payload, clicked=None):
        self._discord, self.channel, self.clicked = discord, channel, clicked
        self.id, self.deadline = snowflake(), discord.deadline
        self.payload = payload | {"id": str(self.id), "token": secrets.token_urlsafe(160)}
        if clicked:
            self.payload.setdefault("message", dict(clicked))
        self.sent_at = self.latency = self.original = self.response = None
        self.messages, self.missed = [], False
        self._over = asyncio.Event()

    def again(self):
        """The same act, as a new interaction."""
        return Interaction(self._discord, self.channel, self.payload, self.clicked)

    def send(self, token=None):
        discord, guild_id = self._discord, int(self.payload["guild_id"])
        discord.interactions[self.payload["token"]] = self
        self.sent_at = self.sent_at or time.perf_counter()
        session = discord.gateway.session(guild_id, token or discord.token)
        session.dispatch("INTERACTION_CREATE", self.payload)
        return self

    async def _answered(self):
        if self.sent_at is None:
            self.send()
        async with asyncio.timeout(PATIENCE):
            await self._over.wait()
        return self

    def __await__(self):
        """Until the user has something to read, or the bot has been told that it is too late."""
        return self._answered().__await__()

    @property
    def acknowledged(self):
        return self.latency is not None

    def acknowledge(self, at, message, response):
        self.latency, self.original, self.response = at - self.sent_at, message, response

    def show(self, message):
        if message:
            self.messages.append(dict(message))
        self._over.set()
        return message

    def miss(self):
        self.missed = True
        self._over.set()

    @property
    def answering(self):
        return f"POST /interactions/{self.id}/"

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    @property
    def refused(self):
        """Errs towards yes: a refusal is a new private message, with nothing but plain words."""
        if not self.messages:
            return self.missed
        first = self.messages[0]
        in_place = self.clicked and self.clicked["id"] == first["id"]
        dressed = first["components"] or first["attachments"] or _MARKUP.search(first["content"])
        return bool(first["flags"] & EPHEMERAL) and not (in_place or dressed)

    @property
    def upload(self):
        """The file that came with the answer, ready to be sent back."""
        (file,) = self.messages[-1]["attachments"]
        return Upload(file["filename"], self._discord.files[int(file["id"])])

    def controls(self, label=""):
        return [
            (self.channel.messages[int(message["id"])], control)
            for message, control in controls_in(self.messages, label)
        ]


def controls_in(messages, label):
    """The buttons whose labels match, and the menus whose placeholders do."""
    return [
        (message, control)
        for message in messages
        for row in message["components"]
        for control in row["components"]
        if re.search(label, control.get("label") or control.get("placeholder", ""))
    ]
