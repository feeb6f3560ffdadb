"""Nodes with folders of their own, over a PostgreSQL, a Valkey and an S3 that none of them started."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import psutil
import psycopg

from cluster.local import ports
from cluster.local.data_folder import holding
from cluster.local.private_files import secret_in
from cluster.local.processes import ProcessId, ProcessTable, send, wait_for_end, with_descendants
from cluster.local.servers.postgres import Postgres
from cluster.local.servers.programs import provide
from cluster.local.servers.server import EmbeddedServer
from cluster.local.servers.valkey import Valkey
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from tests.support.seaweed import Seaweed
from tests.support.startup import wait_for

JURAT = [sys.executable, "-P", "-m", "cluster"]
SPREAD = {"RUN_WORKERS": "3", "EFFECT_EXECUTORS": "3", "SECURITY_AUTHORITIES": "2", "INDEX_SHARDS": "3"}


class Cluster:
    def __init__(self, folder: Path, ledger: ProcessTable, settings: Mapping[str, str]) -> None:
        self.folder, self.ledger, stores = folder, ledger, folder / "stores"
        self.port, self._gcs, dashboard, *others = ports.free_block(5)
        self.url, self.dashboard = f"http://{ports.HOST}:{self.port}", f"http://{ports.HOST}:{dashboard}"
        self.address = f"{ports.HOST}:{self._gcs}"
        self.postgres, self.valkey = Postgres(stores, others[0], ledger), Valkey(stores, others[1], ledger)
        self.s3 = Seaweed(stores, ledger)
        for server in (self.postgres, self.valkey, self.s3):
            self.start(server)
        # As with a hosted database, its owner is no superuser.
        password = secret_in(folder / "master.key")[:16]
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            connection.execute(f"CREATE ROLE keeper LOGIN CREATEROLE PASSWORD '{password}'")
            connection.execute("CREATE DATABASE platform OWNER keeper")
        self.database_url = f"postgresql://keeper:{password}@{ports.HOST}:{others[0]}/platform"
        self.keyring = Keyring(folder / "master.key")
        shared = {
            "MASTER_KEY_FILE": str(folder / "master.key"),
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.valkey.url,
            "S3_URL": f"{self.s3.url}/jurat",
            "S3_ACCESS_KEY": self.s3.access_key,
            "S3_SECRET_KEY": self.s3.secret_key,
            "EGRESS_ALLOW": f"{ports.HOST}/32",
        }
        self.bare_env = {
            name: it for name, it in os.environ.items() if not name.startswith(("JURAT_", "RAY_"))
        }
        self.bare_env["XDG_STATE_HOME"] = str(folder / "state")
        self.env = self.bare_env | {
            f"JURAT_{name}": it for name, it in {**shared, **SPREAD, **settings}.items()
        }
        self.nodes: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, server: EmbeddedServer) -> None:
        server.start(provide(server.package, Settings().cache))

    def add_node(self, name: str, options: Sequence[str] = ()) -> None:
        """The first is the head."""
        head = ["--port", str(self._gcs), "--dashboard-port", self.dashboard.rpartition(":")[2]]
        command = [*JURAT, "node", "--data", str(self.folder / name), "--cpus", "1", *options]
        (log := self.folder / f"{name}.log").write_text("")
        command += ["--join", self.address] if self.nodes else head
        self.nodes[name] = node = self.ledger.start(name, command, log=log, env=self.env, cwd=self.folder)
        wait_for(lambda: "The node is up" in log.read_text(), node)

    def run(self, *arguments: object) -> str:
        done = subprocess.run([*JURAT, *map(str, arguments)], env=self.env, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout

    def deploy(self) -> None:
        self.run("up", "--address", self.address, "--port", self.port)

    def processes(self, node: str) -> set[ProcessId]:
        return set(with_descendants([ProcessId.of(psutil.Process(self.nodes[node].pid))]))

    def kill(self, node: str) -> None:
        """All of its processes at once, as when a machine loses power."""
        send(processes := self.processes(node), signal.SIGSTOP)
        send(processes := processes | self.processes(node), signal.SIGKILL)
        wait_for_end(processes, 10)

    def actors(self) -> dict[str, dict[str, Any]]:
        """The living named ones, each with the name of its node as `node`."""
        headers = {"Authorization": f"Bearer {self.keyring.derive('ray token').hex()}"}
        reply = httpx.get(
            f"{self.dashboard}/api/v0/actors?limit=1000", headers=headers, trust_env=False, timeout=60
        )
        nodes = {
            it.pid: name
            for name, node in self.nodes.items()
            if node.poll() is None
            for it in self.processes(name)
        }
        living = (
            it for it in reply.json()["data"]["result"]["result"] if it["name"] and it["state"] == "ALIVE"
        )
        return {it["name"]: it | {"node": nodes.get(it["pid"])} for it in living}


@contextmanager
def cluster_in(folder: Path, settings: Mapping[str, str] = {}) -> Iterator[Cluster]:
    """With its stores running, and no node yet."""
    with holding(folder / "stores"):
        ledger = ProcessTable(folder / "stores" / "run" / "processes.json")
        try:
            yield Cluster(folder, ledger, settings)
        finally:
            ledger.stop_all()
