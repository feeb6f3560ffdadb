"""A real `jurat runner` at a terminal, and the graph that calls it."""

import os
import pty
import select
import signal
import subprocess

from tests.runtime.graphs import graph, node
from tests.support.platforms import JURAT, clean_environment


class Terminal:
    def __init__(self, home, url, key):
        self.keys, screen = pty.openpty()
        self.folder, self._shown = home / "work", ""
        self.folder.mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [JURAT, "runner", "--allow", self.folder, "--write", "--exec"],
            env=clean_environment(home, JURAT_URL=url, JURAT_TOKEN=key),
            stdin=screen,
            stdout=screen,
            stderr=screen,
        )
        os.close(screen)

    def sees(self, text):
        while text not in self._shown:
            assert select.select([self.keys], [], [], 120)[0], self._shown
            self._shown += os.read(self.keys, 65536).decode(errors="replace")
        self._shown = self._shown.partition(text)[2]

    def answer(self, typed):
        self.sees("Allow?")
        os.write(self.keys, f"{typed}\n".encode())

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)


def call(operation, **arguments):
    return graph(node("it", "tool", tool=f"runner_{operation}", args=arguments))
