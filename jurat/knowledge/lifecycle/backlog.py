"""The ingest queue. A row says that a generation has yet to catch up with a document.

A worker leases rows. A change to a leased document raises the row's `serial`, so that the row outlives the
work in flight and is done again. A row whose lease ran out counts a crash.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from jurat.documents import CHANGED
from jurat.infra import outbox
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.infra.ids import DocumentId, GenerationId, TenantId, VersionId
from jurat.infra.settings import MEGABYTE
from jurat.knowledge.lifecycle import generations
from jurat.knowledge.lifecycle.choices import SpecChoices
from jurat.knowledge.lifecycle.generations import Generation, State
from jurat.knowledge.lifecycle.preparations import reading_of
from jurat.knowledge.spec import Spec

LEASE_S = 12
RETRY_S = 5
CLAIM_DOCUMENTS = 512
CLAIM_BYTES = 8 * MEGABYTE
# After this many crashes a document is worked on alone, so that it takes no other down with it.
ALONE_AFTER_CRASHES = 2
FAIL_AFTER_CRASHES = 5
NEWS_AT_ONCE = 2000


class LeaseLost(Conflict):
    """Another worker has leased these rows, or their generation was abandoned."""


@dataclass(frozen=True)
class BacklogItem:
    document_id: DocumentId
    name: str
    sealed_password: str | None
    serial: int
    crashes: int
    version_id: VersionId | None
    """The newest version that has not failed under the spec. None if there is none, or it is deleted."""
    size: int
    sha256: str
    entered: bool
    """Whether the manifest already has that version."""
    is_tombstoned: bool
    """Whether the manifest has a tombstone for it, which a merge must remove before it is entered again."""
    chunks: int | None
    """The number of chunks, if the version was prepared under this spec before."""
    read_under: str | None
    """The digest of another spec whose preparation holds the same extraction."""


@dataclass(frozen=True)
class ClaimedBatch:
    generation: Generation
    lease: UUID
    items: list[BacklogItem]


@dataclass(frozen=True)
class DueGeneration:
    tenant_id: TenantId
    generation_id: GenerationId


async def follow_documents(tx: Transaction, defaults: Spec) -> None:
    """Turns the outbox's document changes into backlog rows for each active generation."""
    changed = await outbox.take(tx, CHANGED, NEWS_AT_ONCE)
    collections = await tx.values(
        "SELECT DISTINCT collection_id FROM documents WHERE id = ANY(%(ids)s) ORDER BY 1", ids=changed
    )
    for collection in collections:
        await generations.lock(tx, collection)
        serving, _ = await generations.active(tx, collection)
        serving = serving or await generations.declare(tx, collection, SpecChoices(), defaults)
        await generations.touch(tx, serving.id)
    await tx.run(
        f"""
        INSERT INTO backlog AS b (generation_id, document_id)
        SELECT g.id, d.id FROM documents d JOIN generations g ON g.collection_id = d.collection_id
        WHERE d.id = ANY(%(ids)s) AND g.state IN {generations.ACTIVE}
        ON CONFLICT (document_id, tenant_id, generation_id) DO UPDATE SET serial = b.serial + 1, crashes = 0
        """,
        ids=changed,
    )
    # An event for a version that failed means a new password, or a request to try again.
    await tx.run(
        "DELETE FROM preparations p USING documents d"
        " WHERE d.id = ANY(%(ids)s) AND p.version_id = d.version_id AND p.failure IS NOT NULL",
        ids=changed,
    )


async def due(system: Transaction) -> list[DueGeneration]:
    """Lists the generations that have unleased work, the serving ones first."""
    return await system.rows(
        DueGeneration,
        """
        SELECT g.tenant_id, g.id AS generation_id FROM generations g
        WHERE g.id IN (SELECT generation_id FROM backlog WHERE due_at <= now())
        ORDER BY g.state <> 'SERVING', random()
        """,
    )


