"""One Ray node and Serve, on loopback. It runs in the environment of `ray_environment`."""

import logging

import ray
from ray._private.node import Node
from ray._private.parameter import RayParams
from ray._private.utils import write_ray_address

from actors import names
from cluster.ports import HOST

# Only small rows pass through the object store: documents and vectors go to the blobs.
_OBJECT_STORE_BYTES = 512 * 1024 * 1024


def start_node(dashboard_port: int) -> str:
    """Connects this process to a new node, and returns its address.

    `ray.init` alone would give the dashboard's agent a fixed port, and a second instance could run no jobs.
    """
    params = RayParams(
        node_ip_address=HOST,
        dashboard_host=HOST,
        dashboard_port=dashboard_port,  # type: ignore[arg-type]
        include_dashboard=True,
        dashboard_agent_listen_port=0,
        object_store_memory=_OBJECT_STORE_BYTES,
        include_log_monitor=False,  # type: ignore[arg-type]
        no_monitor=True,
    )
    address = str(Node(params, head=True, shutdown_at_exit=False, spawn_reaper=False).gcs_address)
    # Without this file in the instance's own folder, a job joins any Ray that runs on the machine.
    write_ray_address(address)
    ray.init(
        address,
        namespace=names.NAMESPACE,
        log_to_driver=False,
        logging_level=logging.WARNING,
        _node_ip_address=HOST,
    )
    return address


def start_serve(port: int) -> None:
    from ray import serve

    serve.start(http_options={"host": HOST, "port": port}, logging_config={"enable_access_log": False})
