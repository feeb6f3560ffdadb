import asyncio
import uuid
from collections import Counter
from datetime import timedelta

import psycopg
import pytest

from jurat.infra import job_runner, jobs
from jurat.infra.connections import database_of
from jurat.infra.errors import InvalidInput, NotFound, Unavailable
from jurat.infra.job_runner import JobKind, JobRunner, Sweep
from jurat.infra.pagination import PageRequest
from jurat.infra.tasks import stop
from tests.runtime.rig import eventually

pytestmark = pytest.mark.anyio


class Queue:
    """Jobs of a kind that no other test has."""

    def __init__(self, database, url):
        self.database, self.url, self.kind = database, url, uuid.uuid4().hex
        self.a, self.b = (
            self.sql("INSERT INTO tenants (name) VALUES (gen_random_uuid()) RETURNING tenant_id")[0][0]
            for _ in "ab"
        )

    def sql(self, statement):
        with psycopg.connect(self.url) as owner:
            cursor = owner.execute(statement)
            return cursor.description and cursor.fetchall()

    async def add(self, tenant, *keys, **options):
        async with self.database.tenant(tenant) as tx:
            for key in keys:
                jobs.enqueue(tx, self.kind, key, **options)

    def runner(self, handler, **options):
        return JobRunner(self.database, [JobKind(self.kind, handler, **options)])

    def left(self, columns="key"):
        return self.sql(f"SELECT {columns} FROM jobs WHERE kind = '{self.kind}' ORDER BY key")

    def change(self, assignment):
        self.sql(f"UPDATE jobs SET {assignment} WHERE kind = '{self.kind}'")

    async def dead(self):
        async with self.database.statement() as system:
            return [
                it for it in (await jobs.dead(system, PageRequest(limit=1000))).items if it.kind == self.kind
            ]


@pytest.fixture
async def queue(stores, database_url):
    await (database := database_of(stores)).open()
    yield Queue(database, database_url)
    await database.close()


def recording(seen):
    async def handler(job):
        seen.append((job.tenant_id, job.key, job.payload))

    return handler


async def test_a_job_commits_with_its_transaction_and_is_unique_in_its_tenant(queue):
    with pytest.raises(InvalidInput):
        async with queue.database.tenant(queue.a) as tx:
            jobs.enqueue(tx, queue.kind, "rolled back")
            raise InvalidInput
    odd = "'; 100% {rows} \\ 合同"
    await queue.add(queue.a, odd, odd, when=timedelta(days=1), payload=1)
    await queue.add(queue.a, odd, payload={"said": odd})
    await queue.add(queue.b, odd)
    await queue.add(queue.b, "later", when=timedelta(days=1))
    await queue.runner(recording(seen := [])).drain()
    assert sorted(seen, key=lambda it: it[0] != queue.a) == [
        (queue.a, odd, {"said": odd}),
        (queue.b, odd, None),
    ]
    assert queue.left() == [("later",)]


async def test_a_tenant_sees_only_its_own_jobs(queue):
    await queue.add(queue.a, "private")
    async with queue.database.tenant(queue.b) as tx:
        assert await tx.values("SELECT key FROM jobs") == []


async def test_a_job_runs_again_if_it_is_enqueued_while_it_runs_or_asks_to(queue):
    rounds = []

    async def handler(job):
        rounds.append(job.key)
        if len(rounds) == 1:
            await queue.add(queue.a, job.key)
        return {2: timedelta(), 3: timedelta(hours=1)}.get(len(rounds))

    await queue.add(queue.a, "busy")
    await queue.runner(handler).drain()
    assert len(rounds) == 3
    assert queue.left("attempts, due_at > now() + interval '59 minutes'") == [(0, True)]


@pytest.mark.parametrize("error", [KeyError("a tenant's secret"), asyncio.CancelledError(), None])
async def test_a_job_fails_alone_then_dies_and_can_be_retried(queue, error):
    done, is_mended = [], False

    async def handler(job):
        if job.key == "bad" and not is_mended:
            raise error or await asyncio.Event().wait()
        done.append(job.key)

    await queue.add(queue.a, "bad", "good")
    await queue.add(queue.b, "other")
    runner = queue.runner(handler, at_once=1, timeout_s=0.02)
    for _ in jobs.PAUSES_S:
        await runner.drain()
        assert await queue.dead() == [] and queue.left("due_at > now()") == [(True,)]
        queue.change("due_at = now()")
    await runner.drain()
    assert sorted(done) == ["good", "other"]
    (dead,) = await queue.dead()
    assert (dead.tenant_id, dead.key, dead.attempts) == (queue.a, "bad", len(jobs.PAUSES_S) + 1)
    assert type(error or TimeoutError()).__name__ in dead.error and "secret" not in dead.error
    async with queue.database.statement() as system:
        assert (await jobs.count_dead(system))[queue.kind] == 1
        assert await jobs.retry(system, dead.id) == 1
        with pytest.raises(NotFound):
            await jobs.retry(system, dead.id)
    is_mended = True
    await runner.drain()
    assert done[-1] == "bad" and queue.left() == []


