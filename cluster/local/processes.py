"""The processes of one instance, recorded on disk so that none outlives it, however it ends."""

import json
import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import psutil

from cluster.local.private_files import write_private


@dataclass(frozen=True)
class ProcessId:
    """A process's id with its start time, since ids alone are reused."""

    pid: int
    started: float

    @classmethod
    def of(cls, process: psutil.Process) -> Self:
        return cls(process.pid, process.create_time())

    def find(self) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            # The start time is derived from the clock, which may be corrected meanwhile.
            if abs(process.create_time() - self.started) < 2 and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None


def with_descendants(roots: Iterable[ProcessId]) -> set[ProcessId]:
    """Returns those of `roots` that are alive, and all that they started."""
    found = {identity for identity in roots if identity.find()}
    children: dict[int, list[psutil.Process]] = {}
    for process in psutil.process_iter(["ppid"]):
        children.setdefault(process.info["ppid"], []).append(process)
    waiting = [identity.pid for identity in found]
    while waiting:
        for child in children.pop(waiting.pop(), ()):
            with suppress(psutil.Error):
                found.add(ProcessId.of(child))
                waiting.append(child.pid)
    return found


def send(identities: Iterable[ProcessId], number: signal.Signals) -> None:
    for identity in identities:
        if process := identity.find():
            with suppress(psutil.Error):
                process.send_signal(number)


def wait_for_end(identities: Iterable[ProcessId], seconds: float) -> bool:
    deadline, left = time.monotonic() + seconds, list(identities)
    while (left := [identity for identity in left if identity.find()]) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not left


@dataclass
class _Tree:
    root: ProcessId
    stop_signal: signal.Signals
    members: set[ProcessId]
    """Remembered, because an orphan can no longer be traced to its root."""


class ProcessTable:
    """Named process trees, in the order in which they stop: the last one started goes first."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._trees: dict[str, _Tree] = {}
        self._seen: set[int] = set()
        self._is_saved = True
        # A power cut can leave the file empty, and then leaves no process either.
        with suppress(FileNotFoundError, ValueError):
            for name, (root, number, members) in json.loads(path.read_bytes()).items():
                self._trees[name] = _Tree(
                    ProcessId(*root), signal.Signals(number), {ProcessId(*it) for it in members}
                )

    def start(
        self,
        name: str,
        command: Sequence[str | Path],
        *,
        log: Path,
        env: Mapping[str, str],
        stop_signal: signal.Signals = signal.SIGTERM,
        **options: Any,
    ) -> subprocess.Popen[bytes]:
        """Starts a process in its own session, so that on Ctrl-C the supervisor stops all in order."""
        with self._lock, log.open("ab") as output:
            self.stop(name)
            options = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output, **options}
            child = subprocess.Popen(command, env=env, start_new_session=True, **options)
            root = ProcessId.of(psutil.Process(child.pid))
            self._children[name] = child
            self._trees[name] = _Tree(root, stop_signal, {root})
            self._save()
        return child

    def has_ended(self, name: str) -> bool:
        """Whether the process has ended, or failed to start."""
        return name not in self._children or self._children[name].poll() is not None

    def refresh(self) -> None:
        """Records new descendants. It looks only at new processes, so it is cheap enough to repeat."""
        with self._lock:
            pids = set(psutil.pids())
            fresh, self._seen = pids - self._seen, pids
            tree_of = {it.pid: (it, tree) for tree in self._trees.values() for it in tree.members}
            born = []
            for pid in fresh:
                with suppress(psutil.Error):
                    process = psutil.Process(pid)
                    born.append((ProcessId.of(process), process.ppid()))
            grown = False
            for identity, parent in sorted(born, key=lambda each: (each[0].started, each[0].pid)):
                # The parent's id may be a stranger's by now.
                if parent in tree_of and tree_of[parent][0].find():
                    tree, grown = tree_of[parent][1], True
                    tree.members = {it for it in tree.members if it.pid in pids} | {identity}
                    tree_of[identity.pid] = identity, tree
            if grown or not self._is_saved:
                self._save()

    def stop(self, name: str, timeout_s: float = 15) -> None:
        with self._lock:
            if (tree := self._trees.get(name)) is None:
                return
            members = with_descendants(tree.members)
            send([tree.root], tree.stop_signal)
            wait_for_end([tree.root], timeout_s)
            # Stopped first, so that nothing starts another process between the look and the kill.
            send(members, signal.SIGSTOP)
            members = with_descendants(members)
            send(members, signal.SIGKILL)
            wait_for_end(members, timeout_s)
            if child := self._children.pop(name, None):
                child.wait()
            del self._trees[name]
            self._save()

    def stop_all(self, *, first: Sequence[str] = ()) -> None:
        for name in [*first, *reversed(list(self._trees))]:
            if name in self._trees and self._trees[name].root.pid != os.getpid():
                self.stop(name)

    def _save(self) -> None:
        """Saves the table. A full disk must not stop a start or a stop, so the next refresh tries again."""

        def plain(identity: ProcessId) -> tuple[int, float]:
            return identity.pid, identity.started

        trees = {
            name: (plain(tree.root), tree.stop_signal, list(map(plain, tree.members)))
            for name, tree in self._trees.items()
        }
        self._is_saved = False
        with suppress(OSError):
            write_private(self._path, json.dumps(trees), durable=False)
            self._is_saved = True
