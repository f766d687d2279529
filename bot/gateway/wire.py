"""All that reaches below discord.py's public models, for speed.

Its public methods ask Discord to echo each message and build a model of it, which nothing here
reads. The calls here keep its payloads, rate limits and retries.
"""

import time
from typing import Any

import discord
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_MESSAGE = discord.InteractionResponseType.channel_message.value
_UPDATE = discord.InteractionResponseType.message_update.value
_SWEEP_SECONDS = 10
_PRIVATE = discord.MessageFlags(ephemeral=True)


async def _callback(interaction: discord.Interaction, kind: int, **message: Any) -> None:
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    with interaction_message_response_params(
        type=kind, previous_allowed_mentions=interaction.client.allowed_mentions, **message
    ) as body:
        await async_context.get().request(
            route,
            interaction._session,
            payload=body.payload,
            multipart=body.multipart,
            files=body.files,
        )


async def respond(interaction: discord.Interaction, part: dict[str, Any], *, private: bool) -> None:
    await _callback(interaction, _MESSAGE, **part, **({"flags": _PRIVATE} if private else {}))


async def replace_clicked(interaction: discord.Interaction, edit: dict[str, Any]) -> None:
    await _callback(interaction, _UPDATE, **edit)


async def send(client: discord.Client, channel_id: int, part: dict[str, Any], nonce: str) -> int:
    """With a nonce, Discord drops the repeat when a request is retried."""
    with handle_message_parameters(
        **part, nonce=nonce, previous_allowed_mentions=client.allowed_mentions
    ) as body:
        return int((await client.http.send_message(channel_id, params=body))["id"])


def sweep_rate_limits_rarely(client: discord.Client) -> None:
    """discord.py keeps each channel's bucket for five minutes, and scans all at each new one."""
    buckets, swept_at = client.http._buckets, time.monotonic()

    def sweep_if_due() -> None:
        nonlocal swept_at
        if time.monotonic() - swept_at < _SWEEP_SECONDS:
            return
        swept_at = time.monotonic()
        for key, bucket in list(buckets.items()):
            unused = not (bucket.outgoing or bucket._pending_requests)
            if bucket.is_inactive() or (unused and bucket.is_expired()):
                del buckets[key]

    client.http._try_clear_expired_ratelimits = sweep_if_due  # type: ignore[method-assign]
