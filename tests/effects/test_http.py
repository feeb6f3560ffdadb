import base64
import gzip
import logging
import traceback
from urllib.parse import quote, unquote

import psycopg
import pytest
from pydantic import ValidationError

from jurat.effects import secrets, versions
from jurat.infra.errors import Conflict, Forbidden, InvalidInput, JuratError, NotFound
from jurat.security import Role
from jurat.tools import InvalidArguments, Superseded, ToolFailed
from tests.support.counting_server import CountingServer, Reply

pytestmark = pytest.mark.anyio

READ = {"method": "GET", "effect_class": "READ_ONLY"}
PLANTED = 'heliotrope/"marzipan"+4711'
KEYED = {"headers": {"Authorization": "Bearer {secret:token}"}}


async def test_values_in_templates_stay_data(bench, server):
    await bench.store_secret("token", PLANTED)
    await bench.register(server.url + "/items/{id}?scope=own&q={q}", **READ, headers={"X-Note": "for {note}"})
    sly = {"id": "../admin?x=1#{q}", "q": "a&scope=all", "note": "{secret:token}", "更多": "是"}
    await bench.call(arguments=sly)
    (request,) = server.requests
    assert [unquote(part) for part in request.path.split("/")] == ["", "items", sly["id"]]
    assert request.query == {"scope": "own", "q": "a&scope=all", "更多": "是"}
    assert request.headers["x-note"] == "for {secret:token}"
    for change in ({"id": ".."}, {"id": ""}, {"id": None}, {"note": "a\r\nX-Admin: 1"}, {"scope": "all"}):
        with pytest.raises(InvalidArguments, match=next(iter(change))):
            await bench.call(arguments=sly | change, at="refused")
    assert server.count == 1 and len(await bench.effects()) == 1


async def test_the_reply_is_unpacked_and_mapped(bench, server):
    packed = gzip.compress(b'{"data": {"a/b": [7, 8]}}')
    server.script = lambda _: Reply(body=packed, headers={"Content-Encoding": "gzip"})
    await bench.register(server.url, response={"second": "/data/a~1b/1", "absent": "/data/x"})
    assert await bench.call() == {"second": 8, "absent": None}
    await bench.register(server.url, response="/data/a~1b")
    assert await bench.call(at="next") == [7, 8]


async def test_arguments_must_fit_the_schema(bench, server):
    parameters = {
        "properties": {"amount": {"$ref": "#/$defs/sum"}, "code": {"type": "string", "pattern": "^(a+)+$"}},
        "required": ["amount"],
        "$defs": {"sum": {"type": "number"}},
    }
    await bench.register(server.url, parameters=parameters)
    for wrong in ({}, {"amount": "5"}, {"amount": float("nan")}, {"amount": 5, "code": "a" * 99 + "!"}):
        with pytest.raises(InvalidArguments):
            await bench.call(arguments=wrong)
    await bench.call(arguments={"amount": 5, "code": "aa"})
    assert server.count == 1


async def test_an_echoed_secret_is_in_no_result_error_log_or_table(bench, server, database_url, caplog):
    def echo(request):
        sent = request.headers["authorization"]
        body = {sent: [sent, quote(sent), base64.b64encode(sent.encode()).decode()], "kept": 1}
        if request.json["status"] == 0:
            return Reply(headers={"Content-Length": sent})
        return Reply(request.json["status"], "x" * 470 + sent if request.json["status"] == 500 else body)

    caplog.set_level(logging.INFO)
    server.script = echo
    await bench.store_secret("token", PLANTED)
    await bench.register(server.url, **KEYED)
    result = await bench.call(arguments={"status": 200})
    assert server.requests[0].headers["authorization"] == f"Bearer {PLANTED}"
    assert result["kept"] == 1 and all("[redacted]" in it for it in result["Bearer [redacted]"])
    seen = [repr(result)]
    for status in (401, 500, 0):
        with pytest.raises(JuratError) as raised:
            await bench.call(arguments={"status": status}, at=str(status))
        seen += traceback.format_exception(raised.value)
    with psycopg.connect(database_url) as connection:
        for (table,) in connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
            seen += map(str, connection.execute(f"SELECT t::text FROM {table} t"))
    assert "heliotrope" not in "".join([*seen, caplog.text])


