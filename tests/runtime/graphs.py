"""Short ways to write graphs and read runs."""

from itertools import pairwise


def node(id, kind, **fields):
    return {"id": id, "kind": kind, **fields}


def graph(*nodes, edges=None):
    """With no `edges`, a chain. An edge is `from to` or `from to when`."""
    written = edges or [f"{a['id']} {b['id']}" for a, b in pairwise(nodes)]
    return {
        "nodes": nodes,
        "edges": [dict(zip(("from", "to", "when"), edge.split(), strict=False)) for edge in written],
    }


def finished(jurat, given_graph, given=None, **options):
    return jurat.runs.start(given, graph=given_graph, **options).state(wait=60)


def statuses(state):
    return {step.node: step.status for step in state.steps}


def restart_worker(platform):
    platform.kill(platform.actors()["run-worker-0"])
