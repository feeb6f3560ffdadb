"""A real `jurat runner`, behind a connection that a test can cut."""

import socket
import threading
from contextlib import suppress

import pytest

from tests.runtime.graphs import finished
from tests.support.platforms import until
from tests.support.terminal import Terminal, call


class Wire:
    def __init__(self, port):
        self.listener, self.ends = socket.create_server(("127.0.0.1", 0)), []
        self.is_cut = self.swallows_calls = False
        self.swallowed = threading.Event()
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                if self.is_cut:
                    near.close()
                    continue
                self.ends += (pair := [near, socket.create_connection(("127.0.0.1", port))])
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.swallows_calls and b'"type":"call"' in data:
                    self.swallowed.set()
                else:
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def cut(self):
        self.is_cut, self.swallows_calls = True, False
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def wire(platform):
    made = Wire(int(platform.instance.url.rpartition(":")[2]))
    yield made
    made.listener.close()


@pytest.fixture
def runner(wire, key, tmp_path):
    terminal = Terminal(tmp_path, f"http://127.0.0.1:{wire.listener.getsockname()[1]}", key)
    try:
        terminal.sees("Connected")
        yield terminal
    finally:
        terminal.stop()


def test_a_connection_killed_in_the_middle_of_a_command_runs_it_once(jurat, runner, wire):
    count, command = (
        runner.folder / "count",
        "echo x >> count; until [ -e go ]; do sleep 0.1; done; echo ended",
    )
    run = jurat.runs.start(graph=call("exec", command=command))
    runner.answer("y")
    until(count.exists)
    wire.cut()
    until(lambda: run.state().status == "WAITING_RECONCILIATION")
    (runner.folder / "go").touch()
    wire.is_cut = False
    assert run.state(wait=120).output["output"] == "ended\n" and count.read_text() == "x\n"
    assert [(it.state, it.attempts) for it in jurat.tools.effects(run.id)] == [("CONFIRMED_EXECUTED", 1)]

    wire.swallows_calls = True
    run = jurat.runs.start(graph=call("exec", command="echo y >> count"))
    assert wire.swallowed.wait(60)
    wire.cut()
    wire.is_cut = False
    runner.answer("y")
    assert run.state(wait=120).status == "COMPLETED" and count.read_text() == "x\ny\n"
    assert [it.attempts for it in jurat.tools.effects(run.id)] == [2]


def test_it_serves_only_its_user_under_the_pushed_policy_and_is_missed_at_once(api, jurat, member, runner):
    assert finished(jurat, call("list")).output == {"folders": [str(runner.folder)]}
    assert "offline" in finished(member("ann", "admin"), call("list")).error

    run = jurat.runs.start(graph=call("write", path="a.txt", text="Rent"))
    runner.answer("")
    assert "not confirmed" in run.state(wait=60).error and not (runner.folder / "a.txt").exists()
    run = jurat.runs.start(graph=call("write", path="a.txt", text="Rent"))
    runner.sees("Allow?")
    run.cancel()
    runner.sees("no longer wants it")
    run = jurat.runs.start(graph=call("write", path="a.txt", text="Rent"))
    runner.answer("a")
    assert (
        run.state(wait=60).status
        == finished(jurat, call("write", path="b.txt", text="")).status
        == "COMPLETED"
    )
    assert finished(jurat, call("read", path="a.txt")).output["text"] == "Rent"

    api.put("/v1/runner-policy", json={"write": False, "deny_paths": ["a.*"]}).raise_for_status()
    assert "tenant's policy" in finished(jurat, call("write", path="c.txt", text="")).error
    assert "deny list" in finished(jurat, call("read", path="a.txt")).error

    assert runner.stop() == 0
    until(lambda: not api.get("/v1/runner").json()["online"])
    ended = finished(jurat, call("exec", command="ls"))
    assert "offline" in ended.error and ended.steps[0].attempts == 1
