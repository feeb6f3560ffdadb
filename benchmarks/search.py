"""How search before reranking slows, and what it misses, when a collection grows tenfold."""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
from platformdirs import user_cache_path

from benchmarks.adding import time_adding
from benchmarks.synthetic import real_documents, write_segments
from jurat.knowledge.indexing.index import Index
from jurat.knowledge.indexing.prepared import PreparedVersion
from jurat.knowledge.indexing.segments import Segment
from jurat.knowledge.queries import Query, Route
from jurat.knowledge.retrieval.search import search
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS
from jurat.models import Encoding
from jurat.models.encoders import Encoders

ROUNDS = 3


class Collection:
    def __init__(
        self, folder: Path, real: Sequence[PreparedVersion], chunks: int, questions: Sequence[str]
    ) -> None:
        started = time.perf_counter()
        self.folders = write_segments(folder, real, chunks)
        self.segments = [Segment(path) for path in self.folders]
        self.index = Index(self.segments, folder / "index")
        sizes = [segment.chunk_count for segment in self.segments]
        print(f"{chunks:,} chunks in segments of {sizes}: {time.perf_counter() - started:.0f} s", flush=True)
        versions = [version for segment in self.segments for version in segment.entries]
        choose = random.Random(0).choice
        self.whole = [Query(text, DEFAULT_EMBEDDERS, DEFAULT_RERANKERS, rerank=False) for text in questions]
        self.scoped = [replace(query, only=frozenset([choose(versions)])) for query in self.whole]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--chunks", type=int, default=100_000, help="in the smaller collection")
    parser.add_argument("--documents", type=int, default=120, help="real ones to embed")
    parser.add_argument("--questions", type=int, default=200)
    arguments = parser.parse_args()
    labelled = arguments.data / "legalbench-rag-mini"
    if not labelled.is_dir():
        parser.error(f"{labelled} does not exist")
    encoders = Encoders(user_cache_path("jurat") / "models", threads=1)
    real = real_documents(labelled / "corpus.jsonl", arguments.documents, encoders)
    with (labelled / "queries.jsonl").open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines if line.strip()]
    questions = random.Random(0).sample(texts, min(arguments.questions, len(texts)))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small, large = (
            Collection(folder / str(chunks), real, chunks, questions)
            for chunks in (arguments.chunks, arguments.chunks * 10)
        )
        whole = _p95_ms([(it.index, it.whole) for it in (small, large)], encoders)
        scoped = _p95_ms([(it.index, it.scoped) for it in (small, large)], encoders)
        figures = {
            "ratio": round(whole[1] / whole[0], 2),
            "chunks": [small.index.chunk_count, large.index.chunk_count],
            "segments": [len(small.segments), len(large.segments)],
            "p95_ms": whole,
            "recall_at_10": _recall(large.index, large.whole, encoders),
            "small_recall_at_10": _recall(small.index, small.whole, encoders),
            "scoped_ratio": round(scoped[1] / scoped[0], 2),
            "scoped_p95_ms": scoped,
            "scoped_recall_at_10": _recall(large.index, large.scoped, encoders),
            **time_adding(large.folders),
        }
    print(json.dumps(figures))


def _p95_ms(sides: Sequence[tuple[Index, list[Query]]], encoders: Encoding) -> list[float]:
    """The sides take turns, so that a slow moment hits both. A query's time is its median of the rounds."""
    seconds = np.zeros((ROUNDS, len(sides[0][1]), len(sides)))
    for turn, number, side in np.ndindex(seconds.shape):
        index, queries = sides[side]
        started = time.perf_counter()
        search(index, queries[number], encoders)
        seconds[turn, number, side] = time.perf_counter() - started
    return [round(1000 * float(p95), 2) for p95 in np.percentile(np.median(seconds, axis=0), 95, axis=0)]


def _recall(index: Index, queries: Sequence[Query], encoders: Encoding) -> float:
    """Of the vector route, the only one that approximates."""
    shares = []
    for query in queries:
        alone = replace(query, routes=frozenset([Route.VECTOR]))
        found, wanted = (
            {(hit.version_id, hit.start) for hit in search(index, replace(alone, exact=exact), encoders)}
            for exact in (False, True)
        )
        shares.append(len(found & wanted) / len(wanted))
    return round(mean(shares), 4)


if __name__ == "__main__":
    main()
