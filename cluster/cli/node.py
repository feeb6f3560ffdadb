"""`jurat node` runs one node of a cluster."""

from enum import StrEnum
from typing import Annotated

import typer

from cluster.cli.display.terminal import say
from cluster.cli.options import Data
from cluster.local import ports


class NodeRole(StrEnum):
    HEAD = "head"
    GPU = "gpu"


def node(
    join: Annotated[
        str | None, typer.Option(help="The head's HOST:PORT. Without it, this is the head.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="This machine's address on the nodes' private network.")
    ] = ports.HOST,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The head's.")] = 6380,
    dashboard_port: Annotated[int, typer.Option(min=1, max=65535, help="The head's.")] = 8265,
    cpus: Annotated[int | None, typer.Option(min=0, help="Default: all.")] = None,
    gpus: Annotated[int | None, typer.Option(min=0, help="Default: all.")] = None,
    role: Annotated[
        NodeRole | None, typer.Option(help="Keeps gateways, actors and parsing off this node.")
    ] = None,
    env: Annotated[bool, typer.Option("--env", help="Only print what a Ray that you start needs.")] = False,
    data: Data = None,
) -> None:
    """Run one node of a cluster until Ctrl-C."""
    from cluster.ray import node_supervisor as nodes
    from cluster.ray.environment import COMMON
    from jurat.infra.settings import load_settings

    if env:
        print("\n".join(f"{name}={value}" for name, value in COMMON.items()))
        return
    shape = nodes.NodeOptions(host, join, port, dashboard_port, cpus, gpus, role and role.value)
    nodes.run(load_settings(data=data), shape, say)
    say("Stopped.")
