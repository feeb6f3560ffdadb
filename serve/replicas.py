"""Corrections to Serve's replicas, which have no setting. Ray's version is pinned for their sake."""

import asyncio
from typing import Any

import ray
from ray._common.tls_utils import add_port_to_grpc_server
from ray.serve._private import direct_ingress_http_util, replica

_PIECES_READ_AHEAD = 8


def listen_on_own_address() -> None:
    """Binds the replica's gRPC port to the node's address. Serve would open it on every interface."""
    address = ray.util.get_node_ip_address()
    host = f"[{address}]" if ":" in address else address

    def add_port(server: Any, _: str) -> Any:
        return add_port_to_grpc_server(server, f"{host}:0")

    replica.add_port_to_grpc_server = add_port  # type: ignore[attr-defined]


def skip_route_names() -> None:
    """Stops Serve matching each request against every route, which it does only to label its metrics."""
    replica.Replica._determine_http_route = lambda *_: "/"  # type: ignore[method-assign]


class _Bounded(direct_ingress_http_util.ASGIDIReceiveProxy):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._queue = asyncio.Queue(_PIECES_READ_AHEAD)


def bound_read_ahead() -> None:
    """Limits how much of a request's body Serve reads into memory ahead of the handler."""
    replica.ASGIDIReceiveProxy = _Bounded  # type: ignore[attr-defined, assignment]
