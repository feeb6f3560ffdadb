"""Collections of any size, made of real contract text whose real embeddings are perturbed."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path
from uuid import UUID, uuid4

import numpy as np

from jurat.infra.ids import SegmentId, VersionId
from jurat.knowledge.extraction import Extraction
from jurat.knowledge.indexing.prepared import PreparedVersion, analyse, embed
from jurat.knowledge.indexing.segments import write_segment
from jurat.knowledge.indexing.terms import Language
from jurat.knowledge.lifecycle.manifests import SegmentLoad
from jurat.knowledge.lifecycle.merger import plan
from jurat.knowledge.spec import Spec
from jurat.models import Encoding

SEED_CHARACTERS = 20_000
BATCH_CHUNKS = 7_000
# Noise alone would leave each real vector a tight cluster of copies, which any index finds.
BLEND = 0.6
NOISE = 0.3


def real_documents(corpus: Path, count: int, encoders: Encoding) -> list[PreparedVersion]:
    """Pieces of a labelled set's English documents, taken from each in turn and embedded for real."""
    with corpus.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines if line.strip()]
    pieces = (
        [text[start : start + SEED_CHARACTERS] for start in range(0, len(text), SEED_CHARACTERS)]
        for text in texts
    )
    in_turn = (piece for row in zip_longest(*pieces) for piece in row if piece)
    analysed = (analyse("seed.txt", Extraction(text=piece), Spec()) for piece in in_turn)
    english = (it for it in analysed if {chunk.language for chunk in it.chunks} == {Language.EN})
    return [embed(prepared, Spec(), encoders) for prepared in islice(english, count)]


def settled_sizes(chunks: int) -> list[int]:
    """The segments that merging leaves when this many chunks arrive in batches."""
    loads: list[SegmentLoad] = []
    for start in range(0, chunks, BATCH_CHUNKS):
        loads.append(_load(min(BATCH_CHUNKS, chunks - start)))
        while group := plan(loads, busy=start + BATCH_CHUNKS < chunks):
            loads = [load for load in loads if load not in group]
            loads.append(_load(sum(load.live_chunks for load in group)))
    return sorted((load.live_chunks for load in loads), reverse=True)


def write_segments(folder: Path, real: Sequence[PreparedVersion], chunks: int, seed: int = 0) -> list[Path]:
    """The segments of a collection of `chunks` chunks. Each `Segment.entries` lists its versions."""
    random = np.random.default_rng([seed, chunks])
    folders = []
    for number, size in enumerate(settled_sizes(chunks)):
        folders.append(folder / f"segment-{number}")
        write_segment(folders[-1], synthetic_documents(real, size, random))
    return folders


def synthetic_documents(
    real: Sequence[PreparedVersion], chunks: int, random: np.random.Generator
) -> Iterator[tuple[VersionId, PreparedVersion]]:
    """Copies of real documents. Each vector is its own, plus some of another real one, plus noise."""
    pool = np.concatenate([it.vectors[Language.EN] for it in real]).astype(np.float32)
    while chunks:
        source = real[int(random.integers(len(real)))]
        own = source.vectors[Language.EN][:chunks].astype(np.float32)
        noise = random.standard_normal(own.shape, dtype=np.float32) / np.float32(own.shape[1] ** 0.5)
        rows = own + BLEND * pool[random.integers(len(pool), size=len(own))] + NOISE * noise
        version = VersionId(UUID(bytes=random.bytes(16), version=4))
        copy = replace(source, title=version.hex, chunks=source.chunks[:chunks])
        yield version, copy.with_vectors(rows / np.linalg.norm(rows, axis=1, keepdims=True))
        chunks -= copy.chunk_count


def _load(chunks: int) -> SegmentLoad:
    return SegmentLoad(SegmentId(uuid4()), chunks, dead_chunks=0, holds_deleted=False)
