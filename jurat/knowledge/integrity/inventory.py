"""The files that the database names for documents and indexes, and the check of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from jurat.documents.versions import PINNED, original_key
from jurat.infra.blobs import BlobLost, Blobs
from jurat.infra.database import Transaction
from jurat.infra.ids import SegmentId, TenantId, VersionId
from jurat.knowledge.lifecycle.preparations import prepared_key, text_key
from jurat.knowledge.lifecycle.segment_files import load_prepared, segment_key, unpack


class Kind(StrEnum):
    ORIGINAL = "original"
    TEXT = "text"
    PREPARED = "prepared"
    SEGMENT = "segment"


@dataclass(frozen=True)
class StoredFile:
    tenant_id: TenantId
    owner: UUID
    """The version's id, or the segment's."""
    kind: str
    digest: str
    """The SHA-256 of an original or a text, and the spec's digest for the other kinds."""

    @property
    def key(self) -> str:
        version = VersionId(self.owner)
        match self.kind:
            case Kind.ORIGINAL:
                return original_key(self.tenant_id, version)
            case Kind.TEXT:
                return text_key(self.tenant_id, version, self.digest)
            case Kind.PREPARED:
                return prepared_key(self.tenant_id, version, self.digest)
        return segment_key(self.tenant_id, SegmentId(self.owner))

    def check(self, blobs: Blobs) -> None:
        """Reads the whole file, and raises BlobLost unless it is intact."""
        if self.kind == Kind.SEGMENT:
            unpack(blobs, self.tenant_id, SegmentId(self.owner), None)
            return
        with blobs.open(self.key, None if self.kind == Kind.PREPARED else self.digest) as content:
            has_hash = content.has_hash
        if not has_hash:
            load_prepared(blobs, self.key)


# It names the tenant in each join, since a backup reads all tenants' rows at once.
FILES = f"""
    SELECT v.tenant_id, v.id AS owner, f.kind, f.digest
    FROM versions v JOIN documents d ON (d.tenant_id, d.id) = (v.tenant_id, v.document_id), LATERAL (
        SELECT 'original', v.sha256
        UNION ALL SELECT 'text', text_hash FROM texts t
            WHERE (t.version_id, t.tenant_id) = (v.id, v.tenant_id)
        UNION ALL SELECT 'prepared', digest FROM preparations p
            WHERE (p.version_id, p.tenant_id) = (v.id, v.tenant_id) AND p.failure IS NULL
    ) AS f (kind, digest)
    WHERE d.deleted_at IS NULL OR {PINNED}
    UNION ALL
    SELECT s.tenant_id, s.id, 'segment', g.digest
    FROM segments s JOIN generations g ON (g.tenant_id, g.id) = (s.tenant_id, s.generation_id)
    WHERE NOT s.retired
"""


async def files_of(tx: Transaction, owners: Sequence[UUID]) -> list[StoredFile]:
    """Lists the files of these versions and segments, except those that a purge or a merge has dropped."""
    return await tx.rows(
        StoredFile, f"SELECT * FROM ({FILES}) f WHERE owner = ANY(%(ids)s)", ids=list(owners)
    )


async def file_at(tx: Transaction, key: str) -> StoredFile | None:
    owner = UUID(key.split("/")[2])
    return next((file for file in await files_of(tx, [owner]) if file.key == key), None)


def lost_among(blobs: Blobs, files: Iterable[StoredFile]) -> list[StoredFile]:
    lost = []
    for file in files:
        try:
            file.check(blobs)
        except BlobLost:
            lost.append(file)
    return lost
