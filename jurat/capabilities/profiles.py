"""What is kept of a document in order to relate it to others."""

from typing import Literal

from pydantic import BaseModel

Relation = Literal["amends", "supersedes", "duplicate"]


class Profile(BaseModel, frozen=True):
    digest: str
    """Equal for two texts only if they say the same, word for word."""
    is_amendment: bool
    date: str | None
    """The document's own, in ISO form. Amendments are read in this order."""


class Proposed(BaseModel, frozen=True):
    source: int
    relation: Relation
    target: int
    reason: str
    """Names the signs that agree, and quotes neither document."""