async def test_a_secret_can_be_rotated_and_deleted(bench, server):
    await bench.store_secret("token", PLANTED)
    await bench.register(server.url, **KEYED)
    await bench.store_secret("token", "the-second-one")
    await bench.call()
    async with bench.access.writing(bench.owner) as auth:
        await secrets.remove(auth, "token")
    with pytest.raises(ToolFailed, match="'token' is missing"):
        await bench.call(at="next")
    assert [it.headers["authorization"] for it in server.requests] == ["Bearer the-second-one"]


async def test_a_read_follows_redirects_but_takes_no_header_elsewhere(bench, server):
    await bench.store_secret("token", PLANTED)
    with CountingServer() as elsewhere:
        server.script = lambda it: Reply(
            302, headers={"Location": "/on" if it.path == "/" else elsewhere.url}
        )
        await bench.register(server.url, **READ, headers={"X-Key": "{secret:token}"})
        with pytest.raises(ToolFailed, match="302"):
            await bench.call()
        assert (server.count, elsewhere.count) == (2, 0)
        await bench.register(server.url, **READ)
        assert await bench.call(at="next") == {"ok": True}


async def test_versions_are_immutable_and_a_repeat_keeps_its_own(bench, server):
    first = await bench.register(f"{server.url}/one", request="once")
    assert (await bench.register(f"{server.url}/one")).id == first.id
    await bench.call()
    assert (await bench.register(f"{server.url}/two")).version == "2"
    assert (await bench.register(f"{server.url}/one", request="once")).id == first.id
    with pytest.raises(InvalidInput, match="Idempotency-Key"):
        await bench.register(f"{server.url}/two", request="once")
    for position in ("step", "current"):
        await bench.call(at=position)
    assert [request.path for request in server.requests] == ["/one", "/two"]
    async with bench.access.writing(bench.owner) as auth:
        await versions.remove(auth, "remote")
    assert await bench.call() == {"ok": True}
    await bench.register(f"{server.url}/three")
    with pytest.raises(Superseded):
        await bench.call(at="deleted", version="1")


async def test_only_an_administrator_registers_and_only_in_their_tenant(bench, server):
    member, admin = await bench.principal(Role.MEMBER), await bench.principal(Role.ADMIN)
    stranger = await bench.principal(Role.OWNER, f"{bench.tenant}-other")
    with pytest.raises(Forbidden):
        await bench.register(server.url, by=member)
    with pytest.raises(Forbidden):
        await bench.store_secret("token", PLANTED, by=member)
    await bench.store_secret("token", PLANTED, by=admin)
    await bench.register(server.url, by=admin, **KEYED)
    with pytest.raises(InvalidInput, match="no secret named 'token'"):
        await bench.register(server.url, by=stranger, **KEYED)
    with pytest.raises(NotFound, match="'remote'"):
        await bench.call(by=stranger)
    with pytest.raises(Conflict, match="built-in"):
        await bench.register(server.url, name="calculator")


async def test_unsound_definitions_are_refused_with_the_cause(bench, server):
    doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 10} for n in range(6)} | {"d6": {}}
    causes = {
        "only after the host": {"url": "http://127.0.0.{n}/"},
        "must look like": {"url": "ftp://127.0.0.1/"},
        "end up in logs": {"url": server.url + "?key={secret:token}"},
        "user or password": {"url": server.url.replace("//", "//me@")},
        "has a brace": {"url": server.url + "/{{ id }}"},
        "may set": {"headers": {"Idempotency-Key": "fixed"}},
        "stored secret": {"headers": {"Authorization": "Bearer plain"}},
        "must hold": {"reconcile_url": server.url},
        "not a JSON Schema": {"parameters": {"required": 5}},
        "its own parts": {"parameters": {"$ref": server.url}},
        "refer to itself": {"parameters": {"properties": {"a": {"$ref": "#/properties/a"}}}},
        "5000 parts": {"parameters": {"$defs": doubling}},
        "looks around": {"parameters": {"properties": {"a": {"pattern": "(?=a)"}}}},
    }
    for cause, fields in causes.items():
        with pytest.raises(ValidationError, match=cause):
            await bench.register(**{"url": server.url} | fields)
    assert server.count == 0
