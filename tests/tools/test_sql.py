import uuid
from urllib.parse import urlsplit

import psycopg
import pytest

from jurat.infra.errors import Forbidden, JuratError
from jurat.security import Role
from jurat.tenancy import spaces
from jurat.tools import ToolFailed, data_sources

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def login(database_url):
    """A database whose user could write, if the tool let them."""
    name, password = f"shop_{uuid.uuid4().hex[:8]}", uuid.uuid4().hex
    with psycopg.connect(database_url, autocommit=True) as owner:
        owner.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{password}'")
        owner.execute(f"CREATE DATABASE {name} OWNER {name}")
    with psycopg.connect(database_url, dbname=name, user=name, password=password) as shop:
        shop.execute("""
            CREATE TABLE orders AS SELECT n AS id, n * 1.5 AS total FROM generate_series(1, 60) n;
            CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1'
        """)
    port = urlsplit(database_url).port
    return {"host": "127.0.0.1", "port": port, "database": name, "user": name, "password": password}


async def store(bench, fields, by=None):
    async with bench.access.writing(by or bench.owner) as auth:
        await data_sources.store(auth, bench.keyring, "shop", data_sources.SourceDefinition(**fields))


@pytest.fixture
async def ask(bench, login):
    await store(bench, login)
    # The source shares a server with Jurat, which only a guard that has not been told so will allow.
    toolbox = bench.another_toolbox(database_url=None)
    return lambda query, by=None, **more: bench.call(
        "sql_query", {"source": "shop", "query": query, **more}, toolbox=toolbox, by=by
    )


async def test_a_query_returns_rows_within_its_limits(ask):
    query = "SELECT id, total, DATE '2031-01-02' id FROM orders WHERE id > $1 AND id % 1 = 0 ORDER BY 1 DESC;"
    assert await ask(query, parameters=[58]) == {
        "columns": ["id", "total", "id"],
        "rows": [[60, 90, "2031-01-02"], [59, 88.5, "2031-01-02"]],
        "truncated": False,
    }
    assert (await ask("SELECT 12345678901234567890.12 -- exact"))["rows"] == [["12345678901234567890.12"]]
    cut = await ask("SELECT generate_series(1, 1000000000)", limit=30)
    assert (len(cut["rows"]), cut["truncated"]) == (30, True)
    with pytest.raises(ToolFailed, match="over 1 MB"):
        await ask("SELECT repeat('x', 2000000)")


async def test_a_public_source_needs_tls_and_a_source_keeps_its_mode(bench, ask, login):
    unset = data_sources.DataSourceLogin(**login)
    assert [unset.sslmode_for([it]) for it in ("93.184.215.14", "10.0.0.7")] == ["require", "prefer"]
    await store(bench, login | {"sslmode": "require"})
    await store(bench, login)
    with pytest.raises(JuratError, match="SSL was required"):
        await ask("SELECT 1")


async def test_no_query_writes(ask):
    for query in (
        "DELETE FROM orders",
        "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone",
        "SELECT wipe()",
        "SELECT set_config('transaction_read_only', 'off', true), wipe()",
        "SELECT 1) result) l; COMMIT; DELETE FROM orders; COMMIT; SELECT FROM (SELECT FROM (SELECT",
    ):
        with pytest.raises(ToolFailed, match="changes nothing"):
            await ask(query)
    assert (await ask("SELECT count(*) FROM orders"))["rows"] == [[60]]


async def test_jurats_own_server_a_superuser_and_a_wrong_password_are_refused(
    bench, ask, login, database_url
):
    with pytest.raises(ToolFailed, match="Jurat's own"):
        await bench.call("sql_query", {"source": "shop", "query": "SELECT 1"})
    await store(bench, login | {"user": "postgres", "password": urlsplit(database_url).password})
    with pytest.raises(ToolFailed, match="superuser"):
        await ask("SELECT 1")
    await store(bench, login | {"password": uuid.uuid4().hex})
    with pytest.raises(ToolFailed, match="authentication failed"):
        await ask("SELECT 1")


async def test_a_source_is_seen_only_in_its_space(bench, ask, login):
    viewer = await bench.principal(Role.VIEWER)
    assert (await ask("SELECT 1", by=viewer))["rows"] == [[1]]
    assert [it["name"] for it in (await bench.call("list_data_sources", by=viewer))["sources"]] == ["shop"]
    with pytest.raises(Forbidden):
        await store(bench, login, by=viewer)
    async with bench.access.administering(bench.owner) as auth:
        await spaces.create(auth, "finance")
    await store(bench, login | {"space": "finance"})
    await store(bench, login | {"description": "Stored again, with no word of its space."})
    assert await bench.call("list_data_sources", by=viewer) == {"sources": []}
    with pytest.raises(ToolFailed, match="no data source"):
        await ask("SELECT 1", by=viewer)
