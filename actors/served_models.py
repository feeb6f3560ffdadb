"""The embedder and reranker deployments, for search code that runs on threads."""

import asyncio
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ray import serve
from ray.exceptions import RayError
from ray.serve.exceptions import RayServeException
from ray.serve.handle import DeploymentHandle

from actors import names
from actors.faults import passed_on
from jurat.infra.errors import Unavailable
from jurat.models import TextKind

_PATIENCE_S = 60


class ServedModels:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Serve's router lives on `loop`, so every call goes there."""
        self._loop = loop
        self._handles: dict[str, DeploymentHandle[Any]] = {}

    def embed(self, model: str, texts: Sequence[str], kind: TextKind) -> NDArray[np.float32]:
        call = self._call(names.EMBEDDER, "embed", model, list(texts), kind)
        rows: NDArray[np.float32] = asyncio.run_coroutine_threadsafe(call, self._loop).result()
        return rows

    def rerank(self, model: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
        call = self._call(names.RERANKER, "rerank", model, list(pairs))
        return list(asyncio.run_coroutine_threadsafe(call, self._loop).result())

    async def check(self) -> None:
        await asyncio.gather(self._call(names.EMBEDDER, "ready"), self._call(names.RERANKER, "ready"))

    async def _call(self, deployment: str, method: str, *arguments: object) -> Any:
        try:
            if deployment not in self._handles:
                self._handles[deployment] = serve.get_deployment_handle(deployment, names.APPLICATION)
            async with asyncio.timeout(_PATIENCE_S):
                return await getattr(self._handles[deployment], method).remote(*arguments)
        except RayError as error:
            raise passed_on(error, f"The {deployment}") from error
        except (RayServeException, KeyError, TimeoutError) as error:
            raise Unavailable(f"The {deployment} is starting or overloaded. Try again shortly.") from error
