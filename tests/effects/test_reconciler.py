import asyncio
import time
from datetime import UTC, datetime

import pytest

from jurat.effects import action_log, actions, attempts
from jurat.effects.action_log import Resolution
from jurat.effects.proposals import ApprovalNeeded
from jurat.infra.errors import Conflict, Forbidden, InvalidInput
from jurat.security import Role
from jurat.tenancy import members
from jurat.tools import OutcomeUnknown, ToolFailed
from tests.support.counting_server import Reply

pytestmark = pytest.mark.anyio

REPLAYABLE = {"retry_safety": "SAFE_WITH_REMOTE_IDEMPOTENCY"}
EXECUTED, NOT_EXECUTED, MANUAL = "CONFIRMED_EXECUTED", "CONFIRMED_NOT_EXECUTED", "MANUAL_RECONCILIATION"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("jurat.effects.reconciler.FIRST_PAUSE_S", 0.01)


def posts(server):
    return [request for request in server.requests if request.method == "POST"]


async def doubted(bench, server, *lookups, **fields):
    """The first write's reply is dropped. Lookups get these replies in turn, and then the last one."""

    def script(request):
        if request.method == "POST":
            return Reply(drop=len(posts(server)) == 1, body="sent again")
        return lookups[min(server.count - len(posts(server)), len(lookups)) - 1]

    server.script = script
    await bench.register(
        server.url, **{"reconcile_url": server.url + "/by-key/{key}"} | fields if lookups else fields
    )
    with pytest.raises(OutcomeUnknown):
        await bench.call()


async def test_a_write_that_is_found_is_confirmed_and_not_sent_again(bench, server):
    await bench.store_secret("token", "heliotrope-4711")
    found = Reply(body={"data": {"id": 7}})
    await doubted(
        bench, server, Reply(503), Reply(302), found, response="/data", headers={"X-Key": "{secret:token}"}
    )
    effect = await bench.reconcile(EXECUTED)
    assert (await bench.call(), len(posts(server))) == ({"id": 7}, 1)
    assert (server.requests[-1].path, server.requests[-1].headers["x-key"]) == (
        f"/by-key/{effect.id}",
        "heliotrope-4711",
    )


async def test_not_found_counts_only_once_the_attempt_has_settled(bench, server):
    await doubted(bench, server, Reply(404), timeout_s=0.5, settle_s=0.7)
    ended = time.monotonic()
    await bench.reconcile(NOT_EXECUTED)
    assert time.monotonic() - ended > 1 and server.count > 3
    assert (await bench.call(), len({request.key for request in posts(server)})) == ("sent again", 1)


async def test_a_write_that_shows_late_is_not_sent_again(bench, server):
    await doubted(bench, server, Reply(404), Reply(404), Reply(body="there"))
    await bench.reconcile(EXECUTED)
    assert (await bench.call(), len(posts(server))) == ("there", 1)


@pytest.mark.parametrize(
    ("test", "last", "state"),
    [
        ({}, {"results": [{"id": "T-7"}]}, EXECUTED),
        ({}, {"results": []}, NOT_EXECUTED),
        (
            {"reconcile_executed": ["paid"], "reconcile_not_executed": ["void"]},
            {"results": "void"},
            NOT_EXECUTED,
        ),
    ],
)
async def test_a_tools_own_test_reads_a_reply_of_200(bench, server, test, last, state):
    telling_nothing = [Reply(404), Reply(body={"error": "busy"}), Reply(body="<html>")]
    telling_nothing += [Reply(body={"results": "pending"})] * bool(test)
    reading = {
        "reconcile_pointer": "/results",
        "reconcile_id": "/results/0/id",
        "timeout_s": 0.5,
        "settle_s": 0,
    }
    await doubted(bench, server, *telling_nothing, Reply(body=last), **reading, **test)
    await asyncio.sleep(0.5)
    effect = await bench.reconcile(state)
    assert (effect.remote_id, server.count) == (
        "T-7" if state == EXECUTED else None,
        len(telling_nothing) + 2,
    )


async def test_a_key_is_replayed_where_the_remote_drops_repeats(bench, server):
    replies = [Reply(drop=True), Reply(409), Reply(500), Reply(body="done")]
    server.script = lambda request: replies[request.number - 1]
    await bench.register(server.url, **REPLAYABLE)
    with pytest.raises(OutcomeUnknown):
        await bench.call()
    assert (await bench.reconcile(EXECUTED)).attempts == 4
    assert (await bench.call(), len({request.key for request in server.requests})) == ("done", 1)


