"""The default embedders' vectors of a few texts, as sentence-transformers gives them in full precision.

They are stored, since torch takes long to load. After changing a text or a default embedder, run
`python -m tests.models.full_precision`.
"""

import hashlib
from pathlib import Path

import numpy as np

from jurat.knowledge.spec import DEFAULT_EMBEDDERS

STORED = Path(__file__).with_suffix(".npz")
ENGLISH = [
    "Rent",
    "The supplier shall pay a penalty for each week by which delivery is late.",
    "Each party shall keep the other's information secret, and return it on request. " * 12,
]
CHINESE = [
    "租金",
    "乙方逾期交货的，每逾期一日应支付违约金。",
    "双方对知悉的商业秘密负有保密义务，并应按要求返还。" * 10,
]
TEXTS = {DEFAULT_EMBEDDERS.en: ENGLISH, DEFAULT_EMBEDDERS.zh: ENGLISH + CHINESE}


def vectors_of(model):
    with np.load(STORED) as stored:
        return stored[_key(model)]


def _key(model):
    return hashlib.sha256("\n".join([model, *TEXTS[model]]).encode()).hexdigest()


def write():
    from sentence_transformers import SentenceTransformer

    vectors = {
        _key(model): SentenceTransformer(model, device="cpu").float().encode(texts, normalize_embeddings=True)
        for model, texts in TEXTS.items()
    }
    np.savez(STORED, **vectors)


if __name__ == "__main__":
    write()
