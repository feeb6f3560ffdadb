import asyncio
import uuid

import pytest

from jurat.infra import job_runner, jobs
from jurat.infra.connections import database_of
from jurat.infra.job_runner import JobKind, JobRunner
from jurat.infra.tasks import stop
from jurat.tenancy import AccessControl, enrol

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("shares_process", [True, False])
async def test_a_commit_wakes_the_runner_of_its_job(stores, monkeypatch, shares_process):
    monkeypatch.setattr(job_runner, "POLL_S", 3600)
    here = database_of(stores if not shares_process else stores.model_copy(update={"redis_url": None}))
    there = here if shares_process else database_of(stores)
    await here.open()
    await there.open()
    kind, done = uuid.uuid4().hex, asyncio.Queue()
    owner = await AccessControl(here).authenticate(await enrol(here, kind, None, None))
    runner = asyncio.create_task(JobRunner(there, [JobKind(kind, done.put)]).run())
    try:
        async with asyncio.timeout(30):
            # The runner's first step, and each job's end, can find one job without a hint.
            for _ in range(5):
                while done.empty():
                    async with here.tenant(owner.tenant_id) as tx:
                        jobs.enqueue(tx, kind)
                    await asyncio.sleep(0.05)
                done.get_nowait()
    finally:
        await stop(runner)
        await here.close()
        await there.close()
