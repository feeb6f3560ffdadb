"""Runs first in each Ray worker of a `jurat up`, and corrects Serve's HAProxy if the worker loads it."""

import json
import logging
import re
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

from cluster.garbage_collection import collect_rarely
from cluster.local.ports import HOST


def _problem(status: int) -> str:
    body = {
        "type": "urn:jurat:problem:unavailable",
        "title": "Service Unavailable",
        "status": status,
        "detail": "The gateway is starting, or stopped during this request. Try again shortly.",
        "code": "unavailable",
        "retryable": True,
    }
    # Closed, or a client would stay with an outgoing proxy that has no route.
    headers = "hdr Retry-After 2 hdr Connection close"
    return f"status {status} content-type application/problem+json string '{json.dumps(body)}' {headers}"


_REFUSAL = "A request got a 503 from %s: termination state %ts, %bq waiting"


def _log_refusals(haproxy: Any) -> None:
    """Sends HAProxy's 503s and its news of replicas to the proxy actor's log, and nothing else.

    By default every address, with its document's name, would go to syslog.
    """
    create = haproxy.HAProxyApi.__init__

    def copy_lines(listener: socket.socket) -> None:
        while True:
            line = {
                "level": "WARNING",
                "service": "proxy",
                "message": listener.recv(4096).decode(errors="replace").strip(),
            }
            with suppress(OSError):
                print(
                    json.dumps({"time": datetime.now(UTC).isoformat(), **line}),
                    file=sys.__stderr__,
                    flush=True,
                )

    def create_with_log(api: Any, cfg: Any, *arguments: Any, **options: Any) -> None:
        (listener := socket.socket(type=socket.SOCK_DGRAM)).bind((HOST, 0))
        threading.Thread(target=copy_lines, args=[listener], daemon=True).start()
        cfg.log_target = f"{HOST}:{listener.getsockname()[1]} format raw"
        create(api, cfg, *arguments, **options)

    haproxy.HAProxyApi.__init__ = create_with_log
    haproxy.HAPROXY_CONFIG_TEMPLATE = (
        haproxy.HAPROXY_CONFIG_TEMPLATE.replace("local0 info", "local0 warning")
        .replace("option httplog", f'log-format "{_REFUSAL}"')
        .replace(
            "default_backend default_backend",
            "http-after-response set-log-level warning if { status 503 }"
            "\n    default_backend default_backend",
        )
    )


def _patch(haproxy: Any) -> None:
    # Under token authentication the metrics are offered on every interface, whatever is set.
    haproxy.start_metrics_wsgi_server = partial(haproxy.start_metrics_wsgi_server, addr=HOST)
    # While the gateway restarts Serve answers 404 or 500, and a client would believe either.
    template = re.sub(
        "http-request return status 404 .*",
        f"http-request return {_problem(503)}",
        haproxy.HAPROXY_CONFIG_TEMPLATE,
    )
    last_rule, is_serves = (
        "default_backend default_backend",
        "{ status ge 500 } !{ res.hdr(content-type) -m sub json }",
    )
    template = template.replace(
        last_rule, f"http-response return {_problem(503)} if {is_serves}\n    {last_rule}"
    )
    # The gateway would otherwise see every caller under the proxy's address.
    template = template.replace("option abortonclose", "option abortonclose\n    option forwardfor")
    haproxy.HAPROXY_CONFIG_TEMPLATE = re.sub(
        r"errorfile (50\d) .*", lambda found: f"http-error {_problem(int(found[1]))}", template
    )


class _PatchingLoader(SourceFileLoader):
    def exec_module(self, module: Any) -> None:
        super().exec_module(module)
        _patch(module)
        _log_refusals(module)


class _Finder:
    """Corrects Serve's HAProxy module when it is imported. Importing Serve here would slow every worker."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "ray.serve._private.haproxy" else None
        if spec and spec.origin:
            spec.loader = _PatchingLoader(name, spec.origin)
        return spec


def install() -> None:
    collect_rarely()
    # Serve sends stderr to its log. On a full disk, each report of a failed line would fail and be reported.
    logging.raiseExceptions = False
    sys.meta_path.insert(0, _Finder())
