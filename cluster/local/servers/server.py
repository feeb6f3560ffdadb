"""What the embedded servers share."""

import time
from abc import ABC, abstractmethod
from pathlib import Path

from cluster.local.processes import ProcessTable
from jurat.infra.errors import Misconfigured

_START_S = 600


def failure(what: str, log: Path) -> Misconfigured:
    tail = "\n".join(log.read_text(encoding="utf-8", errors="replace").splitlines()[-12:])
    return Misconfigured(f"{what}. The end of {log}:\n{tail}")


class EmbeddedServer(ABC):
    name: str
    package: str

    def __init__(self, data: Path, port: int, processes: ProcessTable) -> None:
        self._data = data
        self._port = port
        self._processes = processes
        self._log = data / "logs" / f"{self.name}.log"

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def _launch(self, programs: Path) -> None: ...

    @abstractmethod
    def _answers(self) -> bool: ...

    def start(self, programs: Path) -> None:
        self._processes.stop(self.name)
        self._launch(programs)
        deadline = time.monotonic() + _START_S
        while not self._answers():
            if self._processes.has_ended(self.name) or time.monotonic() > deadline:
                raise failure(f"{self.name} did not start", self._log)
            time.sleep(0.05)
