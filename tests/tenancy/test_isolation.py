import asyncio
import uuid

import psycopg
import pytest

from jurat.infra.database import Database, DatabaseRole
from jurat.infra.keyring import Keyring
from tests.support.platforms import fill, found, problem

GLOBAL_TABLES = {"alembic_version", "installation", "run_workers"}
FOR_EVERY_TENANT = {"billing_settings", "prices", "offers", "redeem_codes"}
TABLES = "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p') AND relnamespace = 'public'::regnamespace"


def unprotected(platform):
    rows = platform.sql(f"{TABLES} AND NOT (relrowsecurity AND relforcerowsecurity)")
    return {name for (name,) in rows} - GLOBAL_TABLES


def test_every_table_has_forced_row_level_security(platform):
    assert unprotected(platform) == set()
    platform.sql("CREATE TABLE forgotten (tenant_id uuid)")
    try:
        assert unprotected(platform) == {"forgotten"}
    finally:
        platform.sql("DROP TABLE forgotten")


def test_every_foreign_key_between_tenant_tables_includes_the_tenant(platform):
    keys = platform.sql(
        "SELECT pg_get_constraintdef(oid) FROM pg_constraint"
        " WHERE contype = 'f' AND confrelid <> 'users'::regclass"
    )
    assert len(keys) > 20 and all("tenant_id" in key.partition(")")[0] for (key,) in keys)


def test_the_applications_role_sees_one_tenant_or_fails(platform, collection):
    fill(collection, {"a.txt": "Some rows in most tables."})
    keyring, url = Keyring(platform.data / "secrets" / "master.key"), platform.instance.database_url
    tables = {name for (name,) in platform.sql(TABLES)} - GLOBAL_TABLES - FOR_EVERY_TENANT
    role = DatabaseRole.of("app", url, keyring).role
    hidden = {
        it
        for it in tables
        if platform.sql("SELECT has_any_column_privilege(%s, %s, 'SELECT')", role, it) == [(False,)]
    }
    assert hidden == {"login_settings", "scans"}
    for table, column in (("passwords", "hash"), ("identities", "subject"), ("logins", "current_hash")):
        assert platform.sql("SELECT has_column_privilege(%s, %s, %s, 'SELECT')", role, table, column) == [
            (False,)
        ]
    tables -= hidden

    async def rows_seen_by_a_stranger():
        database = Database(url, keyring)
        await database.open()
        async with database.tenant(uuid.uuid4()) as tx:
            seen = sum([await tx.value(f"SELECT count(*) FROM {table}") for table in tables])
        await database.close()
        return seen

    assert asyncio.run(rows_seen_by_a_stranger()) == 0
    with psycopg.connect(DatabaseRole.of("app", url, keyring).conninfo, autocommit=True) as connection:
        with pytest.raises(psycopg.Error, match=r"jurat\.tenant"):
            connection.execute("SELECT * FROM documents")
        connection.execute(f"SET jurat.tenant = '{uuid.uuid4()}'")
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            connection.execute("UPDATE versions SET size = 0")


def test_two_tenants_with_the_same_names_see_only_their_own(platform):
    words = {"north": "Heliotrope", "south": "Marzipan"}
    keys = {tenant: platform.key(tenant) for tenant in words}
    versions = {}
    for tenant, word in words.items():
        text = f'The code word ("Code Word") is {word}. See [[{word}]].'
        versions[tenant] = fill(platform.client(keys[tenant]).collection("deals"), {"a.md": text})["a.md"]
    for tenant, other in (("north", "south"), ("south", "north")):
        deals = platform.client(keys[tenant]).collection("deals")
        for routes in (None, ["keyword"], ["vector"], ["graph"]):
            hits = deals.search(f"Code Word {words[other]} {words[tenant]}", routes=routes).hits
            assert {hit.version_id for hit in hits} == {versions[tenant]}
        assert found(deals, words[other], routes=["keyword"]) == []
        assert words[other] not in deals.ask("What is the code word?").answer
        with platform.http(keys[tenant]) as http:
            for suffix in ("", "/text", "/original"):
                problem(http.get(f"/v1/versions/{versions[other]}{suffix}"), 404)
            problem(http.put(f"/v1/versions/{versions[other]}/holds/x", json={"reason": "r"}), 404)
            assert [link["text"] for link in http.get("/v1/collections/deals/links").json()["items"]] == [
                words[tenant]
            ]
            assert [it["user"] for it in http.get("/v1/members").json()["items"]] == [f"owner@{tenant}"]
