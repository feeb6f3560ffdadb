import asyncio
import uuid

import psycopg
import pytest

from jurat.infra import cached_plans, pools
from jurat.infra.connections import database_of
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable, Unhealthy
from jurat.infra.keyring import Keyring
from tests.support.cancellation import cancel_at_random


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


async def statement(database, sql="SELECT 1"):
    async with database.system() as system:
        return await system.value(sql)


@pytest.mark.anyio
@pytest.mark.parametrize("times", [1, 3], ids=["once", "again and again"])
async def test_no_cancellation_loses_a_connection_or_a_lock(stores, times):
    await (database := database_of(stores, connections=12)).open()
    await cancel_at_random(lambda: statement(database, "SELECT pg_advisory_xact_lock_shared(7)"), times=times)
    everyone = asyncio.Barrier(6)

    async def hold():
        async with database.system():
            await everyone.wait()

    await asyncio.wait_for(asyncio.gather(*(hold() for _ in range(6))), 30)
    await asyncio.wait_for(statement(database, "SELECT pg_advisory_xact_lock(7)"), 30)
    await database.close()


@pytest.mark.anyio
async def test_a_pool_that_gets_nothing_back_is_unhealthy_and_an_outage_is_not(stores, monkeypatch):
    monkeypatch.setattr(pools, "WAIT_S", 0.2)
    monkeypatch.setattr(pools, "STUCK_S", 0.4)
    nowhere = Database(stores.database_url.get_secret_value() + "_absent", Keyring(stores.key_file))
    await nowhere.open()
    with pytest.raises(Unavailable):
        await statement(nowhere)
    await nowhere.check_health()
    await nowhere.close()

    await (database := database_of(stores)).open()
    held = [await database._system.borrow(30) for _ in range(2)]
    await database.check_health()
    with pytest.raises(Unavailable):
        await statement(database)
    with pytest.raises(Unhealthy, match="PostgreSQL is up"):
        await database.check_health()
    for connection in held:
        await database._system.give_back(connection)
    await database.close()


@pytest.mark.anyio
async def test_only_a_tenants_transactions_plan_each_statement_anew(stores):
    await (database := database_of(stores)).open()
    tenant, asked = uuid.uuid4(), "SELECT ARRAY[current_setting('plan_cache_mode'), current_setting('jit')]"
    assert await database.lookups(tenant).value(asked) == ["auto", "off"]
    async with database.tenant(tenant) as tx:
        assert await tx.value(asked) == ["force_custom_plan", "off"]
    async with database.system() as system:
        assert await system.value(asked) == ["auto", "off"]
    await database.close()


@pytest.mark.anyio
async def test_a_plan_for_an_empty_table_is_dropped_soon_after_it_has_grown(stores, monkeypatch):
    monkeypatch.setattr(cached_plans, "KEPT_S", 0)
    await (database := database_of(stores)).open()

    async def scans():
        async with database.statement() as system:
            return "Seq Scan" in "".join(await system.values("EXPLAIN EXECUTE find"))

    async with database.statement() as system:
        await system.run("CREATE TEMPORARY TABLE queue (id int PRIMARY KEY, work text)")
        await system.run("ANALYZE queue")
        await system.run("PREPARE find AS SELECT work FROM queue WHERE id = 7")
        await system.run("EXECUTE find")
        await system.run("INSERT INTO queue SELECT generate_series(1, 5000), 'work'")
    scanned = [await scans() for _ in range(cached_plans.KEPT_USES)]
    assert scanned[0] and not scanned[-1]
    await database.close()
