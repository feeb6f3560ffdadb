"""The process that starts Ray and deploys Jurat on it.

It starts Ray at once, and deploys when a line on standard input says that the stores and models are there.
Then it writes Ray's address to the descriptor that it was given.
"""

import os
import signal
import sys
import threading
from contextlib import suppress

import ray
from ray.exceptions import RayError

from actors import names
from actors.registry import start_actors
from cluster.ray.node import start_node, start_serve
from jurat.infra.settings import load_settings

_STOP_SIGNALS = {signal.SIGTERM, signal.SIGINT}


def main(port: int, dashboard_port: int, report: int) -> None:
    os.set_inheritable(report, False)
    address = start_node(dashboard_port)
    if not sys.stdin.readline():
        return
    # Serve starts its processes one after another, so the actors load on the other processors meanwhile.
    threading.Thread(target=start_actors, args=[settings := load_settings()], daemon=True).start()
    start_serve(port)
    from ray import serve

    from jurat.models.chat import served
    from serve.application import application, chat_application

    targets = [serve.RunTarget(application(), name=names.APPLICATION)]
    if settings.chat_model:
        chat = chat_application(settings.chat_model, settings.chat_engine_args)
        targets.append(serve.RunTarget(chat, name=names.CHAT_MODEL, route_prefix=served.ROUTE))
    serve.run_many(targets)
    for number in _STOP_SIGNALS:
        signal.signal(number, _stop)
    with os.fdopen(report, "w", encoding="utf-8") as supervisor:
        print(address, file=supervisor)
    while True:
        signal.pause()


def _stop(*_: object) -> None:
    """Lets the workers hand back their work, and exits. All state is stored, so Ray can then be killed."""
    workers = [names.INGEST_WORKER, *map(names.run_worker, range(load_settings().run_workers))]
    with suppress(RayError, ValueError):
        ray.get([ray.get_actor(name).stop.remote() for name in workers], timeout=3)
    os._exit(0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
