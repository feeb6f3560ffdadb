"""Embedding and reranking in this process, with the most recently used models kept loaded."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from jurat.models.encoding import ModelKind, TextKind
from jurat.models.export import ensure_exported
from jurat.models.sessions import OnnxModel

KEPT_MODELS = 7

Item = TypeVar("Item")
Result = TypeVar("Result")


def threads_for_searches() -> int:
    """Returns how many threads one search can keep busy on this machine."""
    return min(os.cpu_count() or 1, 8)


class Encoders:
    """Embeds and reranks with ONNX models. Thread-safe: a result depends on neither batch nor `threads`."""

    def __init__(self, cache: Path, threads: int) -> None:
        self._cache = cache
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="encoder") if threads > 1 else None
        self._sessions: OrderedDict[Path, OnnxModel] = OrderedDict()
        self._lock = threading.Lock()
        self._loading = threading.Lock()

    def embed(self, model: str, texts: Sequence[str], kind: TextKind) -> NDArray[np.float32]:
        session = self._session(model, "embedder")
        rows = self._map(lambda text: session.embed(text, kind), texts, len)
        return np.array(rows, dtype=np.float32).reshape(len(texts), session.manifest.width)

    def rerank(self, model: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
        session = self._session(model, "reranker")
        # A model with two labels gives (irrelevant, relevant), whose difference is the same logit.
        return [
            float(logits[-1] - logits[0] if len(logits) > 1 else logits[0])
            for logits in self._map(lambda pair: session.logits(*pair), pairs, lambda pair: len(pair[1]))
        ]

    def _map(
        self, work: Callable[[Item], Result], items: Sequence[Item], size: Callable[[Item], int]
    ) -> list[Result]:
        if self._pool is None or len(items) < 2:
            return [work(item) for item in items]
        # The longest go first, so that the threads finish together.
        order = sorted(range(len(items)), key=lambda at: -size(items[at]))
        done = dict(zip(order, self._pool.map(work, [items[at] for at in order]), strict=True))
        return [done[at] for at in range(len(items))]

    def _session(self, model: str, kind: ModelKind) -> OnnxModel:
        folder = ensure_exported(model, kind, self._cache)
        if session := self._loaded(folder):
            return session
        # A lock of its own, so that a slow load holds up no call to a model that is already loaded.
        with self._loading:
            session = self._loaded(folder) or OnnxModel(folder)
            with self._lock:
                self._sessions[folder] = session
                while len(self._sessions) > KEPT_MODELS:
                    self._sessions.popitem(last=False)
        return session

    def _loaded(self, folder: Path) -> OnnxModel | None:
        with self._lock:
            if folder in self._sessions:
                self._sessions.move_to_end(folder)
            return self._sessions.get(folder)
