"""The Serve application: placement and concurrency of the gateway and the models."""

from typing import Any

from ray import serve

from actors import names
from serve.models import Embedder, Reranker
from serve.replicas import bound_read_ahead, listen_on_own_address

# They reserve no processor: on a laptop that would leave none for the pipeline.
_REPLICA: dict[str, Any] = {
    "ray_actor_options": {"num_cpus": 0},
    "health_check_period_s": 2,
    "health_check_timeout_s": 60,
    # Addresses hold document names, which must not outlive a purge in a log.
    "logging_config": {"enable_access_log": False},
}


class Gateway:
    def __init__(self, *models: object) -> None:
        """The index shards call the models. Binding them here makes them part of this application."""
        listen_on_own_address()
        bound_read_ahead()

    def __serve_build_asgi_app__(self) -> object:
        from serve.gateway.api import build_api

        return build_api()


def application() -> serve.Application:
    embedder = serve.deployment(name=names.EMBEDDER, max_ongoing_requests=64, **_REPLICA)(Embedder)
    reranker = serve.deployment(name=names.RERANKER, max_ongoing_requests=64, **_REPLICA)(Reranker)
    # Waiting requests and event streams count as ongoing, and cost next to nothing.
    gateway = serve.deployment(name="gateway", max_ongoing_requests=4096, **_REPLICA)(
        serve.ingress()(Gateway)
    )
    return gateway.bind(embedder.bind(), reranker.bind())
