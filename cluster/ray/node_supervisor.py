"""`jurat node`: one node of a Ray cluster, with the environment that Jurat needs."""

import json
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from cluster.local import ports, preparation, sandbox_setup
from cluster.local.private_files import write_private
from cluster.local.servers.server import failure
from cluster.local.supervision import RAY, is_alive, ray_core, supervising
from cluster.local.variables import worker_variables
from cluster.ray import environment
from cluster.ray.environment import RayLayout
from jurat.infra.errors import Misconfigured
from jurat.infra.keyring import Keyring
from jurat.infra.settings import PREFIX, Settings

_SHARED = ("database_url", "redis_url", "s3_url", "master_key_file")


@dataclass(frozen=True)
class NodeOptions:
    host: str
    join: str | None
    port: int
    dashboard_port: int
    cpus: int | None
    gpus: int | None
    role: str | None


def check_shared(settings: Settings) -> None:
    if missing := [PREFIX + it.upper() for it in _SHARED if getattr(settings, it) is None]:
        raise Misconfigured(f"Nodes share no disk, so each needs {', '.join(missing)}.")


def ray_token(settings: Settings) -> str:
    return Keyring(settings.key_file).derive("ray token").hex()


def run(settings: Settings, options: NodeOptions, say: Callable[[str], None]) -> None:
    """Runs the node until SIGINT or SIGTERM. If Ray dies it raises, for a service manager to restart it."""
    check_shared(settings)
    params: dict[str, object] = {"host": options.host, "num_cpus": options.cpus, "num_gpus": options.gpus}
    params["labels"] = {"jurat/role": options.role} if options.role else {}
    if options.join:
        params["gcs_address"] = options.join
    else:
        params |= {"gcs_server_port": options.port, "dashboard_port": options.dashboard_port}
    with supervising(settings) as (processes, sockets):
        preparation.prepare_models(settings, say)
        preparation.prepare_font(settings, say)
        layout = RayLayout(settings.data, sockets, ports.free_block(environment.PORTS), options.host)
        write_private(layout.token_file, ray_token(settings))
        env = layout.environment() | worker_variables(
            sandbox_setup.confined(settings, layout.ports, say), as_owner=True
        )
        if options.host == ports.HOST:
            # Nodes on one machine share the gateway's port.
            env["SERVE_SOCKET_REUSE_PORT_ENABLED"] = "1"
        (reader, writer), log = os.pipe(), settings.data / "logs" / "ray.log"
        command = [sys.executable, "-P", "-m", "cluster.ray.node", str(writer), json.dumps(params)]
        child = processes.start(RAY, command, log=log, env=env, cwd=layout.home, pass_fds=[writer])
        os.close(writer)
        with os.fdopen(reader, encoding="utf-8") as report:
            if not (address := report.readline().strip()):
                raise failure("The node did not start", log)
        say(f"The node is up. Others join with --join {address}; deploy with `jurat up --address {address}`.")
        core = ray_core(child.pid)
        while child.poll() is None and all(map(is_alive, core)):
            processes.refresh()
            time.sleep(1)
        raise failure("Ray ended on this node", log)
