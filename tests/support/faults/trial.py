"""Runs a schedule against a running platform, with real faults, and counts the outcome."""

import asyncio
import os
import signal
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import aiohttp
import psutil

from cluster.local.instances import running_in
from jurat.infra.commit_points import Point
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.tasks import stop
from tests.support.faults import disk
from tests.support.faults.api import Api
from tests.support.faults.documents import COLLECTION, Documents, Probe
from tests.support.faults.hangups import hang_up
from tests.support.faults.load import Load
from tests.support.faults.recovery import database_probes, still_failing
from tests.support.faults.remote import ALLOWED, Kind, Remote, Write
from tests.support.faults.schedule import DAMAGE, FULL_DISK, HANG_UPS, NO_KILLS, Round
from tests.support.faults.victims import Victims
from tests.support.instances import owner_url

PATIENCE_S = 240
_BACKLOG = 40
"""The next round waits while more writes than this are under way, so that kills meet a working system."""


class _Trial:
    def __init__(
        self,
        data: Path,
        supervisor: int,
        points: Path,
        load: Load,
        documents: Documents,
        hang_ups: Callable[..., Awaitable[int]],
    ) -> None:
        self._data = data
        self._victims = Victims(data, supervisor)
        self._points = points
        self._load = load
        self._documents = documents
        self._hang_ups = hang_ups
        self._reading: asyncio.Task[None] | None = None
        self.writes: list[Write] = []
        self.under_way: set[asyncio.Task[None]] = set()
        self.errors: list[BaseException] = []
        self.faults: Counter[str] = Counter()
        self.hung_up = 0

    def _begin(self, work: Coroutine[Any, Any, None], name: str) -> asyncio.Task[None]:
        self.under_way.add(task := asyncio.create_task(work, name=name))
        task.add_done_callback(self._ended)
        return task

    def _start(self, write: Write) -> None:
        self.writes.append(write)
        self._begin(self._load.make(write), str(write))

    async def _use_documents(self) -> None:
        if self.faults.total() % 4 == 0:
            await self._documents.change()
        await self._documents.read()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.under_way.discard(task)
        self.errors += filter(None, [] if task.cancelled() else [task.exception()])

    async def play(self, round_: Round) -> None:
        if self.errors:
            raise self.errors[0]
        while len(self.under_way) > _BACKLOG:
            if not (await asyncio.wait(self.under_way, timeout=PATIENCE_S, return_when="FIRST_COMPLETED"))[0]:
                break
        if self._reading is None or self._reading.done():
            self._reading = self._begin(self._use_documents(), "the documents' user")
        await (self._disturb if round_.victim in NO_KILLS else self._kill)(round_)

    async def _disturb(self, round_: Round) -> None:
        for write in round_.writes:
            self._start(write)
        await asyncio.sleep(round_.after_s)
        fault = str(round_.victim)
        if fault == HANG_UPS:
            self.hung_up += await self._hang_ups(seconds=3 * round_.after_s, seed=self.faults.total())
        elif fault == DAMAGE:
            fault = f"damaged {self._documents.damage()}"
        elif fault == FULL_DISK:
            await self._keep_disk_full(seconds=30 * round_.after_s + 2)
        self.faults[fault] += 1

    async def _keep_disk_full(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        filler = await asyncio.to_thread(disk.fill_up, self._data.parent)
        try:
            while time.monotonic() < end:
                if len(self.under_way) < _BACKLOG:
                    self._start(Write(1_000_000 + len(self.writes), Kind.LOOKED_UP))
                await asyncio.sleep(0.5)
                await asyncio.to_thread(disk.fill_up, self._data.parent)
        finally:
            filler.unlink()

    async def _kill(self, round_: Round) -> None:
        victim = await self._victims.find(round_.victim) if round_.victim else None
        if round_.point:
            (self._points / round_.point).touch()
        for write in round_.writes:
            self._start(write)
        await asyncio.sleep(0 if round_.point else round_.after_s)
        held = await self._held_at(round_.point) if round_.point else None
        self._victims.kill(victim or held)
        if held and victim:
            os.kill(held, signal.SIGCONT)
        self.faults[f"at {round_.point}" if round_.point else str(round_.victim).strip("#")] += 1

    async def _held_at(self, point: Point) -> int:
        began = time.monotonic()
        for tick in range(1, 100 * PATIENCE_S):
            for mark in self._points.glob(f"{point}.*"):
                mark.unlink()
                pid = int(mark.suffix[1:])
                while psutil.Process(pid).status() != psutil.STATUS_STOPPED:  # noqa: ASYNC110
                    await asyncio.sleep(0.005)
                return pid
            # Only a write that goes wrong reaches some points, and this round's may all have gone well.
            if tick % 100 == 0 and len(self.under_way) < _BACKLOG:
                self._start(Write(1_000_000 + len(self.writes), Kind.LOOKED_UP))
            await asyncio.sleep(0.01)
        raise RuntimeError(f"Nothing reached {point} in {time.monotonic() - began:.0f} s: {self.errors}")


async def _has_ended(task: asyncio.Task[None]) -> bool:
    return task.done()


async def try_jurat(
    data: Path, points: Path, rounds: Sequence[Round], seed: int, stuck_after_s: float = 60
) -> dict[str, Any]:
    instance = running_in(data)
    assert instance
    database = Database(instance.database_url, Keyring(Path(instance.key_file)))
    await database.open()
    session = aiohttp.ClientSession(
        instance.url, timeout=aiohttp.ClientTimeout(40), connector=aiohttp.TCPConnector(limit=0)
    )
    async with session as http, Remote(seed).serving() as remote:
        writer, reader = (Api(http, database, f"chaos-{uuid4().hex[:8]}") for _ in range(2))
        load, documents = Load(writer, remote), Documents(reader, data / "blobs", seed)
        for step in (reader.open, load.prepare, documents.prepare):
            await step()
        hang_ups = partial(hang_up, instance.url, reader.owner, COLLECTION)
        trial = _Trial(data, instance.pid, points, load, documents, hang_ups)
        for round_ in rounds:
            await trial.play(round_)
        calm_since, resending = time.monotonic(), asyncio.create_task(documents.keep_resending())
        of_writes: dict[str, Probe] = {it.get_name(): partial(_has_ended, it) for it in trial.under_way}
        of_database = database_probes(owner_url(data), [writer.tenant, reader.tenant])
        stuck = await still_failing(stuck_after_s, lambda: of_writes, documents.probes, lambda: of_database)
        recovery_s = time.monotonic() - calm_since
        if trial.under_way:
            await asyncio.wait(trial.under_way, timeout=PATIENCE_S)
        unread = await still_failing(stuck_after_s, documents.lease_probes) if stuck else []
        await stop(resending, *trial.under_way)
        if trial.errors:
            raise trial.errors[0]
        statuses = {write: await load.states_of(write) for write in trial.writes}
        errors = {
            write: await load.error_of(write) for write in trial.writes if statuses[write][0] == "FAILED"
        }
    await database.close()
    allowed = [write for write in trial.writes if write.kind in ALLOWED]
    waiting = [
        it for it in allowed if it.kind is Kind.UNTRACEABLE and statuses[it][1] == "MANUAL_RECONCILIATION"
    ]
    confirmed = [
        it
        for it in allowed
        if statuses[it] == ("COMPLETED", "CONFIRMED_EXECUTED") and remote.executed[it.number]
    ]
    lost = set(allowed) - {*confirmed, *waiting}
    for write in lost:
        print(f"Lost: {write}, run {load.runs.get(write)}, {statuses[write]} {errors.get(write, '')}")
    if stuck:
        print(f"Stuck: {', '.join(stuck)}")
    return {
        "writes": len(allowed),
        "barred_writes": len(trial.writes) - len(allowed),
        "faults": trial.faults.total(),
        "duplicated": remote.duplicated,
        "lost": len(lost) + len(unread),
        "unauthorized": remote.unauthorized,
        "stuck": len(stuck),
        "served_damaged": documents.served_damaged,
        "recovery_s": round(recovery_s, 1),
        "documents": documents.count,
        "hung_up_requests": trial.hung_up,
        "left_to_a_person": len(waiting),
        "requests": remote.requests.total() - remote.requests[-1],
        "lookups": remote.requests[-1],
        "by_fault": dict(sorted(trial.faults.items())),
    }
