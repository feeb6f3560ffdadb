"""Runs a schedule against a running platform, killing its real processes, and counts the outcome."""

import asyncio
import os
import signal
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import aiohttp
import psutil

from benchmarks.faults.load import Load
from benchmarks.faults.remote import ALLOWED, Kind, Remote, Write
from benchmarks.faults.schedule import Round
from benchmarks.faults.victims import Victims
from cluster.instances import running_in
from jurat.infra.commit_points import Point
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring

PATIENCE_S = 240
_BACKLOG = 40
"""The next round waits while more writes than this are under way, so that kills meet a working system."""


class _Trial:
    def __init__(self, data: Path, supervisor: int, points: Path, load: Load) -> None:
        self._victims = Victims(data, supervisor)
        self._points = points
        self._load = load
        self.writes: list[Write] = []
        self.under_way: set[asyncio.Task[None]] = set()
        self.errors: list[BaseException] = []
        self.faults: Counter[str] = Counter()

    def _start(self, write: Write) -> None:
        self.writes.append(write)
        self.under_way.add(task := asyncio.create_task(self._load.make(write)))
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.under_way.discard(task)
        self.errors += filter(None, [] if task.cancelled() else [task.exception()])

    async def play(self, round_: Round) -> None:
        if self.errors:
            raise self.errors[0]
        while len(self.under_way) > _BACKLOG:
            if not (await asyncio.wait(self.under_way, timeout=PATIENCE_S, return_when="FIRST_COMPLETED"))[0]:
                break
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


async def try_jurat(data: Path, points: Path, rounds: Sequence[Round], seed: int) -> dict[str, Any]:
    instance = running_in(data)
    assert instance
    database = Database(instance.database_url, Keyring(Path(instance.key_file)))
    await database.open()
    session = aiohttp.ClientSession(
        instance.url, timeout=aiohttp.ClientTimeout(40), connector=aiohttp.TCPConnector(limit=0)
    )
    async with session as http, Remote(seed).serving() as remote:
        load = Load(http, database, f"chaos-{uuid4().hex[:8]}", remote)
        await load.prepare()
        trial = _Trial(data, instance.pid, points, load)
        for round_ in rounds:
            await trial.play(round_)
        if trial.under_way:
            for unfinished in (await asyncio.wait(trial.under_way, timeout=PATIENCE_S))[1]:
                unfinished.cancel()
        if trial.errors:
            raise trial.errors[0]
        standings = {write: await load.standing(write) for write in trial.writes}
    await database.close()
    allowed = [write for write in trial.writes if write.kind in ALLOWED]
    waiting = [
        it for it in allowed if it.kind is Kind.UNTRACEABLE and standings[it][1] == "MANUAL_RECONCILIATION"
    ]
    confirmed = [
        it
        for it in allowed
        if standings[it] == ("COMPLETED", "CONFIRMED_EXECUTED") and remote.executed[it.number]
    ]
    lost = set(allowed) - {*confirmed, *waiting}
    for write in lost:
        print(f"Lost: {write}, run {load.runs.get(write)}, {standings[write]}")
    return {
        "writes": len(allowed),
        "barred_writes": len(trial.writes) - len(allowed),
        "faults": trial.faults.total(),
        "duplicated": remote.duplicated,
        "lost": len(lost),
        "unauthorized": remote.unauthorized,
        "left_to_a_person": len(waiting),
        "requests": remote.requests.total() - remote.requests[-1],
        "lookups": remote.requests[-1],
        "kills": dict(sorted(trial.faults.items())),
    }
