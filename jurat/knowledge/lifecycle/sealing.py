"""Segments as blobs: one uncompressed tar each."""

import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

from jurat.infra.blobs import PIECE_BYTES, Blobs
from jurat.infra.ids import SegmentId, TenantId, VersionId
from jurat.knowledge.lifecycle.preparations import prepared_key


def segments_folder(tenant: TenantId) -> str:
    return f"{tenant}/segments"


def segment_key(tenant: TenantId, segment: SegmentId) -> str:
    return f"{segments_folder(tenant)}/{segment}"


def seal(
    blobs: Blobs, scratch: Path, tenant: TenantId, digest: str, versions: Sequence[VersionId]
) -> SegmentId:
    """Builds and stores a segment from what was prepared for these versions. No manifest lists it yet."""
    # faiss and tantivy stay out of the processes that only name segments.
    from jurat.knowledge.indexing.prepared import Prepared
    from jurat.knowledge.indexing.segments import write_segment

    scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        write_segment(
            Path(folder),
            (
                (each, Prepared.from_bytes(blobs.read(prepared_key(tenant, each, digest))))
                for each in versions
            ),
        )
        return store(blobs, scratch, tenant, Path(folder))


def store(blobs: Blobs, scratch: Path, tenant: TenantId, folder: Path) -> SegmentId:
    segment = SegmentId(uuid4())
    with tempfile.TemporaryFile(dir=scratch) as packed:
        with tarfile.open(fileobj=packed, mode="w") as archive:
            archive.add(folder, arcname=".")
        size = packed.tell()
        packed.seek(0)
        blobs.put(segment_key(tenant, segment), packed, size)
    return segment


def unpack(blobs: Blobs, tenant: TenantId, segment: SegmentId, folder: Path) -> None:
    with (
        blobs.open(segment_key(tenant, segment)) as packed,
        tarfile.open(fileobj=packed, mode="r|", bufsize=PIECE_BYTES // 16) as archive,
    ):
        archive.extractall(folder, filter="data")
