"""What the builder hands to a pipeline."""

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
    """The hash of a lost text. The job then only parses, and stores the text if it is that one."""


class Pipeline(Protocol):
    def prepare(self, jobs: Sequence[PreparationTask]) -> AsyncIterator[list[Outcome]]:
        """One outcome a job, in groups as they come, so that a slow file holds back no finished one."""

    async def seal(
        self, tenant: TenantId, digest: str, versions: Sequence[VersionId], chunks: int
    ) -> SegmentId:
        """See `sealing.seal`. `chunks` tells how large the work is."""
