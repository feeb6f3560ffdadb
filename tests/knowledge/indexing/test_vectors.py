from dataclasses import replace
from uuid import UUID

import numpy as np
import pytest

from jurat.knowledge.extraction import Extraction
from jurat.knowledge.indexing.index import Index
from jurat.knowledge.indexing.prepared import analyse
from jurat.knowledge.indexing.segments import Segment, write_segment
from jurat.knowledge.queries import Query, Route
from jurat.knowledge.retrieval.search import search
from jurat.knowledge.retrieval.vector import EXACT_UP_TO
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS, Spec
from tests.support.encoders import ENCODERS

DOCUMENTS, CHUNKS = 60, 500
TOPICS = [
    "payment",
    "delivery",
    "warranty",
    "liability",
    "insurance",
    "audit",
    "termination",
    "privacy",
    "tax",
    "patents",
    "rent",
    "salary",
]


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    """An index that is too large for exact search, and its vectors: blends of real ones, with noise."""
    assert DOCUMENTS * CHUNKS > EXACT_UP_TO * 1.2
    random, folder = np.random.default_rng(0), tmp_path_factory.mktemp("vectors")
    texts = [f"{first} and {second}" for first in TOPICS for second in TOPICS]
    real = ENCODERS.embed(DEFAULT_EMBEDDERS.en, texts, "passage")
    own, other = real[random.integers(len(real), size=(2, DOCUMENTS, CHUNKS))]
    rows = own + 0.6 * other + random.normal(0, 0.02, own.shape).astype(np.float32)
    rows /= np.linalg.norm(rows, axis=2, keepdims=True)
    source = analyse(
        "a.txt", Extraction(text="A paragraph of some thirty letters.\n\n" * CHUNKS), Spec(chunk_size=100)
    )
    write_segment(folder / "segment", ((UUID(int=at), source.with_vectors(it)) for at, it in enumerate(rows)))
    return Index([Segment(folder / "segment")], folder / "index"), rows, source.chunks


@pytest.mark.parametrize(
    ("scope", "visible", "least"),
    [
        ({"exact": True}, range(DOCUMENTS), 0.98),
        ({}, range(DOCUMENTS), 0.95),
        ({"only": frozenset([UUID(int=7)])}, [7], 0.98),
        ({"hidden": frozenset(UUID(int=at) for at in range(10))}, range(10, DOCUMENTS), 0.95),
    ],
    ids=["exact", "approximate", "one document", "some hidden"],
)
def test_the_vector_route_finds_what_comparing_every_vector_finds(collection, scope, visible, least):
    index, rows, chunks = collection
    query = Query("", DEFAULT_EMBEDDERS, DEFAULT_RERANKERS, routes=frozenset([Route.VECTOR]), rerank=False)
    shared = 0
    for topic in TOPICS:
        question = f"What is said about {topic}?"
        cosines = rows[visible] @ ENCODERS.embed(DEFAULT_EMBEDDERS.en, [question], "query")[0]
        nearest = np.argsort(-cosines, axis=None)[:10]
        wanted = {(visible[at // CHUNKS], chunks[at % CHUNKS].start) for at in nearest}
        hits = search(index, replace(query, text=question, **scope), ENCODERS)
        assert all(hit.version_id.int in visible for hit in hits)
        shared += len(wanted & {(hit.version_id.int, hit.start) for hit in hits})
    assert shared / (10 * len(TOPICS)) >= least
