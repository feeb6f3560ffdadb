"""`jurat up`: starts the servers and Ray, starts again what dies, and stops it all."""

import asyncio
import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import httpx
import psutil
from pydantic import SecretStr

from cluster.local import instances, ports, sandbox_setup
from cluster.local.instances import Instance
from cluster.local.private_files import secret_in, write_private
from cluster.local.processes import ProcessTable
from cluster.local.servers.postgres import Postgres
from cluster.local.servers.programs import provide
from cluster.local.servers.reserve import maintain_reserve
from cluster.local.servers.server import EmbeddedServer, failure
from cluster.local.servers.valkey import Valkey
from cluster.local.supervision import RAY, is_alive, ray_core, supervising
from cluster.local.variables import without_password, worker_variables
from cluster.ray import environment
from cluster.ray.environment import RayLayout
from jurat.infra import disk
from jurat.infra.errors import Misconfigured
from jurat.infra.settings import PREFIX, Settings

_START_S = 600
_RESTARTS = 5
_STORES = (
    "data",
    "master_key_file",
    "database_url",
    "redis_url",
    "s3_url",
    "s3_access_key",
    "s3_secret_key",
    "s3_use_role",
    "s3_region",
)

Say = Callable[[str], None]


class Supervisor:
    def __init__(self, settings: Settings, processes: ProcessTable, sockets: Path, say: Say) -> None:
        self._processes = processes
        self._say = say
        self._log = settings.data / "logs" / "ray.log"
        block = ports.free_block(environment.PORTS + 3)
        self._port = ports.gateway_port(settings.port, block[0])
        self._layout = RayLayout(settings.data, sockets, block[3:])
        self._servers: list[EmbeddedServer] = []
        embedded = {}
        for name, kind, port in (("database_url", Postgres, block[1]), ("redis_url", Valkey, block[2])):
            if getattr(settings, name) is None:
                self._servers.append(server := kind(settings.data, port, processes))
                embedded[name] = SecretStr(server.url)
        settings = sandbox_setup.confined(settings, [self._port, *block], say)
        self._dashboard = f"http://{ports.HOST}:{self._layout.dashboard_port}"
        linked = {"dashboard_url": settings.dashboard_url or self._dashboard}
        self._settings = settings.model_copy(update={**embedded, **linked})
        self._core: list[psutil.Process] = []
        self._had_room = True

    def start(self, *, restored: bool) -> Instance:
        settings = self._settings
        if settings.master_key_file is None:
            secret_in(settings.key_file)
        variables = worker_variables(settings, as_owner=True)
        stores = {name: variables.get(PREFIX + name.upper()) for name in _STORES}
        write_private(instances.stores_file(settings.data), json.dumps(stores))
        # Ray takes longest, and needs none of the rest, nor its imports, until Jurat is deployed on it.
        deploy = self._launch_ray()
        from cluster.local import preparation

        for server in self._servers:
            server.start(provide(server.package, settings.cache, self._say))
        preparation.prepare_stores(settings)
        token, setup_token = asyncio.run(preparation.credentials(settings))
        if restored:
            count = asyncio.run(preparation.note_restore(settings))
            self._say(f"Each write of the {count} unfinished runs will be reconciled before it is sent")
        preparation.prepare_models(settings, self._say)
        preparation.prepare_font(settings, self._say)
        asyncio.run(preparation.announce_chat_model(settings, self._url))
        assert settings.database_url
        return Instance(
            data=str(settings.data),
            url=self._url,
            token=token,
            setup_token=setup_token,
            dashboard=self._dashboard,
            ray_address=deploy(),
            ray_token_file=str(self._layout.token_file),
            database_url=without_password(settings.database_url.get_secret_value()),
            key_file=str(settings.key_file),
            pid=os.getpid(),
            started=psutil.Process().create_time(),
        )

    @property
    def _url(self) -> str:
        return f"http://{ports.HOST}:{self._port}"

    def _launch_ray(self) -> Callable[[], str]:
        """Starts Ray. Returns a function that deploys Jurat, waits for it and gives Ray's address."""
        reader, writer = os.pipe()
        arguments = map(str, (self._port, self._layout.dashboard_port, writer))
        head = self._processes.start(
            RAY,
            # -P and a folder of its own keep anyone else's `serve.py` off the workers' import path.
            [sys.executable, "-P", "-m", "cluster.ray.head", *arguments],
            log=self._log,
            env=self._layout.environment() | worker_variables(self._settings),
            cwd=self._layout.home,
            stdin=subprocess.PIPE,
            pass_fds=[writer],
        )
        os.close(writer)

        def deploy() -> str:
            assert head.stdin
            with suppress(BrokenPipeError), head.stdin:
                head.stdin.write(b"deploy\n")
            deadline = time.monotonic() + _START_S
            with (
                os.fdopen(reader, encoding="utf-8") as report,
                httpx.Client(trust_env=False, timeout=10) as http,
            ):
                while not (select.select([report], [], [], 0.5)[0] and self._is_ready(http)):
                    self._processes.refresh()
                    self._restart_servers()
                    if head.poll() is not None or time.monotonic() > deadline:
                        raise failure("Ray or Jurat's services did not start", self._log)
                    time.sleep(0.05)
                self._core = ray_core(head.pid)
                return report.readline().strip()

        return deploy

    def _is_ready(self, http: httpx.Client) -> bool:
        try:
            return http.get(f"{self._url}/readyz").is_success
        except httpx.TransportError:
            return False

    def restart_dead(self, instance: Instance) -> Instance:
        """Starts again whatever has died. It gives up after a few failures, but never for want of room."""
        failures = 0
        while True:
            try:
                return self._restart_once(instance)
            except (Misconfigured, OSError) as error:
                if self._had_room and disk.has_room(self._settings.data):
                    if (failures := failures + 1) == _RESTARTS:
                        raise
                    self._say(str(error))
                time.sleep(2)

    def _watch_disk(self) -> None:
        data = self._settings.data
        maintain_reserve(data)
        if (has_room := disk.has_room(data)) != self._had_room:
            self._had_room = has_room
            self._say("The disk has room again" if has_room else f"The disk of {data} is full. Make room")

    def _restart_servers(self) -> None:
        self._watch_disk()
        for server in self._servers:
            if self._processes.has_ended(server.name):
                if self._had_room:
                    self._say(f"{server.name} ended; starting it again")
                server.start(provide(server.package, self._settings.cache, self._say))

    def _restart_once(self, instance: Instance) -> Instance:
        self._processes.refresh()
        self._restart_servers()
        if self._processes.has_ended(RAY) or not all(map(is_alive, self._core)):
            self._processes.stop(RAY)
            # Without room it would start in part, and only a long time-out would tell.
            if not self._had_room:
                return instance
            self._say("Ray ended; starting it again")
            return replace(instance, ray_address=self._launch_ray()())
        return instance


def run(
    settings: Settings,
    say: Say,
    on_ready: Callable[[Instance], None],
    *,
    temporary: bool = False,
    restored: bool = False,
) -> None:
    """Runs until SIGINT or SIGTERM. A `temporary` run is hidden from commands, and ends with `on_ready`."""

    def say_if_possible(message: str) -> None:
        with suppress(OSError):  # The output may be a file on a full disk.
            say(message)

    with supervising(settings) as (processes, sockets):
        supervisor = Supervisor(settings, processes, sockets, say_if_possible)
        instance = supervisor.start(restored=restored)
        if not temporary:
            instance.publish()
        on_ready(instance)
        published = instance
        while not temporary:
            time.sleep(1)
            if (instance := supervisor.restart_dead(instance)) != published:
                with suppress(OSError):
                    instance.publish()
                    published = instance
