"""The vectors of versions whose remote embedder failed midway, so that a retry pays only for the rest."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cachetools import TTLCache

from jurat.infra.ids import VersionId
from jurat.infra.settings import MEGABYTE
from jurat.knowledge.lifecycle.embedded_passages import hash_of
from jurat.knowledge.lifecycle.pipeline import ModelInput

if TYPE_CHECKING:
    from jurat.knowledge.indexing.prepared import Vector

_MOST_BYTES = 128 * MEGABYTE
_KEPT_S = 600


class PartialVectors:
    """Keeps them in this process, by the hash of the model and the text."""

    def __init__(self) -> None:
        self._kept: TTLCache[VersionId, dict[int, Vector]] = TTLCache(
            _MOST_BYTES,
            _KEPT_S,
            getsizeof=lambda it: min(sum(row.nbytes for row in it.values()), _MOST_BYTES),
        )

    def of(self, inputs: Mapping[VersionId, Sequence[ModelInput]]) -> "dict[ModelInput, Vector]":
        found: dict[ModelInput, Vector] = {}
        for version, each in inputs.items():
            if vectors := self._kept.get(version):
                found |= {it: vectors[key] for it in each if (key := hash_of(it)) in vectors}
        return found

    def keep(self, version: VersionId, vectors: "Mapping[ModelInput, Vector]") -> None:
        if vectors:
            self._kept[version] = {hash_of(given): it for given, it in vectors.items()}
