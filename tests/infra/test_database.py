import asyncio

import psycopg
import pytest

from jurat.infra.connections import database_of


@pytest.mark.anyio
async def test_connections_that_died_while_idle_fail_no_request(stores, database_url):
    async def backend():
        async with database.statement() as system:
            return await system.value("SELECT pg_backend_pid() FROM pg_sleep(0.1)")

    await (database := database_of(stores)).open()
    before = set(await asyncio.gather(*(backend() for _ in range(6))))
    with psycopg.connect(database_url) as owner:
        for pid in before:
            owner.execute("SELECT pg_terminate_backend(%s, 10000)", [pid])
    assert await backend() not in before
    await database.close()
