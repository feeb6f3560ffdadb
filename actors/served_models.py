"""Clients for the models' Serve deployments."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ray import serve
from ray.exceptions import RayError
from ray.serve.exceptions import RayServeException
from ray.serve.handle import DeploymentHandle

from actors import names
from actors.errors import passed_on
from jurat.infra import traces
from jurat.infra.errors import Unavailable
from jurat.models import TextKind
from jurat.models.speech.interface import Language


class _Deployments:
    def __init__(self, patience_s: float) -> None:
        self._patience_s = patience_s
        self._handles: dict[str, DeploymentHandle[Any]] = {}

    async def _call(self, deployment: str, method: str, *arguments: object) -> Any:
        try:
            if deployment not in self._handles:
                self._handles[deployment] = serve.get_deployment_handle(deployment, names.APPLICATION)
            with traces.span(f"{deployment} {method}") if method != "ready" else nullcontext():
                async with asyncio.timeout(self._patience_s):
                    return await getattr(self._handles[deployment], method).remote(*arguments)
        except RayError as error:
            raise passed_on(error, f"The {deployment}") from error
        except (RayServeException, KeyError, TimeoutError) as error:
            raise Unavailable(f"The {deployment} is starting or overloaded. Try again shortly.") from error


class ServedModels(_Deployments):
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Takes the loop of Serve's router. Search code runs on threads, and every call goes there."""
        super().__init__(patience_s=60)
        self._loop = loop

    def embed(self, model: str, texts: Sequence[str], kind: TextKind) -> NDArray[np.float32]:
        call = self._call(names.EMBEDDER, "embed", model, list(texts), kind)
        rows: NDArray[np.float32] = asyncio.run_coroutine_threadsafe(call, self._loop).result()
        return rows

    def rerank(self, model: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
        call = self._call(names.RERANKER, "rerank", model, list(pairs))
        return list(asyncio.run_coroutine_threadsafe(call, self._loop).result())

    async def check(self) -> None:
        await asyncio.gather(self._call(names.EMBEDDER, "ready"), self._call(names.RERANKER, "ready"))


def has_local_speech() -> bool:
    return find_spec("piper") is not None


class ServedSpeech(_Deployments):
    def __init__(self) -> None:
        """Sets a long timeout: the first call waits for a replica, and for its model to be fetched."""
        super().__init__(patience_s=600)

    async def load(self) -> None:
        await asyncio.gather(self._call(names.RECOGNIZER, "load"), self._call(names.SYNTHESIZER, "load"))

    async def recognize(self, audio: bytes, language: Language | None) -> str:
        return str(await self._call(names.RECOGNIZER, "recognize", audio, language))

    async def synthesize(self, sentence: str, speed: float) -> bytes:
        return bytes(await self._call(names.SYNTHESIZER, "synthesize", sentence, speed))
