"""Runs a schedule against DBOS. It is one process, which stands for each of Jurat's that would be killed."""

import asyncio
import os
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import psutil
import psycopg

from cluster.local import ports
from cluster.local.data_folder import holding
from cluster.local.processes import ProcessTable
from cluster.local.servers.postgres import Postgres
from cluster.local.servers.programs import provide
from jurat.infra.settings import Settings
from tests.support.faults.remote import ALLOWED, SETTLE_S, TIMEOUT_S, Kind, Remote, Write
from tests.support.faults.schedule import NO_KILLS, POSTGRES, Round
from tests.support.faults.trial import PATIENCE_S


class _Peer:
    def __init__(self, url: str, remote: Remote) -> None:
        self._url = url
        self._remote = remote
        self._unacknowledged: dict[int, Write] = {}
        self._process: Process | None = None
        self._listening: asyncio.Task[None] | None = None

    async def start(self) -> None:
        command = [sys.executable, "-m", "benchmarks.faults.dbos_worker", self._remote.url]
        env = os.environ | {"PEER_DATABASE_URL": self._url}
        self._process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env
        )
        assert self._process.stdout
        if await self._process.stdout.readline() != b"ready\n":
            raise SystemExit("DBOS did not start. Is the `benchmarks` extra installed?")
        self._listening = asyncio.create_task(self._listen(self._process.stdout))
        # As Jurat's client does, this one asks again under the same id until it hears that a write is taken.
        self.give(list(self._unacknowledged.values()))

    async def _listen(self, lines: asyncio.StreamReader) -> None:
        async for line in lines:
            self._unacknowledged.pop(int(line), None)

    def give(self, writes: Sequence[Write]) -> None:
        assert self._process and self._process.stdin
        self._unacknowledged |= {write.number: write for write in writes}
        self._process.stdin.write("".join(f"{it.kind} {it.number}\n" for it in writes).encode())

    async def kill(self) -> None:
        assert self._process
        if self._process.returncode is None:
            self._process.kill()
        await self._process.wait()

    def statuses(self) -> dict[int, str]:
        with psycopg.connect(self._url) as connection:
            return dict(connection.execute("SELECT workflow_uuid::int, status FROM dbos.workflow_status"))


async def try_dbos(data: Path, rounds: Sequence[Round], seed: int) -> dict[str, Any]:
    with holding(data):
        ledger = ProcessTable(data / "run" / "processes.json")
        postgres = Postgres(data, ports.free_block(1)[0], ledger)
        programs = provide(postgres.package, Settings().cache)
        postgres.start(programs)
        writes = [write for round_ in rounds for write in round_.writes if write.kind in ALLOWED]
        async with Remote(seed).serving() as remote:
            peer = _Peer(postgres.url, remote)
            await peer.start()
            try:
                for round_ in rounds:
                    peer.give([write for write in round_.writes if write.kind in ALLOWED])
                    await asyncio.sleep(round_.after_s)
                    if round_.victim == POSTGRES:
                        next(it for it in psutil.Process().children() if it.name() == POSTGRES).kill()
                        await asyncio.to_thread(postgres.start, programs)
                    elif round_.victim not in NO_KILLS:
                        await peer.kill()
                        await peer.start()
                # A last start, at which it recovers whatever an outage of the database left pending.
                await asyncio.sleep(TIMEOUT_S + SETTLE_S)
                await peer.kill()
                await peer.start()
                give_up_at = time.monotonic() + PATIENCE_S
                while time.monotonic() < give_up_at and (  # noqa: ASYNC110
                    len(statuses := peer.statuses()) < len(writes)
                    or {"PENDING", "ENQUEUED"} & {*statuses.values()}
                ):
                    await asyncio.sleep(1)
                await asyncio.sleep(TIMEOUT_S + SETTLE_S)
            finally:
                await peer.kill()
                ledger.stop_all()
    lost = [
        it
        for it in writes
        if it.kind is not Kind.UNTRACEABLE
        and not (statuses.get(it.number) == "SUCCESS" and remote.executed[it.number])
    ]
    return {
        "writes": len(writes),
        "kills": sum(it.victim not in NO_KILLS for it in rounds),
        "duplicated": remote.duplicated,
        "lost": len(lost),
        "failed_but_executed": sum(
            statuses.get(it.number) == "ERROR" and remote.executed[it.number] > 0 for it in writes
        ),
    }
