"""Typed clients for the models' Serve deployments."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from ray.exceptions import RayError

from actors import names
from actors.errors import translated
from actors.handles import Proxy
from jurat.infra import traces
from jurat.infra.errors import Unavailable
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS, with_screener
from jurat.models.encoding import Encoding, ModelKind, TextKind
from jurat.models.entailment import Entailment
from jurat.models.export import is_exported
from jurat.models.speech.interface import Language

_SMALL_MODELS = frozenset({DEFAULT_EMBEDDERS.en, *with_screener(DEFAULT_RERANKERS.en)})


class EmbedderApi(Protocol):
    async def ready(self) -> None: ...
    async def embed(self, model: str, texts: list[str], kind: TextKind) -> NDArray[np.float32]: ...


class RerankerApi(Protocol):
    async def ready(self) -> None: ...
    async def rerank(self, model: str, pairs: list[tuple[str, str]]) -> Sequence[float]: ...


class RecognizerApi(Protocol):
    async def load(self) -> None: ...
    async def recognize(self, audio: bytes, language: Language | None) -> str: ...


class SynthesizerApi(Protocol):
    async def load(self) -> None: ...
    async def synthesize(self, sentence: str, speed: float) -> bytes: ...


def _serve() -> Any:
    """Imports Serve, which is slow, and which a run worker needs only to check a generated answer."""
    return import_module("ray.serve")


def _deployment(name: str, timeout_s: float) -> Any:
    """Returns a proxy for a deployment, which is looked up at its first call."""
    handle = cache(lambda: _serve().get_deployment_handle(name, names.APPLICATION))

    async def call(method: str, *arguments: object) -> Any:
        try:
            with traces.span(f"{name} {method}") if method != "ready" else nullcontext():
                async with asyncio.timeout(timeout_s):
                    return await getattr(handle(), method).remote(*arguments)
        except RayError as error:
            raise translated(error, f"The {name}") from error
        except (_serve().exceptions.RayServeException, KeyError, TimeoutError) as error:
            raise Unavailable(f"The {name} is starting or overloaded. Try again shortly.") from error

    return Proxy(call)


class ServedModels:
    """Calls the embedder and the reranker, which batch and scale with the load.

    A call to either costs several milliseconds. So a default English model runs in this process instead, for
    one caller at a time.
    """

    def __init__(self, loop: asyncio.AbstractEventLoop, model_cache: Path) -> None:
        """Takes the loop of Serve's router. Search code runs on threads, and every call goes there."""
        _serve()
        self._loop, self._model_cache, self._running_here = loop, model_cache, Lock()
        self._embedder: EmbedderApi = _deployment(names.EMBEDDER, 60)
        self._reranker: RerankerApi = _deployment(names.RERANKER, 60)

    def embed(self, model: str, texts: Sequence[str], kind: TextKind) -> NDArray[np.float32]:
        with self._here(model, "embedder") as encoders:
            if encoders:
                with traces.span(f"{names.EMBEDDER} embed"):
                    return encoders.embed(model, texts, kind)
        call = self._embedder.embed(model, list(texts), kind)
        return asyncio.run_coroutine_threadsafe(call, self._loop).result()

    def rerank(self, model: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
        with self._here(model, "reranker") as encoders:
            if encoders:
                with traces.span(f"{names.RERANKER} rerank"):
                    return encoders.rerank(model, pairs)
        call = self._reranker.rerank(model, list(pairs))
        return list(asyncio.run_coroutine_threadsafe(call, self._loop).result())

    async def check(self) -> None:
        await asyncio.gather(self._embedder.ready(), self._reranker.ready())

    @contextmanager
    def _here(self, model: str, kind: ModelKind) -> Iterator[Encoding | None]:
        """Lends this process's encoders, unless they are busy, or the model is large or not on this node."""
        is_at_hand = model in _SMALL_MODELS and is_exported(model, kind, self._model_cache)
        if not (is_at_hand and self._running_here.acquire(blocking=False)):
            yield None
            return
        try:
            yield self._encoders
        finally:
            self._running_here.release()

    @cached_property
    def _encoders(self) -> Encoding:
        from jurat.models.encoders import Encoders, threads_for_searches

        return Encoders(self._model_cache, threads_for_searches())


def served_entailment() -> Entailment:
    """Returns a client whose first call waits for a replica, and for the model to be fetched and exported."""
    client: Entailment = _deployment(names.ENTAILMENT, 120)
    return client


def has_local_speech() -> bool:
    return find_spec("piper") is not None


class ServedSpeech:
    def __init__(self) -> None:
        """Sets a long timeout: the first call waits for a replica, and for its model to be fetched."""
        self._recognizer: RecognizerApi = _deployment(names.RECOGNIZER, 600)
        self._synthesizer: SynthesizerApi = _deployment(names.SYNTHESIZER, 600)

    async def load(self) -> None:
        await asyncio.gather(self._recognizer.load(), self._synthesizer.load())

    async def recognize(self, audio: bytes, language: Language | None) -> str:
        return await self._recognizer.recognize(audio, language)

    async def synthesize(self, sentence: str, speed: float) -> bytes:
        return await self._synthesizer.synthesize(sentence, speed)
