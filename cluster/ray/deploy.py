"""`jurat up --address`: sends the Serve config to a cluster, as `serve deploy` does, and waits."""

import os
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

import configs
from actors import names
from cluster.local.ports import HOST
from cluster.ray.node_supervisor import ray_token
from jurat.infra.errors import Misconfigured, Unavailable
from jurat.infra.settings import Settings
from jurat.models.chat import served

_DEPLOY_TIMEOUT_S = 1800


def _config(settings: Settings, file: Path | None, head: str) -> tuple[dict[str, Any], str]:
    """Returns the Serve config and the gateway's address."""
    try:
        config: dict[str, Any] = yaml.safe_load((file or configs.FOLDER / "serve.yaml").read_bytes())
        (own,) = (it for it in config["applications"] if it["name"] == names.APPLICATION)
        http = config["http_options"] = {"port": 8000} | (config.get("http_options") or {})
        args = own["args"] = dict(own.get("args") or {})
    except (yaml.YAMLError, LookupError, TypeError, ValueError):
        raise Misconfigured(f"{file} is not a Serve config with an application named jurat.") from None
    http["port"] = settings.port or http["port"]
    if head == HOST:
        http["host"] = HOST
    args |= {"release": f"{version('jurat')} {time.time():.3f}", "url": f"http://{head}:{http['port']}"}
    if model := settings.chat_model:
        args["chat_model"] = model
        chat = {
            "name": names.CHAT_MODEL,
            "import_path": "cluster.applications:chat",
            "route_prefix": served.ROUTE,
        }
        config["applications"].append(
            chat | {"args": {"model": model, "engine_args": settings.chat_engine_args}}
        )
    return config, args["url"]


def deploy(settings: Settings, address: str, file: Path | None, say: Callable[[str], None]) -> str:
    """Deploys Jurat, and returns the gateway's address on the head node."""
    os.environ.pop("RAY_ADDRESS", None)
    os.environ.update(RAY_AUTH_MODE="token", RAY_USAGE_STATS_ENABLED="0")
    if address.removeprefix("http://").startswith((HOST, "localhost")):
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    if not {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"} & os.environ.keys():
        os.environ["RAY_AUTH_TOKEN"] = ray_token(settings)
    from ray.dashboard.modules.serve.sdk import ServeSubmissionClient
    from ray.dashboard.utils import get_address_for_submission_client
    from ray.exceptions import RayError
    from ray.util.state import list_nodes

    try:
        cluster = ServeSubmissionClient(dashboard := get_address_for_submission_client(address))
        head = next(it.node_ip for it in list_nodes(dashboard) if it.is_head_node and it.state == "ALIVE")
        config, url = _config(settings, file, head)
        kept = {names.CHAT_MODEL, *(it.get("name") for it in config["applications"])}
        if others := cluster.get_serve_details()["applications"].keys() - kept:
            raise Misconfigured(
                f"This would remove the Serve application {min(others)!r}. Add it to a --config."
            )
        cluster.deploy_applications(config)
        say(f"Deploying. Ray's dashboard is at {dashboard}.")
        deadline = time.monotonic() + _DEPLOY_TIMEOUT_S
        while not _is_running(cluster.get_serve_details()["applications"].values()):
            if time.monotonic() > deadline:
                raise Unavailable("Jurat is still not running. The dashboard says what it waits for.")
            time.sleep(0.5)
    except (OSError, RuntimeError, ValueError, RayError) as error:
        raise Unavailable(f"The Ray cluster at {address} could not be used: {str(error)[-600:]}") from error
    return url


def _is_running(applications: Any) -> bool:
    for it in applications:
        if it["status"] == "DEPLOY_FAILED":
            causes = [it["message"], *(each["message"] for each in it["deployments"].values())]
            last_lines = (cause.strip().rpartition("\n")[2] for cause in causes if cause.strip())
            raise Misconfigured(f"The deployment failed. {' '.join(last_lines)}")
    return all(it["status"] == "RUNNING" for it in applications)
