"""The loopback's own limits and delays, on which the benchmark's figures rest."""

import time

import aiohttp
import pytest

from tests.loopback.limits import GLOBAL
from tests.loopback.server import ROUND_TRIP


@pytest.fixture
async def http(discord):
    headers = {"Authorization": f"Bot {discord.token}"}
    async with aiohttp.ClientSession(f"{discord.url}/", headers=headers) as session:
        yield session


async def test_a_channel_takes_five_messages_in_five_seconds(discord, http):
    guild = discord.add_guild()
    answers = [
        await http.post(f"channels/{channel.id}/messages", json={"content": "Hello"})
        for channel in [guild.starport] * 6 + [guild.bar]
    ]
    assert [each.status for each in answers] == [200] * 5 + [429, 200]
    assert "".join(each.headers["X-RateLimit-Remaining"] for each in answers) == "4321004"
    assert 0 < (await answers[5].json())["retry_after"] <= 5
    assert len(guild.starport.said) == 5


async def test_the_global_limit_spares_interactions(http, monkeypatch):
    monkeypatch.setattr("tests.loopback.limits.GLOBAL", (GLOBAL[0], 60))  # for a busy machine
    *taken, refused = [await http.get("users/@me") for _ in range(51)]
    assert {each.status for each in taken} == {200}
    assert (refused.status, refused.headers["X-RateLimit-Global"]) == (429, "true")
    assert (await refused.json())["global"]
    assert (await http.post("interactions/1/unknown/callback", json={})).status == 404


async def test_a_request_takes_a_round_trip(discord, http):
    discord.round_trip, start = ROUND_TRIP, time.perf_counter()
    await http.get("users/@me")
    assert time.perf_counter() - start >= ROUND_TRIP
    assert discord.calls[0].at - start >= ROUND_TRIP / 2
