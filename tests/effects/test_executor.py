import asyncio
import subprocess
import sys
import threading
import time

import psycopg
import pytest

from cluster.local import ports
from cluster.local.variables import worker_variables
from jurat.effects.proposals import ApprovalNeeded
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.errors import Conflict, Forbidden, Unavailable
from jurat.security import Role
from jurat.tenancy import enrol, members
from jurat.tools import OutcomeUnknown, Superseded, ToolFailed, ToolUnavailable
from tests.support.counting_server import CountingServer, Reply

pytestmark = pytest.mark.anyio

READ = {"method": "GET", "effect_class": "READ_ONLY"}
WORKER = """
import asyncio, sys, uuid
from tests.support.stores import local_peers
from jurat.application.container.services import Services
from jurat.infra.settings import Settings
from jurat.tools import ToolContext

async def main(key, run):
    remote = await (kept := local_peers(Settings())).__aenter__()
    await (services := Services(Settings(), remote)).database.open()
    access, toolbox = services.access, services.toolbox
    context = ToolContext(await access.authenticate(key), uuid.UUID(run), None, "step")
    await toolbox.call(context, "remote", None, {})

asyncio.run(main(*sys.argv[1:]))
"""


async def arrival(server):
    async with asyncio.timeout(60):
        while not server.count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_repeat_returns_the_receipt_and_other_arguments_conflict(bench, server):
    server.script = lambda request: Reply(201, {"ticket": request.number, "note": "a\0b"})
    await bench.register(server.url)
    first = await bench.call(arguments={"a": 1, "b": "\0"})
    again = await bench.call(arguments={"b": "\0", "a": 1}, toolbox=bench.another_toolbox())
    assert first == again == {"ticket": 1, "note": "a\0b"}
    with pytest.raises(Conflict):
        await bench.call(arguments={"a": 2})
    (request,), (effect,) = server.requests, await bench.effects()
    assert (request.json, request.key) == ({"a": 1, "b": "\0"}, str(effect.id))
    assert (effect.state, effect.status) == ("CONFIRMED_EXECUTED", 201)
    await bench.call(at="next")
    assert server.requests[1].key != request.key


async def test_five_retries_of_a_failing_read_make_six_requests(bench, server):
    server.script = lambda _: Reply(503)
    await bench.register(server.url, **READ)
    for _ in range(6):
        with pytest.raises(ToolUnavailable, match="503"):
            await bench.call()
    assert server.count == 6


@pytest.mark.parametrize(
    "reply",
    [Reply(drop=True), Reply(cut=True), Reply(500), Reply(303, headers={"Location": "/"}), Reply(delay_s=60)],
    ids=["dropped", "cut", "5xx", "redirected", "late"],
)
async def test_a_write_that_may_have_been_sent_is_sent_once(bench, server, reply):
    server.script = lambda _: reply
    await bench.register(server.url, timeout_s=1 if reply.delay_s else 30)
    for _ in range(6):
        with pytest.raises(OutcomeUnknown):
            await bench.call()
    assert server.count == 1
    assert await bench.states() == [("OUTCOME_UNKNOWN", 1)]


async def test_a_write_that_was_not_sent_can_be_tried_again(bench):
    (port,) = ports.free_block(1)
    await bench.register(f"http://127.0.0.1:{port}")
    with pytest.raises(ToolUnavailable, match="no connection"):
        await bench.call()
    assert await bench.states() == [("CONFIRMED_NOT_EXECUTED", 1)]
    with pytest.raises(ToolFailed, match="JURAT_EGRESS_ALLOW"):
        await bench.call(toolbox=bench.another_toolbox(egress_allow=()))
    with CountingServer(lambda request: Reply(429 if request.number == 1 else 200), port=port):
        with pytest.raises(ToolUnavailable, match="429"):
            await bench.call()
        assert await bench.call() == {"ok": True}
    assert await bench.states() == [("CONFIRMED_EXECUTED", 4)]


async def test_a_refusal_is_recorded_and_not_asked_again(bench, server):
    server.script = lambda _: Reply(422, "no such account")
    await bench.register(server.url)
    for _ in range(2):
        with pytest.raises(ToolFailed, match=r"422 \(no such account\)"):
            await bench.call()
    assert (server.count, await bench.states()) == (1, [("CONFIRMED_NOT_EXECUTED", 1)])


async def test_workers_that_call_at_once_send_once_and_share_the_result(bench, server):
    server.script = lambda request: Reply(body=request.number, delay_s=0.1)
    await bench.register(server.url)
    other = bench.another_toolbox()
    assert await asyncio.gather(*(bench.call(toolbox=it) for it in [bench.toolbox, other] * 3)) == [1] * 6
    assert server.count == 1


async def test_a_cancelled_write_is_unknown(bench, server):
    server.script = lambda _: Reply(delay_s=60)
    await bench.register(server.url)
    calling = asyncio.create_task(bench.call())
    await arrival(server)
    calling.cancel()
    with pytest.raises(asyncio.CancelledError):
        await calling
    assert await bench.states() == [("OUTCOME_UNKNOWN", 1)]
    with pytest.raises(OutcomeUnknown):
        await bench.call()
    assert server.count == 1


