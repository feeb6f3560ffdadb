"""Cancels calls at random moments, as clients do that hang up."""

import asyncio
import random
import time


async def cancel_at_random(call, *, clients=12, each=150, times=1, longest=14):
    """Each call is cancelled after a few turns of a busy event loop, and then `times` - 1 more times."""
    chance = random.Random(1)

    async def client():
        for _ in range(each):
            task = asyncio.create_task(call())
            for _ in range(chance.randrange(1, longest)):
                await asyncio.sleep(0)
                if chance.random() < 0.02:
                    time.sleep(0.001)  # noqa: ASYNC251
            for _ in range(times):
                task.cancel()
                await asyncio.sleep(0)
            await asyncio.gather(task, return_exceptions=True)

    await asyncio.gather(*(client() for _ in range(clients)))
