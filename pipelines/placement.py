"""Which nodes take which work. A node with no label takes all but the GPU's."""

import ray

ROLE = "jurat/role"
_APART = ("head", "gpu")
CPU_NODES = {ROLE: f"!in({','.join(_APART)})"}


def cpu_nodes() -> list[str]:
    return [it["NodeID"] for it in ray.nodes() if it["Alive"] and it["Labels"].get(ROLE) not in _APART]
