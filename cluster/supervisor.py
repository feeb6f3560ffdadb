"""`jurat up`: starts the servers and Ray, starts again what dies, and stops it all."""

import asyncio
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import httpx
import psutil
from pydantic import SecretStr

from cluster import confinement, data_folder, instances, ports, preparation, ray_environment
from cluster.embedded.postgres import Postgres
from cluster.embedded.programs import provide
from cluster.embedded.server import Server, failure
from cluster.embedded.valkey import Valkey
from cluster.instances import Instance
from cluster.private_files import secret_in
from cluster.processes import Ledger
from cluster.ray_environment import RayPlace
from jurat.infra.errors import Misconfigured
from jurat.infra.settings import Settings

_RAY = "ray"
_WATCHDOG = "watchdog"
_START_S = 600
_RESTARTS = 5
_RAY_CORE = {"raylet", "gcs_server"}

Say = Callable[[str], None]


class Supervisor:
    def __init__(self, settings: Settings, ledger: Ledger, sockets: Path, say: Say) -> None:
        self._ledger = ledger
        self._say = say
        self._log = settings.data / "logs" / "ray.log"
        block = ports.free_block(ray_environment.PORTS + 3)
        self._port = ports.gateway_port(settings.port, block[0])
        self._place = RayPlace(settings.data, sockets, block[3:])
        self._servers: list[Server] = []
        embedded = {}
        for name, kind, port in (("database_url", Postgres, block[1]), ("redis_url", Valkey, block[2])):
            if getattr(settings, name) is None:
                self._servers.append(server := kind(settings.data, port, ledger))
                embedded[name] = SecretStr(server.url)
        settings = confinement.confined(settings, [self._port, *block], say)
        self._dashboard = f"http://{ports.HOST}:{self._place.dashboard_port}"
        linked = {"dashboard_url": settings.dashboard_url or self._dashboard}
        self._settings = settings.model_copy(update={**embedded, **linked})
        self._core: list[psutil.Process] = []

    def start(self, *, restored: bool) -> Instance:
        settings = self._settings
        if settings.master_key_file is None:
            secret_in(settings.key_file)
        # Ray takes longest, and needs none of the rest until Jurat is deployed on it.
        deploy = self._launch_ray()
        for server in self._servers:
            server.start(provide(server.package, settings.cache, self._say))
        token, setup_token = preparation.prepare_stores(settings)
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
            ray_token_file=str(self._place.token_file),
            database_url=preparation.without_password(settings.database_url.get_secret_value()),
            key_file=str(settings.key_file),
            pid=os.getpid(),
            started=psutil.Process().create_time(),
        )

    @property
    def _url(self) -> str:
        return f"http://{ports.HOST}:{self._port}"

    def _launch_ray(self) -> Callable[[], str]:
        """Returns the second half, which deploys Jurat, waits until it is ready and gives Ray's address."""
        reader, writer = os.pipe()
        arguments = map(str, (self._port, self._place.dashboard_port, writer))
        head = self._ledger.start(
            _RAY,
            # -P and a folder of its own keep anyone else's `serve.py` off the workers' import path.
            [sys.executable, "-P", "-m", "cluster.head", *arguments],
            log=self._log,
            env=self._place.environment() | preparation.worker_variables(self._settings),
            cwd=self._place.home,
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
                    self._ledger.refresh()
                    if head.poll() is not None or time.monotonic() > deadline:
                        raise failure("Ray or Jurat's services did not start", self._log)
                    time.sleep(0.05)
                self._core = [it for it in psutil.Process(head.pid).children() if it.name() in _RAY_CORE]
                return report.readline().strip()

        return deploy

    def _is_ready(self, http: httpx.Client) -> bool:
        try:
            return http.get(f"{self._url}/readyz").is_success
        except httpx.TransportError:
            return False

    def look_after(self, instance: Instance) -> Instance:
        """Starts again whatever has died, even if it dies once more on its way up."""
        for _ in range(_RESTARTS - 1):
            try:
                return self._revive(instance)
            except Misconfigured as error:
                self._say(str(error))
                time.sleep(1)
        return self._revive(instance)

    def _revive(self, instance: Instance) -> Instance:
        self._ledger.refresh()
        for server in self._servers:
            if self._ledger.has_ended(server.name):
                self._say(f"{server.name} ended; starting it again")
                server.start(provide(server.package, self._settings.cache, self._say))
        if self._ledger.has_ended(_RAY) or not all(map(_is_alive, self._core)):
            self._say("Ray ended; starting it again")
            return replace(instance, ray_address=self._launch_ray()())
        return instance


def _is_alive(process: psutil.Process) -> bool:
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


def run(
    settings: Settings,
    say: Say,
    on_ready: Callable[[Instance], None],
    *,
    temporary: bool = False,
    restored: bool = False,
) -> None:
    """Until SIGINT or SIGTERM. A `temporary` one is hidden from other commands, and ends with `on_ready`."""
    data = settings.data
    record = data / "run" / "processes.json"
    with data_folder.holding(data):
        # What an instance that was killed may have left. Its watchdog goes first, or it would end ours.
        Ledger(record).stop(_WATCHDOG)
        ledger = Ledger(record)
        ledger.stop_all(first=[_RAY])
        data_folder.clear_scratch(settings.scratch)
        with data_folder.short_folder(data) as sockets:
            try:
                with _until_signalled():
                    watchdog = [
                        sys.executable,
                        "-P",
                        "-m",
                        "cluster.watchdog",
                        str(record),
                        str(sockets),
                        _RAY,
                    ]
                    log = data / "logs" / "watchdog.log"
                    ledger.start(
                        _WATCHDOG, watchdog, log=log, env=os.environ, stdin=subprocess.PIPE, cwd=data
                    )
                    supervisor = Supervisor(settings, ledger, sockets, say)
                    instance = supervisor.start(restored=restored)
                    if not temporary:
                        instance.publish()
                    on_ready(instance)
                    while not temporary:
                        time.sleep(1)
                        if (now := supervisor.look_after(instance)) != instance:
                            (instance := now).publish()
            finally:
                instances.withdraw(data)
                ledger.stop_all(first=[_RAY])
