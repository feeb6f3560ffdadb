"""Run workers in this process, on real stores, so that a test can stop one at any commit."""

import asyncio
import time
import uuid
from contextlib import asynccontextmanager

from actors.run_worker import work
from benchmarks.stores import local_peers
from jurat.application.deciding import Deciding
from jurat.application.running import RunRequest
from jurat.application.working import Paths, Workshop
from jurat.infra.paging import Window
from jurat.infra.tasks import stop
from jurat.runtime import requests
from jurat.tenancy import enrol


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
    def __init__(self, settings, peers):
        self.settings, self.peers = settings, peers
        self.front = front = Paths(settings, peers)
        self.gate, self.running = front.gate, front.running
        self.deciding = Deciding(
            front.gate, front.signals, peers.authority, front.toolbox, front.screening, front.effects.points
        )
        self.workshops = {}

    async def tenant(self):
        return await self.gate.authenticate(await enrol(self.front.database, uuid.uuid4().hex, None, None))

    def hire(self, **options):
        workshop = Workshop(self.settings, self.peers, **options)

        async def open_and_work():
            await workshop.database.open()
            await work(workshop)

        self.workshops[workshop] = asyncio.create_task(open_and_work())
        return workshop

    async def stop(self, workshop):
        workshop.commits.abandon()
        await stop(self.workshops.pop(workshop))
        await workshop.worker.stop()
        await workshop.close()

    async def start(self, principal, graph, given=None, **options):
        return await self.running.start(principal, RunRequest(graph=graph, input=given, **options))

    async def pending(self, principal, run):
        async with self.gate.reading(principal) as acting:
            return (await requests.listed(acting, "approval", Window(), run, requests.Status.PENDING)).items


@asynccontextmanager
async def rigged(settings):
    async with local_peers(settings) as peers:
        rig = Rig(settings, peers)
        await rig.front.database.open()
        try:
            yield rig
        finally:
            for workshop in list(rig.workshops):
                await rig.stop(workshop)
            await rig.front.close()
