"""What is kept of a document in order to relate it to others."""

from typing import Literal

from pydantic import BaseModel

Relation = Literal["amends", "supersedes", "duplicate"]


class Reference(BaseModel, frozen=True):
    """How one document names another."""

    title: str = ""
    dates: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()


class DocumentProfile(BaseModel, frozen=True):
    digest: str
    """Equal for two texts only if they say the same, word for word. Empty for a text with no words."""
    is_amendment: bool
    date: str | None
    """The document's own, in ISO form. Amendments are read in this order."""
    ordinal: int | None = None
    """The 2 of "Second Amendment", which orders those that bear no date."""
    title: str = ""
    parties: tuple[str, ...] = ()
    dates: tuple[str, ...] = ()
    """Each by which another document may name this one: when it was made, signed and took effect."""
    number: str | None = None
    refers_to: Reference | None = None
    """The agreement that an amendment changes, or that any other document replaces."""
    has_gaps: bool = False


class Proposed(BaseModel, frozen=True):
    source: int
    relation: Relation
    target: int
    reason: str
    """Names the signs that agree, and quotes neither document."""
