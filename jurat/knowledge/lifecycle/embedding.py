"""The second stage of ingest: adds vectors to versions whose text is in the index already.

The vectors go into each version's prepared file, and the segments that hold those versions are rewritten.
"""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from jurat.infra.blobs import BlobLost, Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.prepared import PreparedVersion, Vector, model_inputs
from jurat.knowledge.integrity import inventory, losses
from jurat.knowledge.lifecycle import backlog, embedded_passages, generations, manifests
from jurat.knowledge.lifecycle.backlog import ClaimedBatch, Queue
from jurat.knowledge.lifecycle.embedded_passages import VectorSource
from jurat.knowledge.lifecycle.generations import Generation, State
from jurat.knowledge.lifecycle.merger import Merger
from jurat.knowledge.lifecycle.partial_vectors import PartialVectors
from jurat.knowledge.lifecycle.pipeline import ModelInput, Pipeline
from jurat.knowledge.lifecycle.preparations import prepared_key
from jurat.knowledge.lifecycle.remote_embedding import RemoteEmbedding
from jurat.knowledge.lifecycle.segment_files import load_prepared
from jurat.models import ModelUnavailable
from jurat.models.chat import ModelGateway

_CRASHED = "The worker died {} times while embedding it. Send it again to retry."
_REWRITE_TRIES = 5


