"""Runs first in each Ray worker of a `jurat up`."""

from ray._private.authentication.http_token_authentication import start_metrics_wsgi_server

from cluster.ports import HOST


def keep_to_loopback() -> None:
    """Under token authentication Serve offers HAProxy's metrics on every interface, whatever is set."""
    start_metrics_wsgi_server.__defaults__ = (HOST, False)
