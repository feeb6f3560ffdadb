import asyncio
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from cluster.local.sandbox_setup import bubblewrap
from jurat.infra.settings import Settings
from jurat.tools import ToolFailed
from jurat.tools.builtin.run_code import RunCode
from jurat.tools.sandbox import STRICT, Sandbox

pytestmark = pytest.mark.anyio

BINDING = SimpleNamespace(principal=SimpleNamespace(tenant_id=None))
ATTEMPTS = """
import os, resource, socket, subprocess, sys, threading
attempts = {
    "read": lambda: open(data["file"]).read(),
    "write": lambda: open(os.__file__ + ".new", "w"),
    "root": lambda: open("/new", "w"),
    "input": lambda: os.write(0, b"x"),
    "connect": lambda: socket.create_connection(("127.0.0.1", data["port"])),
    "fork": os.fork,
    "spawn": lambda: subprocess.run([sys.executable]),
    "thread": lambda: threading.Thread().start(),
    "shared memory": lambda: os.memfd_create("x"),
    "more memory": lambda: resource.setrlimit(resource.RLIMIT_AS, (-1, -1)),
    "disk": lambda: [open(f"/tmp/{n}", "wb").write(bytes(2**20)) for n in range(40)],
    "package": lambda: __import__("pip"),
}
succeeded = []
for name, attempt in attempts.items():
    try:
        attempt()
        succeeded.append(name)
    except Exception:
        pass
{"succeeded": succeeded, "environment": sorted(os.environ)}
"""


@pytest.fixture
def sandbox():
    return Sandbox(bubblewrap(Settings().cache))


@pytest.fixture
def run(sandbox):
    return lambda code, **more: RunCode(sandbox, always_strict=False).call(BINDING, {"code": code, **more})


def sandboxes():
    return [it for it in psutil.Process().children(recursive=True) if it.name() == "bwrap"]


async def test_real_python_runs_with_its_standard_library(bench):
    code = """
import asyncio, dataclasses, decimal, hashlib, sqlite3, statistics, tempfile, zlib
@dataclasses.dataclass
class Sum: total: float
with tempfile.TemporaryDirectory() as folder:
    print("违约金", sqlite3.connect(folder + "/x").execute("CREATE TABLE t AS SELECT 1").rowcount)
{"mean": asyncio.run(asyncio.sleep(0, Sum(statistics.mean(data)).total)), "exact": decimal.Decimal("1.10")}
"""
    toolbox = bench.another_toolbox(bubblewrap=bubblewrap(bench.settings.cache))
    result = await bench.call("run_code", {"code": code, "data": [1, 2]}, toolbox=toolbox)
    assert result == {"value": {"mean": 1.5, "exact": "1.10"}, "stdout": "违约金 -1\n", "stderr": ""}


async def test_an_error_comes_back_with_its_line(run):
    with pytest.raises(ToolFailed, match=r'(?s)"<code>", line 2.*1 / x.*ZeroDivisionError'):
        await run("x = 0\n1 / x")


async def test_the_code_reaches_nothing_outside(run, server, tmp_path):
    (file := tmp_path / "private").write_text("words")
    result = (await run(ATTEMPTS, data={"file": str(file), "port": server.port}))["value"]
    assert result["succeeded"] == [] and server.count == 0
    assert set(result["environment"]) <= {"LD_LIBRARY_PATH", "LC_CTYPE", "PWD"}
    assert (await run("import os; os.path.exists('/tmp/0')"))["value"] is False


async def test_each_profile_has_its_memory(run, sandbox):
    code = "len(bytes(data * 2**20))"
    assert (await run(code, data=180))["value"] == 180 * 2**20
    with pytest.raises(ToolFailed, match="256 MB"):
        await run(code, data=260)
    with pytest.raises(ToolFailed, match="128 MB"):
        await run(code, data=180, profile="strict")
    with pytest.raises(ToolFailed, match="128 MB"):
        await RunCode(sandbox, always_strict=True).call(
            BINDING, {"code": code, "data": 180, "profile": "standard"}
        )


async def test_time_output_and_files_are_bounded(run, sandbox):
    with pytest.raises(ToolFailed, match=r"0\.3 s"):
        await sandbox.run(
            "import os, time; os.closerange(0, 64); time.sleep(99)", None, replace(STRICT, seconds=0.3)
        )
    with pytest.raises(ToolFailed, match="1 MB of output"):
        await run("while True: print('x' * 999)")
    with pytest.raises(ToolFailed, match="2000 files"):
        await run("import time\nfor n in range(3000): open(str(n), 'w').close()\ntime.sleep(99)")
    assert sandboxes() == [] and not asyncio.current_task().cancelling()


async def test_cancelling_ends_the_code(run):
    running = asyncio.create_task(run("import time; time.sleep(99)"))
    async with asyncio.timeout(30):
        while len(started := sandboxes()) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    _, alive = psutil.wait_procs(started, timeout=0.3)
    assert all(it.status() == psutil.STATUS_ZOMBIE for it in alive)


async def test_without_isolation_nothing_runs(tmp_path, monkeypatch):
    failing = tmp_path / "failing"
    failing.write_text("#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2; exit 1")
    failing.chmod(0o755)
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for program, cause in ((failing, "No permissions"), (tmp_path / "absent", "No such file")):
        with pytest.raises(ToolFailed, match=f"cannot be isolated here: .*{cause}"):
            await Sandbox(program).run(code, None, STRICT)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolFailed, match="not installed"):
        await Sandbox(None).run(code, None, STRICT)
    assert not (tmp_path / "ran").exists()
