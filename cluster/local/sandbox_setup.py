"""What workers need to confine tenants' tools: the sandbox's program, and which ports are Jurat's own."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from cluster.local.servers.programs import provide
from jurat.infra.errors import Misconfigured
from jurat.infra.settings import Settings

BUBBLEWRAP = "bubblewrap==0.11.1"


def confined(settings: Settings, ports: Iterable[int], say: Callable[[str], None]) -> Settings:
    """Adds Jurat's ports, bubblewrap and the id of this process, from which all of Ray's descend."""
    return settings.model_copy(
        update={
            "own_ports": (*settings.own_ports, *ports),
            "supervisor_pid": os.getpid(),
            "bubblewrap": settings.bubblewrap or bubblewrap(settings.cache, say),
        }
    )


def bubblewrap(cache: Path, say: Callable[[str], None] = print) -> Path | None:
    """Installs bubblewrap if it can. Only one tool needs it, so the platform starts without."""
    if sys.platform != "linux":
        return None
    try:
        return provide(BUBBLEWRAP, cache, say) / "bwrap"
    except Misconfigured as error:
        say(f"bubblewrap could not be installed, so run_code needs one on the PATH: {error.__cause__}")
        return None
