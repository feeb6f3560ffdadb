import asyncio
import threading

import psycopg
import pytest

from jurat.effects import action_log, versions
from jurat.effects.definitions import HttpDefinition
from jurat.infra.errors import Unavailable
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import PageRequest
from jurat.models.chat import providers
from jurat.models.chat.specs import ProviderSpec
from jurat.runtime import leases, requests
from tests.runtime.rig import chain, eventually, rigged
from tests.support.counting_server import CountingServer, Reply
from tests.support.scripted_models import Say, ScriptedModel

SLOW = {"nodes": [{"id": "slow", "kind": "tool", "tool": "slow"}]}


async def tenant_with_tool(rig, server, effect_class="READ_ONLY"):
    principal = await rig.tenant()
    tool = HttpDefinition(
        name="slow",
        kind="http",
        method="POST",
        url=server.url,
        effect_class=effect_class,
        retry_safety="SAFE_IF_NOT_SENT",
    )
    async with rig.access.writing(principal) as auth:
        await versions.register(auth, tool, frozenset())
    return principal


def test_a_tool_that_outlasts_the_lease_is_called_once(stores, monkeypatch):
    monkeypatch.setattr("jurat.infra.signals.POLL_S", 0.1)

    async def scenario():
        async with rigged(stores.model_copy(update={"run_lease_s": 2})) as rig:
            principal = await tenant_with_tool(rig, server)
            rig.hire(), rig.hire()
            return await rig.run_service.view(principal, await rig.start(principal, SLOW), wait=60)

    with CountingServer(lambda _: Reply(delay_s=3)) as server:
        view = asyncio.run(scenario())
    assert (view.status, view.steps[0].attempts, server.count) == ("COMPLETED", 1, 1)


def test_of_two_workers_one_goes_on_and_the_others_writes_are_refused(stores, database_url, monkeypatch):
    async def scenario():
        async with rigged(stores) as rig:
            principal, frozen, thaw, refused = await rig.tenant(), asyncio.Event(), asyncio.Event(), []
            first = rig.hire()
            write = first.commits._write

            async def freezing(rows, releases):
                if "n3" in rows:
                    rig.workers[first].cancel()
                    frozen.set()
                    await thaw.wait()
                refused.append(not (held := await write(rows, releases)))
                return held

            first.commits._write = freezing
            run = await rig.start(principal, chain(8), 0)
            await frozen.wait()

            sweep, failures = leases.sweep, [Unavailable("The database fell over.")] * 2

            async def failing_once(system):
                if failures:
                    raise failures.pop()
                return await sweep(system)

            monkeypatch.setattr(leases, "sweep", failing_once)
            with psycopg.connect(database_url, autocommit=True) as owner:
                owner.execute("UPDATE run_workers SET leased_until = now()")
            rig.hire(), rig.hire()
            view = await rig.run_service.view(principal, run, wait=60)
            thaw.set()
            await eventually(lambda: refused[-1])
            assert not failures and await rig.run_service.view(principal, run) == view
            return view

    view = asyncio.run(scenario())
    assert (view.status, view.output) == ("COMPLETED", 7)
    assert [step.attempts for step in view.steps] == [1, 1, 2, 1, 1, 1, 1, 1]


def test_concurrent_runs_share_commits_and_a_fenced_one_takes_no_other_down(stores, database_url):
    async def scenario():
        async with rigged(stores) as rig:
            principal, sizes = await rig.tenant(), []
            runs = [await rig.start(principal, chain(10), number) for number in range(20)]
            worker_services = rig.hire()
            write = worker_services.commits._write

            async def fencing_one(rows, releases):
                if len(sizes) == 3:
                    with psycopg.connect(database_url, autocommit=True) as owner:
                        owner.execute("UPDATE runs SET fence = fence + 1 WHERE id = %s", [runs[0]])
                sizes.append(len(held := await write(rows, releases)))
                return held

            worker_services.commits._write = fencing_one
            return [await rig.run_service.view(principal, run, wait=60) for run in runs], sizes

    views, sizes = asyncio.run(scenario())
    assert [view.output for view in views] == list(range(9, 29))
    assert [sum(step.attempts for step in view.steps) for view in views] == [11] + [10] * 19
    assert max(sizes) == 20 and len(sizes) < 40


def test_one_tenants_burst_leaves_room_for_another(stores):
    async def scenario():
        async with rigged(stores) as rig:
            greedy, modest = await tenant_with_tool(rig, server), await rig.tenant()
            burst = [await rig.start(greedy, SLOW) for _ in range(30)]
            rig.hire(capacity=8)
            await eventually(lambda: server.count == 4)
            view = await rig.run_service.view(modest, await rig.start(modest, chain(3), 0), wait=30)
            assert (view.status, server.count) == ("COMPLETED", 4)
            release.set()
            assert {(await rig.run_service.view(greedy, run, wait=60)).status for run in burst} == {
                "COMPLETED"
            }

    release = threading.Event()
    with CountingServer(lambda _: Reply(after=release)) as server:
        asyncio.run(scenario())


