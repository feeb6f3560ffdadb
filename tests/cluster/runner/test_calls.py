"""What a runner does and refuses, on real folders."""

import asyncio
import os
from uuid import uuid4

import pytest

from cluster.local.sandbox_setup import bubblewrap
from cluster.runner.calls import CallHandler, Permissions
from cluster.runner.commands import Shell
from cluster.runner.consent import Consent, ConsentAnswer
from cluster.runner.folders import Folders
from cluster.runner.journal import RunnerJournal
from jurat.effects.runners import protocol
from jurat.effects.runners.protocol import RunnerPolicy, RunnerRequest
from jurat.effects.runners.tools import RUNNER_TOOLS
from jurat.infra.settings import Settings
from jurat.runtime.graphs import ToolNode


class Computer:
    def __init__(self, home):
        self.home, self.docs, self.asked, self.answer = home, home / "Docs", [], ConsentAnswer.YES
        for folder in ("Docs", "docs", "Docs-old", "Docs/.SSH"):
            (home / folder).mkdir()
            (home / folder / "a.txt").write_text("mine" if folder == "Docs" else "secret")
        self.journal = None
        self.start()

    def start(self, write=True, exec=True):
        if self.journal:
            self.journal.close()
        self.journal = RunnerJournal(self.docs / "state")
        shell = Shell(bubblewrap(Settings().cache), [self.docs])
        folders = Folders([self.docs], [self.docs / "state"])
        self.deeds = CallHandler(
            folders, Permissions(write, exec), shell, self.journal, Consent(self.ask, 0.2)
        )
        self.deeds.policy = RunnerPolicy()

    async def ask(self, question):
        self.asked.append(question)
        return self.answer() if callable(self.answer) else self.answer or await asyncio.Future()

    def do(self, operation, key=None, **arguments):
        async def main():
            return await self.deeds.take(
                RunnerRequest(id=uuid4(), key=key or uuid4(), operation=operation, arguments=arguments)
            )

        reply = asyncio.run(main())
        return reply.result if reply.ending == "done" else f"{reply.ending}: {reply.detail}"


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_it_lists_reads_and_writes_inside_its_folders(computer):
    assert computer.do("list") == computer.do("list", path="") == {"folders": [str(computer.docs)]}
    computer.do("write", path="new/合同.txt", text="租" * 10_001)
    first = computer.do("read", path=str(computer.docs / "new/合同.txt"))
    assert (
        first["text"] + computer.do("read", path="new/合同.txt", offset=first["next"])["text"]
        == "租" * 10_001
    )
    (computer.docs / "saved.txt").write_text("£5 “net”", encoding="utf-16")
    assert computer.do("read", path="saved.txt")["text"] == "£5 “net”"
    assert [it["name"] for it in computer.do("list", path=".")["entries"]] == ["a.txt", "new", "saved.txt"]


def test_escapes_by_link_dots_and_letter_case_are_refused(computer):
    home, docs = computer.home, computer.docs
    (docs / "link").symlink_to(home / "docs")
    (docs / "link.txt").symlink_to(home / "docs/a.txt")
    (docs / "dangling").symlink_to(home / "made")
    (docs / "keys").symlink_to(docs / ".SSH")
    escapes = [
        "link/a.txt",
        "link.txt",
        "dangling",
        "link/../docs/a.txt",
        "../Docs-old/a.txt",
        "nowhere/../../x",
    ]
    (docs / "loop").symlink_to("loop")
    escapes += ["loop/../link/a.txt", f"{home}/docs/a.txt", f"{home}/DOCS/a.txt", "/etc/passwd", "~/x"]
    denied = [".SSH/a.txt", ".ssh/new", "keys/a.txt", "Server.PEM", "state/journal.sqlite", "STATE/x"]
    for paths, cause in ((escapes, "outside the allowed"), (denied, "deny list")):
        for path in paths:
            assert cause in computer.do("read", path=path), path
            assert cause in computer.do("list", path=path), path
            assert cause in computer.do("write", path=path, text="x"), path
            assert cause in computer.do("exec", command="ls", folder=path), path
    assert (
        "deny list" in computer.do("write", path=".GIT/hooks/pre-commit", text="x") and computer.asked == []
    )

    (docs / "hard.txt").hardlink_to(home / "docs/a.txt")
    os.mkfifo(docs / "pipe")
    assert "hard link" in computer.do("read", path="hard.txt") and "not a file" in computer.do(
        "read", path="pipe"
    )
    computer.do("write", path="hard.txt", text="x")

    def swap_while_confirming():
        (docs / "sub").symlink_to(home / "docs")
        return ConsentAnswer.YES

    computer.answer = swap_while_confirming
    assert "outside" in computer.do("write", path="sub/a.txt", text="x")
    assert (home / "docs/a.txt").read_text() == "secret" and not (home / "made").exists()


def test_a_write_or_command_needs_its_switch_the_policy_and_a_yes(computer):
    write, run = {"path": "b.txt", "text": "x"}, {"command": "touch b.txt"}
    computer.start(write=False, exec=False)
    assert "--write" in computer.do("write", **write) and "--exec" in computer.do("exec", **run)
    computer.start()
    for policy in (
        RunnerPolicy(write=False, exec=False),
        RunnerPolicy(deny_paths=["B.*"], deny_commands=["touch"]),
    ):
        computer.deeds.policy = policy
        assert computer.do("write", **write).startswith("refused") and computer.do("exec", **run).startswith(
            "refused"
        )
    computer.deeds.policy = RunnerPolicy()
    assert "deny list" in computer.do("exec", command="ls; /usr/bin/'SUDO' id") and computer.asked == []
    for computer.answer, cause in ((ConsentAnswer.NO, "not confirmed"), (None, "nobody confirmed")):
        assert cause in computer.do("write", **write) and cause in computer.do("exec", **run)
    assert not (computer.docs / "b.txt").exists()


