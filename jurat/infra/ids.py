"""The types of the ids that several packages share."""

from typing import NewType
from uuid import UUID, uuid4, uuid5

from jurat.infra.names import check_text

TenantId = NewType("TenantId", UUID)
UserId = NewType("UserId", UUID)
SpaceId = NewType("SpaceId", UUID)
KeyId = NewType("KeyId", UUID)
CollectionId = NewType("CollectionId", UUID)
DocumentId = NewType("DocumentId", UUID)
VersionId = NewType("VersionId", UUID)
GenerationId = NewType("GenerationId", UUID)
MatterId = NewType("MatterId", UUID)
RunId = NewType("RunId", UUID)
SessionId = NewType("SessionId", UUID)
SegmentId = NewType("SegmentId", UUID)


def id_for(within: UUID, idempotency_key: str | None) -> UUID:
    """Returns an id derived from the idempotency key, or a random one if there is no key."""
    if not idempotency_key:
        return uuid4()
    return uuid5(within, check_text("An Idempotency-Key", idempotency_key, 255))
