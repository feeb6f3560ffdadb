"""Run workers in this process, on real stores, so that a test can stop one at any commit."""

import asyncio
import time
import uuid
from contextlib import asynccontextmanager

from actors.run_worker import work
from jurat.application.running import Running, RunRequest
from jurat.application.working import Workshop
from jurat.infra.connections import blobs_of
from jurat.infra.paging import Window
from jurat.runtime import requests
from jurat.tenancy import Gate, enrol


def chain(length):
    nodes = [{"id": "n0", "kind": "input"}]
    nodes += [
        {"id": f"n{n}", "kind": "render", "template": f"{{{{ n{n - 1} + 1 }}}}"} for n in range(1, length)
    ]
    return {"nodes": nodes, "edges": [{"from": f"n{n - 1}", "to": f"n{n}"} for n in range(1, length)]}


async def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := await condition() if asyncio.iscoroutinefunction(condition) else condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.01)
    return found


class Rig:
    def __init__(self, settings):
        self.settings = settings
        self.front = Workshop(settings, retriever=None)
        self.gate = Gate(self.front.database)
        self.running = Running(
            self.front.database, self.gate, self.front.signals, blobs_of(settings), self.front.toolbox
        )
        self.workshops = {}

    async def tenant(self):
        return await self.gate.authenticate(await enrol(self.front.database, uuid.uuid4().hex, None, None))

    def hire(self, **options):
        workshop = Workshop(self.settings, retriever=None, **options)
        self.workshops[workshop] = asyncio.create_task(work(workshop))
        return workshop

    async def stop(self, workshop):
        self.workshops.pop(workshop).cancel()
        workshop.commits.abandon()
        await workshop.worker.stop()
        await workshop.close()

    async def start(self, principal, graph, given=None, **options):
        return await self.running.start(principal, RunRequest(graph=graph, input=given, **options))

    async def pending(self, principal, run):
        async with self.gate.reading(principal) as acting:
            return (await requests.listed(acting, "approval", Window(), run, requests.Status.PENDING)).items


@asynccontextmanager
async def rigged(settings):
    rig = Rig(settings)
    await rig.front.database.open()
    try:
        yield rig
    finally:
        for workshop in list(rig.workshops):
            await rig.stop(workshop)
        await rig.front.close()
