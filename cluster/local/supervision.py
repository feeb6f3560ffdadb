"""What `jurat up` and `jurat node` share: a held data folder, and processes that end when they do."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from cluster.local import data_folder, instances
from cluster.local.processes import ProcessTable
from jurat.infra import disk
from jurat.infra.settings import Settings

RAY = "ray"
_WATCHDOG = "watchdog"


def ray_core(parent: int) -> list[psutil.Process]:
    return [it for it in psutil.Process(parent).children() if it.name() in ("raylet", "gcs_server")]


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


class _Stop(BaseException):
    """A signal asked the supervisor to stop."""


@contextmanager
def _until_signalled() -> Iterator[None]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # nohup
        numbers.append(signal.SIGHUP)

    def handle(handler: Callable[..., None] | signal.Handlers) -> None:
        for number in numbers:
            signal.signal(number, handler)

    def stop(*_: object) -> None:
        handle(signal.SIG_IGN)
        raise _Stop

    handle(stop)
    try:
        with suppress(_Stop):
            yield
    finally:
        # A second Ctrl-C must not cut the clean-up short.
        handle(signal.SIG_IGN)


@contextmanager
def supervising(settings: Settings) -> Iterator[tuple[ProcessTable, Path]]:
    """Yields the process table and a folder for sockets. SIGINT or SIGTERM leaves the block."""
    data = settings.data
    record = data / "run" / "processes.json"
    with data_folder.holding(data), disk.writing_in(data):
        # What an instance that was killed may have left. Its watchdog goes first, or it would end ours.
        ProcessTable(record).stop(_WATCHDOG)
        processes = ProcessTable(record)
        processes.stop_all(first=[RAY])
        data_folder.clear_scratch(settings.scratch)
        with data_folder.short_folder(data) as sockets:
            try:
                with _until_signalled():
                    watchdog = [
                        sys.executable,
                        "-P",
                        "-m",
                        "cluster.local.watchdog",
                        str(record),
                        str(sockets),
                        RAY,
                    ]
                    log = data / "logs" / "watchdog.log"
                    processes.start(
                        _WATCHDOG, watchdog, log=log, env=os.environ, stdin=subprocess.PIPE, cwd=data
                    )
                    yield processes, sockets
            finally:
                instances.withdraw(data)
                processes.stop_all(first=[RAY])