async def claim(tx: Transaction, generation_id: GenerationId) -> ClaimedBatch | None:
    generation = await generations.get(tx, generation_id)
    if generation is None:
        return None
    await generations.lock(tx, generation.collection_id)
    candidates = await tx.rows(
        BacklogItem,
        """
        SELECT b.document_id, d.name, d.sealed_password, b.serial,
               b.crashes + (b.lease IS NOT NULL)::int AS crashes, v.id AS version_id,
               coalesce(v.size, 0) AS size, coalesce(v.sha256, '') AS sha256, v.chunks,
               e.live IS TRUE AS entered, e.live IS FALSE AS is_tombstoned,
               (SELECT min(p.digest) FROM preparations p WHERE p.version_id = v.id
                   AND p.reading = %(reading)s AND p.failure IS NULL) AS read_under
        FROM (SELECT * FROM backlog WHERE generation_id = %(generation)s AND due_at <= now()
              ORDER BY due_at LIMIT %(limit)s) b
        JOIN documents d ON d.id = b.document_id
        LEFT JOIN LATERAL (
            SELECT v.id, v.size, v.sha256, p.chunks FROM versions v
            LEFT JOIN preparations p ON p.version_id = v.id AND p.digest = %(digest)s
            WHERE v.document_id = d.id AND d.deleted_at IS NULL AND p.failure IS NULL
            ORDER BY v.number DESC LIMIT 1) v ON true
        LEFT JOIN entries e ON e.version_id = v.id AND e.generation_id = b.generation_id
        ORDER BY b.due_at
        """,
        generation=generation_id,
        digest=generation.digest,
        reading=reading_of(generation.spec),
        limit=CLAIM_DOCUMENTS,
    )
    items = _batch(candidates)
    if not items:
        return None
    lease = uuid4()
    await tx.run(
        "UPDATE backlog SET crashes = crashes + (lease IS NOT NULL)::int, lease = %(lease)s,"
        " due_at = now() + %(seconds)s * interval '1 second'"
        " WHERE generation_id = %(generation)s AND document_id = ANY(%(documents)s)",
        lease=lease,
        seconds=LEASE_S,
        generation=generation_id,
        documents=[item.document_id for item in items],
    )
    await generations.move(tx, generation_id, State.PROCESSING)
    return ClaimedBatch(generation, lease, items)


def _batch(candidates: Sequence[BacklogItem]) -> list[BacklogItem]:
    batch, size = [], 0
    for item in candidates:
        if item.crashes < ALONE_AFTER_CRASHES and size < CLAIM_BYTES:
            batch.append(item)
            size += item.size
    return batch or list(candidates[:1])


async def renew(tx: Transaction, batch: ClaimedBatch) -> None:
    await generations.lock(tx, batch.generation.collection_id)
    await tx.run(
        "UPDATE backlog SET due_at = now() + %(seconds)s * interval '1 second' WHERE lease = %(lease)s",
        lease=batch.lease,
        seconds=LEASE_S,
    )


async def fence(tx: Transaction, batch: ClaimedBatch, items: Sequence[BacklogItem]) -> set[DocumentId]:
    """Raises unless the lease still holds all `items`. Returns those unchanged since the claim."""
    await generations.lock(tx, batch.generation.collection_id)
    sql = "SELECT document_id, serial FROM backlog WHERE lease = %(lease)s"
    serials = {
        row["document_id"]: row["serial"] for row in await tx.rows(dict[str, Any], sql, lease=batch.lease)
    }
    if any(item.document_id not in serials for item in items):
        raise LeaseLost("The lease on this ingest work ran out.")
    return {item.document_id for item in items if serials[item.document_id] == item.serial}


async def finish(tx: Transaction, batch: ClaimedBatch, documents: Sequence[DocumentId]) -> None:
    await tx.run(
        "DELETE FROM backlog WHERE lease = %(lease)s AND document_id = ANY(%(documents)s)",
        lease=batch.lease,
        documents=list(documents),
    )


async def release(
    tx: Transaction, batch: ClaimedBatch, documents: Sequence[DocumentId], delayed_by: str | None
) -> None:
    """Returns documents to the queue: at once, or in a few seconds if a dependency is down."""
    await tx.run(
        "UPDATE backlog SET lease = NULL, delayed_by = %(why)s, due_at = now() + %(s)s * interval '1 second'"
        " WHERE lease = %(lease)s AND document_id = ANY(%(documents)s)",
        lease=batch.lease,
        documents=list(documents),
        why=delayed_by,
        s=RETRY_S if delayed_by else 0,
    )


async def remaining(tx: Transaction, generation: GenerationId) -> int:
    return int(await tx.value("SELECT count(*) FROM backlog WHERE generation_id = %(id)s", id=generation))


async def is_idle(tx: Transaction, generation: Generation) -> bool:
    """Returns whether the generation has no queued work, and none is waiting in the outbox."""
    return not await tx.value(
        "SELECT EXISTS (SELECT FROM backlog WHERE generation_id = %(id)s) OR EXISTS ("
        " SELECT FROM outbox o JOIN documents d ON d.id = o.subject WHERE d.collection_id = %(collection)s)",
        id=generation.id,
        collection=generation.collection_id,
    )
