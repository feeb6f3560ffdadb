"""Serializes a learned model as arrays of numbers, with hashes in place of words."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jurat.capabilities.clause_review.features import FeatureVocabulary, Rows
from jurat.capabilities.clause_review.presence import LabelCounts, PresenceClassifier
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.infra.errors import InvalidInput
from jurat.knowledge.indexing.terms import Language

FORMAT = 2
"""Format 1 has no `corrects`."""


@dataclass(frozen=True)
class PlaybookModel:
    ids: list[str]
    meanings: list[str]
    vocabulary: FeatureVocabulary
    weights: Rows
    """The ranker weights, with a row for each item."""
    offsets: NDArray[np.float64]
    """For each item, its ranker's keyword weight (`mark`) and intercept."""
    experience: list[LabelCounts]
    languages: list[frozenset[Language]]
    judge: PresenceClassifier
    corrects: list[bool]
    """For each item, whether its weights are a correction to the shipped model's log-odds."""

    def place_of(self, item: PlaybookItem) -> int:
        meaning = item.meaning
        places = [at for at, it in enumerate(self.meanings) if it == meaning]
        if not places:
            raise InvalidInput(
                f"The model did not learn the item {item.id!r} as it is now worded. Learn again."
            )
        return next((at for at in places if self.ids[at] == item.id), places[0])


def dump(model: PlaybookModel) -> bytes:
    arrays = {
        "format": FORMAT,
        "ids": model.ids,
        "meanings": model.meanings,
        "hashes": model.vocabulary.hashes,
        "rarity": model.vocabulary.rarity,
        "weights": model.weights.data.astype(np.float16),
        "columns": model.weights.indices,
        "starts": model.weights.indptr,
        "offsets": model.offsets,
        "experience": model.experience,
        "languages": [[it in known for it in Language] for known in model.languages],
        "coefficients": model.judge.coefficients,
        "threshold": model.judge.threshold,
        "corrects": model.corrects,
    }
    return pack(arrays)


def pack(arrays: Mapping[str, Any]) -> bytes:
    """Returns a zip of named arrays, as NumPy's `.npz`."""
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for name, array in arrays.items():
            member = io.BytesIO()
            np.save(member, np.asarray(array), allow_pickle=False)
            # A bare ZipInfo has a fixed date, so the same labels give the same bytes.
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED)
    return stored.getvalue()


def unpack(stored: bytes) -> dict[str, NDArray[Any]]:
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(stored), allow_pickle=False) as arrays:
            return dict(arrays)
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError):
        raise InvalidInput("The model is damaged. Learn again.") from None


@lru_cache(maxsize=4)
def load(stored: bytes) -> PlaybookModel:
    arrays = unpack(stored)
    if arrays["format"] not in (1, FORMAT):
        raise InvalidInput(f"The model has format {arrays['format']}, not {FORMAT}. Learn again.")
    vocabulary = FeatureVocabulary(arrays["hashes"], arrays["rarity"])
    weights = arrays["weights"].astype(np.float32), arrays["columns"], arrays["starts"]
    return PlaybookModel(
        arrays["ids"].tolist(),
        arrays["meanings"].tolist(),
        vocabulary,
        sparse.csr_array(weights, shape=(len(arrays["ids"]), vocabulary.width)),
        arrays["offsets"],
        [LabelCounts(*counts) for counts in arrays["experience"].tolist()],
        [frozenset(compress(Language, known)) for known in arrays["languages"]],
        PresenceClassifier(arrays["coefficients"], float(arrays["threshold"])),
        arrays.get("corrects", np.zeros(len(arrays["ids"]), bool)).tolist(),
    )
