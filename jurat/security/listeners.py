"""The ports on which a tree of processes listens.

Ray's ports are random and change as workers come and go, so no list of them stays true.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path

import psutil

_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
_LISTENING = "0A"


class Listeners:
    def __init__(self, root_pid: int) -> None:
        self._root_pid = root_pid
        # A socket keeps its owner, so each is looked for once.
        self._own = lru_cache(maxsize=1024)(lambda sockets: self._any(partial(_has_open, sockets=sockets)))

    async def hold(self, port: int) -> bool:
        """Tells whether one of the processes listens on the port."""
        if not _TABLES[0].exists():
            return await asyncio.to_thread(self._any, lambda process: _listens_on(process, port))
        # psutil would read the system's whole table again for each process.
        sockets = await asyncio.to_thread(_sockets_on, port)
        # Not in a thread, which would wait for a busy event loop after each of thousands of system calls.
        return bool(sockets) and self._own(sockets)

    def _any(self, holds: Callable[[psutil.Process], bool]) -> bool:
        try:
            root = psutil.Process(self._root_pid)
            family = [root, *root.children(recursive=True)]
        except psutil.Error:
            return True  # With the root process gone, any listener may be one of its orphans.
        for process in family:
            with suppress(psutil.Error, OSError):
                if holds(process):
                    return True
        return False


def _listens_on(process: psutil.Process, port: int) -> bool:
    listening = (it.laddr for it in process.net_connections("tcp") if it.status == psutil.CONN_LISTEN)
    return any(address and address.port == port for address in listening)


def _has_open(process: psutil.Process, sockets: frozenset[str]) -> bool:
    # This runs on the event loop for thousands of descriptors, and pathlib takes several times as long.
    folder = os.open(f"/proc/{process.pid}/fd", os.O_RDONLY)
    try:
        for descriptor in os.listdir(folder):  # noqa: PTH208
            with suppress(FileNotFoundError):
                if os.readlink(descriptor, dir_fd=folder) in sockets:
                    return True
        return False
    finally:
        os.close(folder)


def _sockets_on(port: int) -> frozenset[str]:
    sockets = set()
    for table in filter(Path.exists, _TABLES):
        with table.open(encoding="ascii") as lines:
            next(lines)
            # The kernel lists every listening socket before any other.
            for fields in takewhile(lambda row: row[3] == _LISTENING, map(str.split, lines)):
                if fields[1].endswith(f":{port:04X}"):
                    sockets.add(f"socket:[{fields[9]}]")
    return frozenset(sockets)
