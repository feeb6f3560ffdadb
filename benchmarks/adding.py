"""Adding one small file through a running platform: to a large collection, and to an empty one."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import psycopg

from benchmarks.running import Running, data_folder, jurat_up
from jurat.client import Collection
from jurat.infra.blobs import FolderBlobs
from jurat.knowledge.indexing.segments import Segment
from jurat.knowledge.lifecycle.segment_files import store

ROUNDS = 9

# The rows that an ingest of these versions would have left.
_PLANT = """
    WITH given AS (
        SELECT g.tenant_id, g.id AS generation, g.collection_id, g.digest, gen_random_uuid() AS document, v.*
        FROM generations g, unnest(%(versions)s::uuid[], %(chunks)s::int[]) AS v(version, chunks)
    ), segment AS (
        INSERT INTO segments SELECT tenant_id, %(segment)s, id FROM generations
    ), document AS (
        INSERT INTO documents (tenant_id, id, collection_id, name, version_id)
        SELECT tenant_id, document, collection_id, version || '.txt', version FROM given
    ), version AS (
        INSERT INTO versions SELECT tenant_id, version, document, 1, '', 20000 FROM given
    ), preparation AS (
        INSERT INTO preparations
        SELECT tenant_id, version, digest, '', '', chunks, '{}', false, '[]' FROM given
    )
    INSERT INTO entries SELECT tenant_id, version, generation, document, %(segment)s, chunks FROM given
"""


def _plant(running: Running, folders: Sequence[Path]) -> None:
    """Into the platform's only collection. Embedding a million chunks for real would take hours."""
    blobs = FolderBlobs(running.data / "blobs")
    with psycopg.connect(running.database_url) as owner:
        ((tenant,),) = owner.execute("SELECT tenant_id FROM generations")
        owner.execute("UPDATE collections SET revision = revision + 1")
        for folder in folders:
            entries = Segment(folder).entries
            segment = store(blobs, running.data / "scratch", tenant, folder)
            chunks = [entry.chunk_count for entry in entries.values()]
            owner.execute(_PLANT, {"segment": segment, "versions": list(entries), "chunks": chunks})
        owner.execute("UPDATE generations SET revision = revision + 1")
        owner.execute("ANALYZE")


def _seconds_to_add(collection: Collection, number: int) -> float:
    """From the upload until a search of the whole collection finds it."""
    name, word = f"added-{number}.txt", f"zyxwv{number}q"
    began = time.perf_counter()
    collection.upload(name, f"The supplier shall mark each crate with the code {word}.".encode())
    collection.readiness(wait=600)
    if name not in [hit.document for hit in collection.search(word, rerank=False).hits]:
        raise SystemExit(f"{name} was not found in {collection.name}")
    seconds = time.perf_counter() - began
    time.sleep(1)  # What the ticker does about it must not count against the other collection.
    return seconds


def time_adding(folders: Sequence[Path]) -> dict[str, float]:
    with data_folder() as data, jurat_up(data) as running:
        large = running.client.collection("large")
        _seconds_to_add(large, 0)
        _plant(running, folders)
        _seconds_to_add(large, 1)
        rounds = [
            (_seconds_to_add(running.client.collection(f"empty-{n}"), n), _seconds_to_add(large, n))
            for n in range(2, 2 + ROUNDS)
        ]
        documents = large.readiness().read
    empty_s, large_s = map(median, zip(*rounds, strict=True))
    return {
        "add_ratio": round(large_s / empty_s, 2),
        "add_to_empty_s": round(empty_s, 3),
        "add_to_large_s": round(large_s, 3),
        "documents": documents,
    }