async def test_a_write_whose_worker_was_killed_is_unknown(bench, server, monkeypatch):
    monkeypatch.setattr("jurat.effects.attempts.RECORDING_S", 0.1)
    server.script = lambda _: Reply(delay_s=60)
    await bench.register(server.url, timeout_s=2)
    key = await enrol(bench.database, bench.tenant, None, None)
    environment = worker_variables(bench.settings)
    command = [sys.executable, "-c", WORKER, key, str(bench.run)]
    with subprocess.Popen(command, env=environment) as worker:  # noqa: ASYNC220
        try:
            await arrival(server)
        finally:
            worker.kill()
    with pytest.raises(OutcomeUnknown, match="no receipt"):
        await bench.call()
    assert (server.count, await bench.states()) == (1, [("OUTCOME_UNKNOWN", 1)])


async def test_a_demoted_caller_keeps_the_receipt_and_writes_no_more(bench, server):
    demoted = threading.Event()
    server.script = lambda _: Reply(after=demoted)
    await bench.register(server.url)
    await bench.register(server.url, name="look", **READ)
    member = await bench.principal(Role.MEMBER)
    calling = asyncio.create_task(bench.call(by=member))
    await arrival(server)
    async with bench.access.administering(bench.owner) as auth:
        await members.change(auth, member.user, Role.VIEWER)
    demoted.set()
    assert await calling == {"ok": True}
    with pytest.raises(Forbidden, match="viewer may not write"):
        await bench.call(by=member, at="next")
    await bench.call("look", by=member, at="read")
    assert [request.method for request in server.requests] == ["POST", "GET"]


async def test_a_high_risk_tool_is_not_sent_unapproved_even_by_an_earlier_version(bench, server):
    await bench.register(server.url)
    await bench.register(server.url, effect_class="IRREVERSIBLE_OR_HIGH_RISK")
    with pytest.raises(Superseded):
        await bench.call(version="1")
    await bench.set_policy("// Nothing more is forbidden.")
    with pytest.raises(ApprovalNeeded):
        await bench.call()
    assert server.count == 0


async def test_nothing_leaves_after_its_deadline(bench, server, monkeypatch):
    await bench.register(server.url, timeout_s=0.2)
    # As a process that is frozen between its commit and its send.
    monkeypatch.setattr(
        CommitPoints, "reached", lambda _, at: time.sleep(0.3 * (at is Point.ATTEMPT_COMMITTED))
    )
    with pytest.raises(ToolUnavailable):
        await bench.call()
    assert (server.count, await bench.states()) == (0, [("CONFIRMED_NOT_EXECUTED", 1)])


async def test_a_change_of_policy_between_decision_and_attempt_is_not_missed(bench, server, monkeypatch):
    await bench.register(server.url)
    decide = bench.authority.decide_call

    async def then_forbidden(*arguments):
        decision = await decide(*arguments)
        await bench.set_policy('@id("frozen") forbid (principal, action == Action::"call", resource);')
        return decision

    monkeypatch.setattr(bench.authority, "decide_call", then_forbidden)
    with pytest.raises(Forbidden, match="frozen"):
        await bench.call()
    assert server.count == 0


async def test_with_the_audit_store_down_nothing_is_sent(bench, server, database_url):
    await bench.register(server.url)
    with psycopg.connect(database_url) as owner:
        owner.execute("LOCK TABLE audit_log")
        calling = asyncio.create_task(bench.call())
        async with asyncio.timeout(30):
            while not owner.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        owner.execute("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted")
        with pytest.raises(Unavailable):
            await calling
        assert server.count == 0
    assert (await bench.call(), server.count) == ({"ok": True}, 1)


async def test_a_large_result_is_kept_in_a_blob_and_a_larger_one_is_refused(bench, server):
    server.script = lambda request: Reply(body="x" * request.json["mb"] * 2**20)
    await bench.register(server.url)
    for _ in range(2):
        assert len(await bench.call(arguments={"mb": 16})) == 16 * 2**20
        with pytest.raises(ToolFailed, match=r"ran, but .* 32 MB"):
            await bench.call(arguments={"mb": 33}, at="larger")
    assert (server.count, await bench.states()) == (2, [("CONFIRMED_EXECUTED", 1)] * 2)
    assert len(list(bench.settings.data.glob(f"blobs/{bench.owner.tenant_id}/receipts/*/*"))) == 1


async def test_actions_are_shown_to_their_maker_and_to_administrators(bench, server):
    await bench.register(server.url)
    member, viewer = await bench.principal(Role.MEMBER), await bench.principal(Role.VIEWER)
    stranger = await bench.principal(Role.OWNER, f"{bench.tenant}-other")
    await bench.call(by=member)
    assert [len(await bench.effects(it)) for it in (member, bench.owner, viewer, stranger)] == [1, 1, 0, 0]