async def test_a_dead_job_is_tried_again_by_itself_and_names_an_outage(queue):
    async def failing(job):
        raise Unavailable("The blobs do not answer.")

    await queue.add(queue.a, "patient")
    queue.change(f"attempts = {len(jobs.PAUSES_S)}")
    await queue.runner(failing).drain()
    assert [it.error for it in await queue.dead()] == ["Unavailable: The blobs do not answer."]
    queue.change(f"due_at = due_at - interval '{jobs.DEAD_PAUSE_S} s'")
    await queue.runner(recording(seen := [])).drain()
    assert len(seen) == 1 and queue.left() == []


async def test_a_dead_runners_job_is_taken_over_unless_it_keeps_killing_them(queue):
    abandoned = "due_at = NULL, lease = gen_random_uuid(), leased_until = now()"
    runner = queue.runner(recording(seen := []))
    await queue.add(queue.a, "unlucky")
    queue.change(f"{abandoned}, attempts = 1")
    await runner.drain()
    await queue.add(queue.a, "lethal")
    queue.change(f"{abandoned}, attempts = {len(jobs.PAUSES_S)}")
    await runner.drain()
    assert [key for _, key, _ in seen] == ["unlucky"]
    assert "process died" in (await queue.dead())[0].error


async def test_a_tenant_whose_jobs_hang_leaves_room_for_the_others_and_a_stop_gives_them_back(queue):
    begun = Counter()

    async def handler(job):
        begun[job.tenant_id] += 1
        if job.tenant_id == queue.a:
            await asyncio.Event().wait()

    await queue.add(queue.a, *range(50))
    working = asyncio.create_task(queue.runner(handler, at_once=4).run())
    await eventually(lambda: begun[queue.a])
    await queue.add(queue.b, *range(10))
    await eventually(lambda: len(queue.left()) == 50)
    assert begun == {queue.a: 2, queue.b: 10}
    await stop(working)
    assert set(queue.left("lease, attempts")) == {(None, 0)}


async def test_two_runners_run_each_job_once_though_it_outlasts_a_lease(queue, monkeypatch):
    monkeypatch.setattr(jobs, "LEASE", timedelta(seconds=2))
    monkeypatch.setattr(job_runner, "POLL_S", 0.05)
    begun = []

    async def handler(job):
        begun.append(job.key)
        await asyncio.sleep(2.5 if job.key == "slow" else 0)

    await queue.add(queue.a, "slow", *range(100))
    both = [asyncio.create_task(queue.runner(handler).run()) for _ in range(2)]
    await eventually(lambda: not queue.left())
    await stop(*both)
    assert len(begun) == len(set(begun)) == 101


async def test_a_sweep_finds_work_that_no_job_stands_for(queue):
    sweep = Sweep(f"SELECT tenant_id FROM tenants WHERE tenant_id = '{queue.b}'")
    await queue.runner(recording(seen := []), sweep=sweep).drain()
    assert seen == [(queue.b, "", None)]


async def test_a_runner_outlives_a_broken_sweep_and_a_refused_claim(queue, monkeypatch):
    due_kinds = jobs.due_kinds

    async def refused_once(system, kinds):
        monkeypatch.setattr(jobs, "due_kinds", due_kinds)
        raise psycopg.errors.ReadOnlySqlTransaction

    monkeypatch.setattr(jobs, "due_kinds", refused_once)
    monkeypatch.setattr(job_runner, "POLL_S", 0.05)
    await queue.add(queue.a, "patient")
    working = asyncio.create_task(queue.runner(recording(seen := []), sweep=Sweep("SELECT 1 / 0")).run())
    await eventually(lambda: seen or working.done())
    await stop(working)
    assert seen == [(queue.a, "patient", None)]


async def test_the_log_of_a_refused_job_names_no_document(queue, caplog, monkeypatch):
    name = "Sale of Alder.docx"

    async def refusing(job):
        raise NotFound(f"There is no document named {name}.")

    monkeypatch.setattr(job_runner.log, "handlers", [caplog.handler])
    await queue.add(queue.a, "refused")
    await queue.runner(refusing).drain()
    assert "NotFound at test_jobs.py" in caplog.text and name not in caplog.text
