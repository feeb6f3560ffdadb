"""A document's profile: the facts that are stored in order to relate it to others."""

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
    """A hash of its words, equal only for texts with the same words. Empty for a text with none."""
    is_amendment: bool
    date: str | None
    """The document's own date, in ISO form. Amendments are read in this order."""
    ordinal: int | None = None
    """The 2 of "Second Amendment". It orders amendments that have no date."""
    title: str = ""
    parties: tuple[str, ...] = ()
    dates: tuple[str, ...] = ()
    """Every date by which another document may name this one: when it was made, signed and took effect."""
    number: str | None = None
    refers_to: Reference | None = None
    """The agreement that an amendment changes, or that any other document replaces."""
    has_gaps: bool = False


class ProposedLink(BaseModel, frozen=True):
    source: int
    relation: Relation
    target: int
    reason: str
    """Says which attributes match, and quotes neither document."""
