"""Works off the backlog: claims documents, runs the pipeline, and enters what it made in the manifest."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from jurat.documents import CHANGED
from jurat.infra import notifications, outbox
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.infra.ids import CollectionId, DocumentId, SegmentId, TenantId
from jurat.infra.signals import Signals
from jurat.infra.tasks import contained
from jurat.knowledge.integrity import losses
from jurat.knowledge.integrity.inventory import Kind, StoredFile
from jurat.knowledge.lifecycle import backlog, generations, manifests, preparations
from jurat.knowledge.lifecycle.backlog import BacklogItem, ClaimedBatch, LeaseLost
from jurat.knowledge.lifecycle.generations import Generation, State
from jurat.knowledge.lifecycle.manifests import ManifestEntry
from jurat.knowledge.lifecycle.pipeline import Pipeline, PreparationTask
from jurat.knowledge.lifecycle.preparations import Delayed, Done, Failed, Outcome
from jurat.knowledge.lifecycle.segment_files import segment_key, segments_folder
from jurat.knowledge.spec import Spec

WORK_TOPIC = "ingest"
INGEST_FINISHED = "ingest.finished"
# Fewer than a worker's lanes, so that one tenant's burst leaves a lane for the others.
BATCHES_PER_TENANT = 3
_TOMBSTONED = "Its earlier place in the index is being cleared."


def progress_topic(tenant: TenantId, collection: CollectionId) -> str:
    return f"{tenant}/progress/{collection}"


@dataclass(frozen=True)
class Builder:
    database: Database
    blobs: Blobs
    signals: Signals
    pipeline: Pipeline
    defaults: Spec

    async def follow_documents(self) -> None:
        async with self.database.system() as system:
            tenants = await outbox.tenants_with_events(system, CHANGED)
        for tenant in tenants:
            with contained(f"Queueing the documents of tenant {tenant}"):
                async with self.database.tenant(tenant) as tx:
                    await backlog.follow_documents(tx, self.defaults)

    async def claim(self, running: Iterable[ClaimedBatch]) -> ClaimedBatch | None:
        """Claims the next batch, from the tenant that has the fewest batches `running`."""
        batches = Counter(batch.generation.tenant_id for batch in running)
        async with self.database.system() as system:
            waiting = await backlog.due(system)
        for due in sorted(waiting, key=lambda each: batches[each.tenant_id]):
            if batches[due.tenant_id] >= BATCHES_PER_TENANT:
                break
            with contained(f"Claiming work of generation {due.generation_id}"):
                async with self.database.tenant(due.tenant_id) as tx:
                    batch = await backlog.claim(tx, due.generation_id)
                if batch:
                    return batch
        return None

    async def build(self, batch: ClaimedBatch) -> None:
        heartbeat = asyncio.create_task(self._renew_lease(batch))
        try:
            await self._build(batch)
        except LeaseLost:
            pass
        except Unavailable as error:
            await self._release(batch, str(error))
        except asyncio.CancelledError:
            await self._release(batch, None)
            raise
        finally:
            heartbeat.cancel()

    async def _release(self, batch: ClaimedBatch, delayed_by: str | None) -> None:
        """Releases a batch after an outage or a shutdown, without counting a crash against its files."""
        async with self.database.tenant(batch.generation.tenant_id) as tx:
            await generations.lock(tx, batch.generation.collection_id)
            await backlog.release(tx, batch, [item.document_id for item in batch.items], delayed_by)
            await generations.touch(tx, batch.generation.id)

    async def _renew_lease(self, batch: ClaimedBatch) -> None:
        while True:
            await asyncio.sleep(backlog.LEASE_S / 6)
            with suppress(Unavailable):
                async with self.database.tenant(batch.generation.tenant_id) as tx:
                    await backlog.renew(tx, batch)

    async def _build(self, batch: ClaimedBatch) -> None:
        generation = batch.generation
        at_once: list[tuple[BacklogItem, Outcome | None]] = []
        tasks = []
        for item in batch.items:
            if item.version_id is None or item.entered:
                at_once.append((item, None))
            elif item.is_tombstoned:
                at_once.append((item, Delayed(version_id=item.version_id, delayed_by=_TOMBSTONED)))
            elif item.crashes >= backlog.FAIL_AFTER_CRASHES:
                reason = f"The worker died {item.crashes} times on this file, most likely for lack of memory."
                at_once.append((item, Failed(version_id=item.version_id, failure="crashed", reason=reason)))
            elif item.chunks is not None:
                at_once.append((item, None))
            else:
                tasks.append(
                    PreparationTask(
                        tenant_id=generation.tenant_id,
                        version_id=item.version_id,
                        name=item.name,
                        size=item.size,
                        sha256=item.sha256,
                        sealed_password=item.sealed_password,
                        spec=generation.spec,
                        digest=generation.digest,
                        read_under=item.read_under,
                    )
                )
        if at_once:
            await self._settle(batch, at_once)
        if tasks:
            items = {item.version_id: item for item in batch.items}
            async for outcomes in self.pipeline.prepare(tasks):
                await self._settle(batch, [(items[outcome.version_id], outcome) for outcome in outcomes])

    async def _settle(
        self, batch: ClaimedBatch, results: Sequence[tuple[BacklogItem, Outcome | None]]
    ) -> None:
        """Builds a segment from the results and commits them. An outcome of None had nothing to prepare."""
        generation = batch.generation
        entries = [entry for item, outcome in results if (entry := _entry(item, outcome))]
        segment = None
        if entries:
            versions, chunks = [it.version_id for it in entries], sum(it.chunks for it in entries)
            segment = await losses.seal_or_report(
                self.database, self.blobs, self.pipeline, generation, versions, chunks
            )
        try:
            await self._commit(batch, results, segment, entries)
        except LeaseLost:
            if segment:
                await asyncio.to_thread(self.blobs.delete, segment_key(generation.tenant_id, segment))
            raise
        await self.signals.publish(progress_topic(generation.tenant_id, generation.collection_id))

    async def _commit(
        self,
        batch: ClaimedBatch,
        results: Sequence[tuple[BacklogItem, Outcome | None]],
        segment: SegmentId | None,
        entries: Sequence[ManifestEntry],
    ) -> None:
        generation = batch.generation
        async with self.database.tenant(generation.tenant_id) as tx:
            fresh = await backlog.fence(tx, batch, [item for item, _ in results])
            recorded: list[Done | Failed] = []
            finished: list[DocumentId] = []
            again: list[DocumentId] = []
            for item, outcome in results:
                if isinstance(outcome, Failed) and outcome.failure == losses.ORIGINAL_LOST:
                    original = StoredFile(
                        generation.tenant_id, outcome.version_id, Kind.ORIGINAL, item.sha256
                    )
                    await losses.record(tx, original)
                if isinstance(outcome, Delayed):
                    if item.is_tombstoned:
                        await manifests.withdraw(tx, generation.id, outcome.version_id)
                    await backlog.release(tx, batch, [item.document_id], outcome.delayed_by)
                    continue
                is_fresh = item.document_id in fresh
                # A failure may be stale: the password can have come while the parser was at work.
                if isinstance(outcome, Done) or (outcome and is_fresh):
                    recorded.append(outcome)
                # After a failure the row goes round once more, to find an earlier version that can serve.
                (finished if is_fresh and not isinstance(outcome, Failed) else again).append(item.document_id)
            await preparations.record(tx, generation.spec, generation.digest, recorded)
            await manifests.tombstone(
                tx, generation.id, [it.document_id for it, _ in results if not it.version_id]
            )
            if segment:
                await manifests.enter(tx, generation.id, segment, entries)
            await backlog.finish(tx, batch, finished)
            await backlog.release(tx, batch, again, None)
            await generations.touch(tx, generation.id)
            if finished and generation.state is State.SERVING and await backlog.is_idle(tx, generation):
                await notifications.announce(tx, INGEST_FINISHED, generation.collection_id)
            # A rebuild that lacks its model is given up. A serving generation cannot fail, and waits for it.
            if lacking := [it for _, it in results if isinstance(it, Delayed) and it.lacks_model]:
                await generations.move(tx, generation.id, State.FAILED, lacking[0].delayed_by)

    async def promote(self) -> None:
        """Swaps in each generation that has caught up, if it has lost no segment or document."""
        async with self.database.system() as system:
            finished = await generations.finished_building(system)
        for generation in finished:
            with contained(f"Promoting generation {generation.id}"):
                await self._promote(generation)
            await self.signals.publish(progress_topic(generation.tenant_id, generation.collection_id))

    async def _promote(self, built: Generation) -> None:
        tenant = built.tenant_id
        async with self.database.tenant(tenant) as tx:
            await generations.move(tx, built.id, State.PROCESSING)
            await generations.move(tx, built.id, State.BUILT)
            listed = await manifests.segments(tx, built.id)
            if await losses.of_owners(tx, listed):
                return
        stored = await asyncio.to_thread(lambda: {it.key for it in self.blobs.under(segments_folder(tenant))})
        async with self.database.tenant(tenant) as tx:
            await generations.lock(tx, built.collection_id)
            serving, building = await generations.active(tx, built.collection_id)
            if not (serving and building and building.id == built.id):
                return
            if await backlog.remaining(tx, built.id) or listed != await manifests.segments(tx, built.id):
                return
            if absent := [segment for segment in listed if segment_key(tenant, segment) not in stored]:
                for segment in absent:
                    await losses.record(tx, StoredFile(tenant, segment, Kind.SEGMENT, built.digest))
            elif lost := await manifests.lost_documents(tx, serving.id, built.id):
                reason = (
                    f"{len(lost)} documents that are searchable now cannot be read under this spec, such as"
                    f" {lost[0]!r}. Exclude them to swap anyway."
                )
                await generations.move(tx, built.id, State.FAILED, reason)
            else:
                await generations.move(tx, serving.id, State.SUPERSEDED)
                await generations.move(tx, built.id, State.SERVING)
                await notifications.announce(tx, INGEST_FINISHED, built.collection_id)

    async def follow_defaults(self) -> None:
        """Rebuilds each collection whose spec the operator's settings or a new release have changed."""
        async with self.database.system() as system:
            newest = {each.collection_id: each for each in await generations.all_active(system)}
        for generation in newest.values():
            if generation.choices.over(self.defaults).digest != generation.digest:
                with contained(f"Rebuilding collection {generation.collection_id}"):
                    async with self.database.tenant(generation.tenant_id) as tx:
                        await generations.declare(
                            tx, generation.collection_id, generation.choices, self.defaults
                        )


def _entry(item: BacklogItem, outcome: Outcome | None) -> ManifestEntry | None:
    if isinstance(outcome, Done):
        return ManifestEntry(item.document_id, outcome.version_id, outcome.chunks)
    if outcome is None and item.version_id and item.chunks is not None and not item.entered:
        return ManifestEntry(item.document_id, item.version_id, item.chunks)
    return None
