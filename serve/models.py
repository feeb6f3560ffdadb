"""The embedder and the reranker. Requests that arrive together run as one batch over all the processors."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ray import serve

from jurat.infra.errors import JuratError
from jurat.infra.settings import load_settings
from jurat.knowledge.lifecycle.choices import default_spec, rerankers
from jurat.knowledge.spec import with_screener
from jurat.models import TextKind
from serve.replicas import listen_on_own_address

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from actors.served_models import EmbedderApi, RerankerApi

Key = TypeVar("Key", bound=Hashable)


def run_together(
    requests: Sequence[tuple[Key, list[Any]]], run: Callable[[Key, list[Any]], Any]
) -> list[Any | JuratError]:
    """Calls `run` once for each model, on all its requests' items. A failure reaches only those requests."""
    places: defaultdict[Key, list[int]] = defaultdict(list)
    for place, (key, _) in enumerate(requests):
        places[key].append(place)
    results: list[Any] = [None] * len(requests)
    for key, group in places.items():
        try:
            outputs, start = run(key, [item for place in group for item in requests[place][1]]), 0
            for place in group:
                end = start + len(requests[place][1])
                results[place], start = outputs[start:end], end
        except JuratError as error:
            for place in group:
                results[place] = error
    return results


class _Model:
    def __init__(self) -> None:
        from jurat.models.encoders import Encoders, threads_for_searches

        listen_on_own_address()
        self._settings = load_settings()
        self._encoders = Encoders(self._settings.model_cache, threads_for_searches())

    def _run(self, key: Any, items: list[Any]) -> Any:
        raise NotImplementedError

    # Two batches at once, so that a model that is still loading holds up no other.
    @serve.batch(max_batch_size=8, batch_wait_timeout_s=0, max_concurrent_batches=2)
    async def _batched(self, requests: list[tuple[Any, list[Any]]]) -> list[Any]:
        return await asyncio.to_thread(run_together, requests, self._run)

    async def _ask(self, key: Hashable, items: list[Any]) -> Any:
        result = await self._batched((key, items))
        if isinstance(result, JuratError):
            raise result
        return result

    async def ready(self) -> None:
        """Answers once the replica's constructor has loaded the English model."""


class Embedder(_Model):
    def __init__(self) -> None:
        super().__init__()
        self._run((default_spec(self._settings).embedders.en, "query"), ["ready"])

    def _run(self, key: tuple[str, TextKind], items: list[str]) -> "NDArray[np.float32]":
        return self._encoders.embed(key[0], items, key[1])

    async def embed(self, model: str, texts: list[str], kind: TextKind) -> Any:
        return await self._ask((model, kind), texts)


class Reranker(_Model):
    def __init__(self) -> None:
        super().__init__()
        for model in with_screener(rerankers(self._settings).en):
            self._run(model, [("ready", "ready")])

    def _run(self, key: str, items: list[tuple[str, str]]) -> list[float]:
        return self._encoders.rerank(key, items)

    async def rerank(self, model: str, pairs: list[tuple[str, str]]) -> Any:
        return await self._ask(model, pairs)


if TYPE_CHECKING:
    # This holds the deployments to the interfaces by which they are called.
    _APIS: tuple[type[EmbedderApi], type[RerankerApi]] = Embedder, Reranker
