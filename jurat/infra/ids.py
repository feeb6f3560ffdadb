"""Identifiers that cross owners."""

from typing import NewType
from uuid import UUID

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
