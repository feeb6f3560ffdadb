"""Lets the steps of one request share the vectors of its question, though they run in different calls."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from jurat.models.encoding import Encoding, TextKind


class KnownVectors:
    """An encoding that embeds each question once. `vectors` has them all, by model and text, to pass on."""

    def __init__(self, encoding: Encoding, vectors: Mapping[tuple[str, str], bytes]) -> None:
        self._encoding, self.vectors = encoding, dict(vectors)

    def embed(self, model: str, texts: Sequence[str], kind: TextKind) -> NDArray[np.float32]:
        if kind != "query" or len(texts) != 1:
            return self._encoding.embed(model, texts, kind)
        if (key := (model, texts[0])) not in self.vectors:
            self.vectors[key] = self._encoding.embed(model, texts, kind).astype(np.float32).tobytes()
        return np.frombuffer(self.vectors[key], np.float32)[None]

    def rerank(self, model: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return self._encoding.rerank(model, pairs)