@pytest.mark.parametrize(
    "cause", ["no way", "manual only", "forgotten key", "policy", "cancelled", "demoted"]
)
async def test_what_cannot_be_settled_safely_goes_to_a_person(bench, server, cause):
    fields = {
        "no way": {},
        "manual only": {"retry_safety": "MANUAL_ONLY", "reconcile_url": server.url + "/{key}"},
    }
    fields["forgotten key"] = REPLAYABLE | {"key_lifetime_s": 30.001}
    server.script = lambda _: Reply(drop=True)
    await bench.register(server.url, **fields.get(cause, REPLAYABLE))
    with pytest.raises(OutcomeUnknown):
        await bench.call(by=await bench.principal(Role.MEMBER))
    if cause == "policy":
        await bench.set_policy('forbid (principal, action == Action::"recover", resource == Tool::"remote");')
    async with bench.access.administering(bench.owner) as auth:
        if cause == "cancelled":
            await actions.withdraw(auth.tx, bench.run, None)
        if cause == "demoted":
            await members.change(auth, f"member@{bench.tenant}", Role.VIEWER)
    assert (await bench.reconcile(MANUAL)).finding and server.count == 1


async def test_a_person_records_the_outcome_with_a_reason(bench, server):
    async def resolve(by, **said):
        async with bench.access.writing(by) as auth:
            return await action_log.resolve(auth, effect.id, Resolution(**said))

    server.script = lambda _: Reply(drop=True)
    await bench.register(server.url, timeout_s=0.5, settle_s=0.5)
    member = await bench.principal(Role.MEMBER)
    for number, said in enumerate(
        [{"executed": False}, {"executed": True, "result": 7, "remote_id": "T-7"}], 1
    ):
        with pytest.raises(OutcomeUnknown):
            await bench.call(by=member)
        effect = await bench.reconcile(MANUAL)
        with pytest.raises(Forbidden):
            await resolve(member, reason="Trust me", **said)
        with pytest.raises(InvalidInput, match="reason"):
            await resolve(bench.owner, reason=" ", **said)
        # Too early for the first attempt. For the second, it could be the word on the first, sent again.
        with pytest.raises(Conflict, match=["still take effect", "sent again"][number - 1]):
            await resolve(bench.owner, reason="I looked", executed=False)
        await asyncio.sleep(1 - said["executed"])
        for _ in range(2):
            resolved = await resolve(bench.owner, reason="I looked", attempts=number, **said)
        assert (resolved.resolution.author, resolved.resolution.reason, server.count) == (
            bench.owner.user,
            "I looked",
            number,
        )
    assert (await bench.call(by=member), resolved.remote_id) == (7, "T-7")
    with pytest.raises(Conflict):
        await resolve(bench.owner, reason="On second thoughts", executed=False)


async def test_a_person_can_rule_out_a_write_for_good(bench, server):
    await doubted(bench, server, timeout_s=0.5, settle_s=0)
    await asyncio.sleep(0.5)
    async with bench.access.writing(bench.owner) as auth:
        said = Resolution(executed=False, reason="Too late now", resend=False)
        await action_log.resolve(auth, actions.key_of(bench.run, "step"), said)
    with pytest.raises(ToolFailed, match="Too late now"):
        await bench.call()
    assert server.count == 1


@pytest.mark.parametrize(("lookup", "state", "sent"), [(200, EXECUTED, 0), (404, NOT_EXECUTED, 1)])
async def test_after_a_restore_a_write_is_unknown_before_it_is_ever_sent(bench, server, lookup, state, sent):
    server.script = lambda request: Reply(lookup if request.method == "GET" else 200)
    await bench.register(server.url, reconcile_url=server.url + "/{key}", timeout_s=0.5, settle_s=0)
    async with bench.database.tenant(bench.owner.tenant_id) as tx:
        await attempts.note_restore(tx, {bench.run: datetime.now(UTC)})
    with pytest.raises(OutcomeUnknown):
        await bench.call()
    assert server.count == 0
    await bench.reconcile(state)
    assert (await bench.call(), len(posts(server))) == ({"ok": True}, sent)


async def test_after_a_restore_a_write_that_awaited_approval_is_looked_for_unasked(bench, server):
    await bench.register(
        server.url, reconcile_url=server.url + "/{key}", effect_class="IRREVERSIBLE_OR_HIGH_RISK"
    )
    with pytest.raises(ApprovalNeeded):
        await bench.call()
    async with bench.database.tenant(bench.owner.tenant_id) as tx:
        await attempts.note_restore(tx, {bench.run: datetime.now(UTC)})
        assert [it.in_doubt for it in await actions.withdraw(tx, bench.run, None)] == [True]
    await bench.reconcile(EXECUTED)
    assert posts(server) == []
