"""Embedding in batches with torch, for a node with a GPU. Its vectors agree with those of the int8 export."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jurat.models.encoders import KEPT_MODELS, Encoders
from jurat.models.encoding import TextKind
from jurat.models.export import MANIFEST_FILE, ModelManifest, ensure_exported

log = logging.getLogger(__name__)


@lru_cache(maxsize=KEPT_MODELS)
def _loaded(model: str, cache: Path) -> tuple[Any, ModelManifest]:
    from sentence_transformers import SentenceTransformer

    folder = ensure_exported(model, "embedder", cache)
    manifest = ModelManifest.model_validate_json((folder / MANIFEST_FILE).read_bytes())
    loaded = SentenceTransformer(model, model_kwargs={"dtype": "float32"})
    if loaded.device.type == "cpu":
        log.warning(
            "JURAT_EMBED_ON_GPU is set, but torch finds no GPU, so %s runs slowly on the processor. It needs"
            " a CUDA build of torch, and the driver's libraries on LD_LIBRARY_PATH.",
            model,
        )
    loaded.max_seq_length = manifest.max_tokens
    return loaded, manifest


class GpuEncoders(Encoders):
    def embed(self, model: str, texts: Sequence[str], kind: TextKind) -> NDArray[np.float32]:
        loaded, manifest = _loaded(model, self._cache)
        prompt = manifest.query if kind == "query" else manifest.passage
        cleaned = [it.strip().replace("\0", " ") for it in texts]
        rows = loaded.encode(cleaned, prompt=prompt.text, batch_size=64, normalize_embeddings=True)
        return np.asarray(rows, dtype=np.float32).reshape(len(texts), manifest.width)