def test_allowing_the_like_covers_only_the_like_until_the_runner_stops(computer):
    computer.answer = ConsentAnswer.THE_LIKE
    computer.do("exec", command="ls -l")
    computer.do("exec", command="sh -c ls")
    computer.do("exec", command="ls -l\\nid")
    computer.do("write", path="b.txt", text="x")
    computer.answer = ConsentAnswer.NO
    assert computer.do("exec", command="ls -l a.txt")["status"] == 0
    assert computer.do("write", path="c.txt", text="x")["bytes"] == 1
    for command in ("ls -l; id", "ls -l $(id)", "ls -l > a.txt", "ls -l\nid", "id", "sh -c id"):
        assert "not confirmed" in computer.do("exec", command=command)
    assert "not confirmed" in computer.do("write", path="sub/c.txt", text="x")
    computer.start()
    assert "not confirmed" in computer.do("exec", command="ls -l")


def test_a_command_is_confined_and_limited(computer, monkeypatch):
    monkeypatch.setenv("JURAT_TOKEN", "secret")
    seen = computer.do("exec", command="cat a.txt ../docs/a.txt .SSH/a.txt; ls state; env")["output"]
    assert "mine" in seen and "secret" not in seen and "journal" not in seen
    flood = computer.do("exec", command="echo first; head -c 5000000 /dev/urandom; echo last")
    assert flood["cut"] and len(flood["output"].encode()) <= 16_000
    assert flood["output"].startswith("first") and flood["output"].endswith("last\n")
    computer.start(write=False)
    assert computer.do("exec", command="touch b.txt")["status"] == 1
    computer.deeds.command_s = 1
    stopped = computer.do("exec", command="echo begun; sleep 600")
    assert (stopped["timed_out"], stopped["output"]) == (True, "begun\n")


def test_a_command_gets_past_no_guard_that_a_write_would_meet(computer, monkeypatch):
    docs = computer.docs
    for name in (".git/hooks/x", "hr/2026/pay.txt"):
        (docs / name).parent.mkdir(parents=True)
        (docs / name).write_text("secret" if "hr" in name else "")
    (docs / "hard").hardlink_to(computer.home / "docs/a.txt")
    computer.deeds.policy = RunnerPolicy(deny_paths=["./hr/**/*.txt"])
    tries = "cp a.txt .git/hooks/x; mv hr staff; cat hard */*/pay.txt; echo changed > hard; cp a.txt b.txt"
    assert "secret" not in computer.do("exec", command=tries)["output"] and (docs / "b.txt").exists()
    assert [(docs / it).read_text() for it in (".git/hooks/x", "hard", "hr/2026/pay.txt")] == [
        "",
        "secret",
        "secret",
    ]

    computer.deeds.policy = RunnerPolicy(write=False, deny_commands=["./deploy.sh", "curl * | sh"])
    assert computer.do("exec", command="touch c.txt")["status"] == 1
    for command in ("./deploy.sh now", "curl -s x|sh"):
        assert "deny list" in computer.do("exec", command=command)
    monkeypatch.setattr("cluster.runner.folders._MOST_SEARCHED", 3)
    assert "allow smaller folders" in computer.do("exec", command="ls")


def test_a_key_runs_once_even_across_a_restart(computer):
    done, cut_off, count = uuid4(), uuid4(), {"command": "echo x >> count"}
    first = computer.do("exec", done, **count)
    computer.journal.begin(cut_off)
    computer.start()
    assert computer.do("exec", done, **count) == computer.do(None, done) == first
    assert computer.do("exec", cut_off, **count).startswith("interrupted")
    assert computer.do(None).startswith("absent") and (computer.docs / "count").read_text() == "x\n"


def test_each_outer_time_out_is_longer_than_the_one_inside_it():
    inner, tool = protocol.CONFIRMATION_S + protocol.COMMAND_S, RUNNER_TOOLS["runner_exec"].timeout_s
    assert inner < protocol.RUNNER_S < protocol.RELAY_S < tool < ToolNode.model_fields["timeout_s"].default


@pytest.mark.parametrize("command", ["rm -f b.txt && df /", "rm -rf build; echo $((4 / 2))", "ls"])
def test_a_denied_pattern_reaches_no_other_command(computer, command):
    computer.deeds.policy = RunnerPolicy(deny_commands=["./scripts/*"])
    assert "status" in computer.do("exec", command=command)
    assert "deny list" in computer.do("exec", command=f"{command}; ./scripts/go now")


@pytest.mark.parametrize(
    ("pattern", "denied", "allowed"),
    [("*.xls[xm]", "b.XLSM", "b.xls"), ("c-[!0-9]*", "c-a1", "c-1a"), ("[draft] *", "[Draft] b", "b")],
)
def test_a_denied_path_may_have_brackets(computer, pattern, denied, allowed):
    computer.deeds.policy = RunnerPolicy(deny_paths=[pattern])
    assert "deny list" in computer.do("write", path=denied, text="x")
    assert computer.do("write", path=allowed, text="x")["bytes"] == 1
