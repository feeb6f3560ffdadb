"""Ports on loopback."""

import random
import socket

from jurat.infra.errors import Misconfigured

HOST = "127.0.0.1"
DEFAULT_PORT = 8400
# Below the range that systems use for outgoing connections, so a port stays free until its server binds it.
_QUIET = range(12000, 30000)


def is_free(port: int) -> bool:
    """Whether a port is free. It binds without SO_REUSEPORT, with which Serve would silently share one."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((HOST, port))
        except OSError:
            return False
    return True


def free_block(size: int) -> range:
    while True:
        start = random.randrange(_QUIET.start, _QUIET.stop - size, size)
        if all(map(is_free, range(start, start + size))):
            return range(start, start + size)


def gateway_port(asked: int | None, spare: int) -> int:
    if not asked:
        return DEFAULT_PORT if asked is None and is_free(DEFAULT_PORT) else spare
    if not is_free(asked):
        raise Misconfigured(f"Port {asked} is in use, or not open to this user. Choose another with --port.")
    return asked
