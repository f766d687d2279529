"""Waiting on a condition, for long enough that only a hang runs out of time."""

import asyncio
import time

PATIENCE = 60


async def until(condition, patience=PATIENCE, pause=0.01):
    async with asyncio.timeout(patience):
        while not (met := condition()):  # noqa: ASYNC110 - the state is another process's
            await asyncio.sleep(pause)
    return met


async def pause_until(moment):
    if (wait := moment - time.perf_counter()) > 0:
        await asyncio.sleep(wait)