@dataclass(frozen=True)
class VectorBuilder:
    database: Database
    blobs: Blobs
    pipeline: Pipeline
    models: ModelGateway
    partial: PartialVectors

    async def build(self, batch: ClaimedBatch) -> None:
        try:
            await self._build(batch)
        except ModelUnavailable as error:
            # A rebuild that lacks its model is given up. A serving generation cannot fail, and waits for it.
            async with self.database.tenant(batch.generation.tenant_id) as tx:
                await generations.lock(tx, batch.generation.collection_id)
                await generations.move(tx, batch.generation.id, State.FAILED, str(error))
            raise

    async def _build(self, batch: ClaimedBatch) -> None:
        generation = batch.generation
        items = {it.version_id: it for it in batch.items if it.version_id and it.entered}
        refused = {
            version: _CRASHED.format(it.crashes)
            for version, it in items.items()
            if it.crashes >= backlog.FAIL_AFTER_CRASHES
        }
        lacking = [version for version, it in items.items() if not it.has_vectors and version not in refused]
        stored = await losses.reporting_lost(
            self.database, self.blobs, generation, lacking, asyncio.to_thread(self._load, generation, lacking)
        )
        wanted = {version: it for version, it in stored.items() if not it.has_vectors}
        made, failure = await self._embed(generation, wanted)
        refused |= {version: it for version, it in made.items() if isinstance(it, str)}
        async with self.database.tenant(generation.tenant_id) as tx:
            held = await backlog.held(tx, batch)
        left = refused.keys() | (wanted.keys() - made.keys())
        kept = [it for it in lacking if items[it].document_id in held and it not in left]
        await self._store(generation, {k: it for k in kept if isinstance(it := made.get(k), PreparedVersion)})
        await self._rewrite_segments(generation, kept)
        if failure:
            raise failure
        await self._commit(batch, refused)

    def _load(self, generation: Generation, wanted: Sequence[VersionId]) -> dict[VersionId, PreparedVersion]:
        tenant, digest = generation.tenant_id, generation.digest
        return {it: load_prepared(self.blobs, prepared_key(tenant, it, digest)) for it in wanted}

    async def _embed(
        self, generation: Generation, prepared: Mapping[VersionId, PreparedVersion]
    ) -> tuple[dict[VersionId, PreparedVersion | str], Unavailable | None]:
        """Returns each version with its vectors, or the reason why it will have none.

        If a remote embedder failed midway, that comes second, and the versions that it left are not there.
        """
        inputs = {version: model_inputs(it, generation.spec) for version, it in prepared.items()}
        wanted = list(dict.fromkeys(given for each in inputs.values() for given in each))
        async with self.database.tenant(generation.tenant_id) as tx:
            sources = await embedded_passages.sources(tx, wanted)
        vectors = await asyncio.to_thread(self._reused, generation, sources)
        made: dict[VersionId, PreparedVersion | str] = {}
        failure = None
        if embedder := generation.spec.remote_embedder:
            vectors |= self.partial.of(inputs)
            remote = RemoteEmbedding(self.database, self.models, generation.tenant_id, embedder)
            await remote.run({key: [it for it in each if it not in vectors] for key, each in inputs.items()})
            vectors |= remote.vectors
            made, failure = {**remote.refused}, remote.failure
        else:
            missing = [it for it in wanted if it not in vectors]
            vectors.update(zip(missing, await self.pipeline.embed(missing), strict=True))
        for version, each in inputs.items():
            if all(it in vectors for it in each):
                made[version] = prepared[version].with_vectors([vectors[it] for it in each])
            elif version not in made:
                self.partial.keep(version, {it: vectors[it] for it in each if it in vectors})
        return made, failure

    def _reused(self, generation: Generation, sources: Sequence[VectorSource]) -> dict[ModelInput, Vector]:
        found: dict[ModelInput, Vector] = {}
        for source in sources:
            with suppress(BlobLost):
                key = prepared_key(generation.tenant_id, source.version_id, source.digest)
                if (prepared := load_prepared(self.blobs, key)).has_vectors:
                    # The file may be of another spec. A hash that matches vouches for the model too.
                    hashes = set(source.hashes)
                    pairs = zip(
                        model_inputs(prepared, generation.spec), prepared.chunk_vectors(), strict=True
                    )
                    found |= {it: row.copy() for it, row in pairs if embedded_passages.hash_of(it) in hashes}
        return found

    async def _store(self, generation: Generation, embedded: Mapping[VersionId, PreparedVersion]) -> None:
        tenant, digest = generation.tenant_id, generation.digest

        def write() -> dict[ModelInput, VersionId]:
            for version, prepared in embedded.items():
                self.blobs.write(prepared_key(tenant, version, digest), prepared.to_bytes())
            return {given: key for key, it in embedded.items() for given in model_inputs(it, generation.spec)}

        written = await asyncio.to_thread(write)
        async with self.database.tenant(tenant) as tx:
            await embedded_passages.record(tx, digest, written)
            needed = {file.owner for file in await inventory.files_of(tx, list(embedded))}
        # A deletion does not wait for vectors, and what was written since must not outlive it.
        for version in embedded.keys() - needed:
            await asyncio.to_thread(self.blobs.delete, prepared_key(tenant, version, digest))

    async def _rewrite_segments(self, generation: Generation, versions: Sequence[VersionId]) -> None:
        """Rewrites the segments that hold these versions, again if a merge has got there first."""
        merger = Merger(self.database, self.blobs, self.pipeline)
        for _ in range(_REWRITE_TRIES):
            async with self.database.tenant(generation.tenant_id, snapshot=True) as tx:
                group = await manifests.loads_lacking_vectors(tx, generation.id, versions)
            if not group or await merger.rewrite(generation, group):
                return
        raise Unavailable("Its part of the index is being rewritten.")

    async def _commit(self, batch: ClaimedBatch, refused: Mapping[VersionId, str]) -> None:
        generation = batch.generation
        async with self.database.tenant(generation.tenant_id) as tx:
            await generations.lock(tx, generation.collection_id)
            await manifests.give_up_vectors(tx, generation.id, refused)
            await backlog.move(
                tx, batch, [it.document_id for it in batch.items if not it.entered], Queue.TEXT
            )
            await backlog.finish_embedded(tx, batch)
            # What is left lost its vectors meanwhile, to a repair.
            await backlog.release(tx, batch, [it.document_id for it in batch.items], None)
            await generations.touch_index(tx, generation.id)
            await backlog.announce_if_idle(tx, generation)
