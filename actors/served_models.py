"""Typed clients for the models' Serve deployments."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from ray.exceptions import RayError

from actors import names
from actors.errors import translated
from actors.handles import Proxy
from jurat.infra import traces
from jurat.infra.errors import Unavailable
from jurat.models import TextKind
from jurat.models.entailment import Entailment
from jurat.models.speech.interface import Language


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
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Takes the loop of Serve's router. Search code runs on threads, and every call goes there."""
        _serve()
        self._loop = loop
        self._embedder: EmbedderApi = _deployment(names.EMBEDDER, 60)
        self._reranker: RerankerApi = _deployment(names.RERANKER, 60)

    def embed(self, model: str, texts: Sequence[str], kind: TextKind) -> NDArray[np.float32]:
        call = self._embedder.embed(model, list(texts), kind)
        return asyncio.run_coroutine_threadsafe(call, self._loop).result()

    def rerank(self, model: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
        call = self._reranker.rerank(model, list(pairs))
        return list(asyncio.run_coroutine_threadsafe(call, self._loop).result())

    async def check(self) -> None:
        await asyncio.gather(self._embedder.ready(), self._reranker.ready())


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