@pytest.mark.parametrize(
    ("effect_class", "status", "sent"),
    [("READ_ONLY", "COMPLETED", 2), ("NON_IDEMPOTENT_WRITE", "WAITING_RECONCILIATION", 1)],
)
def test_a_call_that_a_stop_cut_short_is_repeated_only_if_that_is_safe(stores, effect_class, status, sent):
    async def scenario():
        async with rigged(stores) as rig:
            principal, first = await tenant_with_tool(rig, server, effect_class), rig.hire()
            run = await rig.start(principal, SLOW)
            await eventually(lambda: server.count)
            await rig.stop(first)
            release.set()
            rig.hire()
            return await rig.run_service.view(principal, run, wait=60)

    release = threading.Event()
    with CountingServer(lambda _: Reply(after=release)) as server:
        assert (asyncio.run(scenario()).status, server.count) == (status, sent)


def test_a_worker_that_has_lost_its_run_prepares_no_write(stores, database_url):
    async def scenario():
        async with rigged(stores) as rig:
            principal, worker_services = (
                await tenant_with_tool(rig, server, "NON_IDEMPOTENT_WRITE"),
                rig.hire(),
            )
            call, ended = worker_services.toolbox.call, asyncio.Event()

            async def after_the_runs_end(*arguments):
                rig.workers[worker_services].cancel()
                with psycopg.connect(database_url) as owner:
                    ending = "UPDATE runs SET fence = fence + 1, worker = NULL, status = 'CANCELLED'"
                    owner.execute(f"{ending} WHERE tenant_id = %s", [principal.tenant_id])
                try:
                    return await call(*arguments)
                finally:
                    ended.set()

            worker_services.toolbox.call = after_the_runs_end
            await rig.start(principal, SLOW)
            await ended.wait()

    with CountingServer() as server:
        asyncio.run(scenario())
    assert server.count == 0


def test_a_superseded_plans_late_result_is_rejected_and_its_usage_still_counts(stores, database_url):
    asked, go_on = threading.Event(), threading.Event()
    nodes = [*SLOW["nodes"], {"id": "say", "kind": "agent", "prompt": "{{ slow }}"}]

    def script(_):
        if asked.is_set():
            return Say("Under the new plan")
        asked.set()
        go_on.wait(60)
        return Say("Under the old plan")

    async def scenario():
        async with rigged(stores) as rig:
            principal = await tenant_with_tool(rig, old)
            changed = HttpDefinition(
                name="slow",
                method="POST",
                url=new.url,
                effect_class="READ_ONLY",
                retry_safety="SAFE_IF_NOT_SENT",
            )
            async with rig.access.writing(principal) as auth:
                await providers.add(auth, Keyring(stores.key_file), ProviderSpec(**model.spec()), None)
            first = rig.hire()
            run = await rig.start(principal, {"nodes": nodes, "edges": [{"from": "slow", "to": "say"}]})
            await eventually(asked.is_set)
            rig.workers[first].cancel()
            async with rig.access.writing(principal) as auth:
                await versions.register(auth, changed, frozenset())
            with psycopg.connect(database_url, autocommit=True) as owner:
                owner.execute("UPDATE run_workers SET leased_until = now()")
                rig.hire()
                await rig.run_service.view(principal, run, wait=60)
                go_on.set()
                open_attempts = "SELECT FROM model_attempts WHERE run_id = %s AND outcome = 'STARTED'"
                await eventually(lambda: not owner.execute(open_attempts, [run]).rowcount)
            async with rig.access.reading(principal) as auth:
                effects = await action_log.listed(auth, run, PageRequest(), None)
            return await rig.run_service.view(principal, run), effects.items

    with CountingServer() as old, CountingServer() as new, ScriptedModel(script) as model:
        view, effects = asyncio.run(scenario())
    assert (view.plan_version, view.output, view.tokens) == (2, "Under the new plan", 20)
    assert (old.count, new.count, len(effects)) == (1, 1, 2)


def test_an_approval_whose_commit_is_cut_off_is_asked_for_again(stores, database_url):
    stall = """
        CREATE FUNCTION pg_temp.stall() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
        CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON requests INITIALLY DEFERRED
            FOR EACH ROW EXECUTE FUNCTION pg_temp.stall();
        SELECT pg_advisory_lock(1)
    """
    cut = "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"

    async def scenario():
        async with rigged(stores) as rig:
            principal = await tenant_with_tool(rig, server, "IRREVERSIBLE_OR_HIGH_RISK")
            rig.hire()
            with psycopg.connect(database_url, autocommit=True) as owner:
                owner.execute(stall)
                run = await rig.start(principal, SLOW)
                await eventually(lambda: owner.execute(cut).rowcount)
                owner.execute("SELECT pg_advisory_unlock(1)")
                owner.execute("DROP TRIGGER stall ON requests")
            assert (await rig.run_service.view(principal, run, wait=60)).status == "WAITING_APPROVAL"
            (request,) = await rig.pending(principal, run)
            await rig.approval_service.answer(
                principal, "approval", request.id, requests.RequestStatus.GRANTED
            )
            return await rig.run_service.view(principal, run, wait=60)

    with CountingServer(lambda _: Reply()) as server:
        assert (asyncio.run(scenario()).status, server.count) == ("COMPLETED", 1)
