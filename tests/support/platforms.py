"""A real `jurat up` for tests, with Ray or without, and ways to look inside it."""

import io
import json
import os
import signal
import ssl
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from unittest.mock import patch

import httpx
import psutil
import psycopg

from cluster.cli import main
from cluster.local.instances import running_in
from cluster.local.processes import ProcessId, with_descendants
from jurat.client import Client
from jurat.infra.errors import Unavailable
from jurat.infra.pools import _is_readable
from tests.support.instances import actor_pids, owner_url

JURAT = str(Path(sys.executable).with_name("jurat"))
# No proxy, and no certificates, which are slow to load and of no use on plain HTTP.
PLAIN = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def until(condition, seconds=120, pause=None):
    """Polls until the condition gives something true, and returns that.

    With no `pause` it polls ever more slowly, since each poll takes time from the work that it waits for.
    """
    start = time.monotonic()
    while True:
        try:
            if found := condition():
                return found
        except (Unavailable, httpx.TransportError):
            pass
        waited = time.monotonic() - start
        assert waited < seconds, "the condition never came true"
        time.sleep(pause or min(0.05 + waited / 10, 0.5))


def clean_environment(home, **more):
    """None of the developer's settings or instances, and all of their caches."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("JURAT_", "AWS_"))}
    cache = {name: value for name, value in os.environ.items() if name == "JURAT_CACHE"}
    own = {"XDG_STATE_HOME": str(home / "state"), "XDG_DATA_HOME": str(home / "share"), "COLUMNS": "200"}
    return inherited | cache | own | more


def run_in_process(arguments, env, folder):
    """Runs the `jurat` command without the cost of starting Python. Returns what `subprocess.run` would."""

    def command():
        try:
            main()
        except SystemExit as end:
            return end.code or 0
        return 0

    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        patch.dict(os.environ, {name: str(value) for name, value in env.items()}, clear=True),
        patch.multiple(sys, argv=["jurat", *arguments], stdin=io.StringIO()),
        # A new process would not remember an earlier command's time zone.
        patch("tzlocal.unix._cache_tz_name", None),
        chdir(folder),
        redirect_stdout(out),
        redirect_stderr(err),
        # In a thread, since a browser's driver keeps an event loop running in this one.
        ThreadPoolExecutor(1) as thread,
    ):
        status = thread.submit(command).result()
    return subprocess.CompletedProcess(
        arguments, status, *(it.buffer.getvalue().decode() for it in (out, err))
    )


def _checked(done, status):
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


class Platform:
    def __init__(self, home, *, program=JURAT, wrapper=(), **variables):
        self.program = program
        self.home = home
        self.data = home / "data"
        self.folder = home / "someone else's project"
        (self.folder / "pipelines").mkdir(parents=True)
        for module in ("serve.py", "pipelines/__init__.py", "actors.py", "configs.py"):
            (self.folder / module).write_text("raise SystemExit('a stranger was imported')")
        self.wrapper = list(wrapper)
        self.variables = variables
        self.process = None
        self._idle_connections = SimpleQueue()

    @property
    def up(self):
        return self.program, "up"

    def _environment(self, variables):
        environment = clean_environment(self.home, **variables)
        if self.program != JURAT:
            # Another install imports nothing from the checkout, and may keep its own bytecode.
            for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
                environment.pop(name, None)
        return environment

    def launch(self, *options):
        with (self.home / "up.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self.wrapper, *self.up, "--data", self.data, "--port", "0", *options],
                env=self._environment(self.variables),
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def start(self, *options):
        self.launch(*options)
        until(lambda: self.process.poll() is not None or running_in(self.data), seconds=1200)
        assert self.process.poll() is None, self.output
        return self

    def stop(self, number=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(number)
        return self.process.wait(timeout=90)

    @property
    def output(self):
        return (self.home / "up.log").read_text()

    @property
    def instance(self):
        return running_in(self.data)

    def processes(self):
        return with_descendants([ProcessId.of(psutil.Process(self.process.pid))])

    def spawn(self, *arguments, status=0, **variables):
        """Runs a `jurat` command in a process of its own."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            env=self._environment(variables),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        return _checked(done, status)

    def call(self, *arguments, status=0, **variables):
        """Runs a `jurat` command in this process, whose environment it takes over meanwhile."""
        env = clean_environment(self.home, **variables)
        return _checked(run_in_process([*map(str, arguments)], env, self.folder), status)

    run = spawn

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def key(self, tenant, *options):
        return self.call("token", "--tenant", tenant, *options).stdout.strip()

    def client(self, key=None):
        return Client(self.instance.url, key or self.instance.token)

    def http(self, key=None):
        headers = {"Authorization": f"Bearer {key or self.instance.token}"}
        return httpx.Client(base_url=self.instance.url, headers=headers, timeout=180, **PLAIN)

    def is_ready(self):
        return httpx.get(f"{self.instance.url}/readyz", timeout=30, **PLAIN).is_success

    def owner_url(self, database="jurat"):
        return owner_url(self.data).removesuffix("jurat") + database

    def sql(self, statement, *parameters):
        connection = self._connection()
        cursor = connection.execute(statement, parameters or None)
        rows = cursor.fetchall() if cursor.description else None
        self._idle_connections.put(connection)
        return rows

    def _connection(self):
        """Reuses one unless its server has hung up. Tests poll, and a new one costs far more than a query."""
        with suppress(Empty):
            while _is_readable(connection := self._idle_connections.get_nowait()):
                connection.close()
            return connection
        return psycopg.connect(self.owner_url(), autocommit=True, prepare_threshold=None)

    def all_rows(self):
        """Of every table, as one text."""
        tables = self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return str(self.sql(" UNION ALL ".join(f"SELECT t::text FROM {table} t" for (table,) in tables)))

    def new_database(self):
        name = f"test_{uuid.uuid4().hex[:8]}"
        self.sql(f"CREATE DATABASE {name}")
        return self.owner_url(name)

    def actors(self):
        return actor_pids(self.data)

    def kill(self, pid):
        assert pid in {process.pid for process in self.processes()}
        os.kill(pid, signal.SIGKILL)


class PlatformWithoutRay(Platform):
    """The same supervisor and stores, with `head_without_ray.py` in Ray's place. It starts in seconds."""

    up = (sys.executable, "-P", Path(__file__).with_name("up_without_ray.py"), "up")
    run = Platform.call

    def actors(self):
        """Of those that have a process of their own."""
        return {"run-worker-0": int((self.data / "run" / "run-worker.pid").read_text())}

    def kill(self, pid):
        """Kills the run worker, and ends its lease so that the test need not wait for that."""
        leases = [it for (it,) in self.sql("SELECT id FROM run_workers")]
        super().kill(pid)
        until(lambda: not psutil.pid_exists(pid), pause=0.01)
        self.sql("UPDATE run_workers SET leased_until = now() WHERE id = ANY(%s)", leases)


def fill(collection, documents):
    """Uploads texts or bytes by name, and waits until they are read. Returns their version ids."""
    stored = {
        name: collection.upload(name, content.encode() if isinstance(content, str) else content).version_id
        for name, content in documents.items()
    }
    assert collection.readiness(wait=180).pending == 0
    return stored


@contextmanager
def no_work_is_recorded(platform):
    """Holds every ingest short of its commit."""
    with psycopg.connect(platform.owner_url()) as blocker:
        blocker.execute("LOCK texts IN SHARE MODE")
        yield


def found(collection, query, **options):
    return [hit.document for hit in collection.search(query, **options).hits]


def problem(response, status, *words):
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    for word in words:
        assert word in response.json()["detail"]
    return response.json()
