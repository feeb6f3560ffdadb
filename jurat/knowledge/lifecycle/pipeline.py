"""The interface of the ingest pipeline, and the task that the builder gives it."""

from collections.abc import AsyncIterator, Sequence
from typing import Protocol

from pydantic import BaseModel

from jurat.infra.ids import SegmentId, TenantId, VersionId
from jurat.knowledge.lifecycle.preparations import Outcome
from jurat.knowledge.spec import Spec


class PreparationTask(BaseModel, frozen=True):
    tenant_id: TenantId
    version_id: VersionId
    name: str
    size: int
    sha256: str
    sealed_password: str | None
    spec: Spec
    digest: str
    read_under: str | None = None
    only_text: str | None = None
    """The hash of a lost text. The task then only parses, and stores the text if it is that one."""


class Pipeline(Protocol):
    def prepare(self, tasks: Sequence[PreparationTask]) -> AsyncIterator[list[Outcome]]:
        """Yields an outcome for each task, in groups as they finish, so a slow file delays no other."""

    async def seal(
        self, tenant: TenantId, digest: str, versions: Sequence[VersionId], chunks: int
    ) -> SegmentId:
        """Builds and stores a segment with `segment_files.seal`. `chunks` tells how large the work is."""
