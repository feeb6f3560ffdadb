"""Finds and kills the processes of a platform that a benchmark or a test has started."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support.faults.schedule import POSTGRES
from tests.support.instances import actor_pids


class Victims:
    def __init__(self, data: Path, supervisor: int) -> None:
        self._data = data
        self._supervisor = psutil.Process(supervisor)
        self._killed: set[int] = set()

    async def find(self, victim: str) -> int:
        """Once it is back, if it was killed before."""
        while True:
            with suppress(httpx.HTTPError, psutil.Error):
                if victim == POSTGRES:
                    pids = {it.pid for it in self._supervisor.children() if it.name() == POSTGRES}
                else:
                    actors = await asyncio.to_thread(actor_pids, self._data)
                    pids = {pid for name, pid in actors.items() if victim in name}
                if pids - self._killed:
                    return max(pids - self._killed)
            await asyncio.sleep(0.3)

    def kill(self, pid: int | None) -> None:
        assert pid and pid in {it.pid for it in self._supervisor.children(recursive=True)}
        os.kill(pid, signal.SIGKILL)
        self._killed.add(pid)
