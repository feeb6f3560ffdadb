"""A redline's edits, as a reviewer sees them. The API and the SDK share these types."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from jurat.capabilities.tasks import Severity
from jurat.infra.ids import VersionId
from jurat.matters.content import DecisionSummary, Quotation

EditKind = Literal["figure", "replace", "delete", "add", "insert", "comment", "dropped"]
ChoiceKind = Literal["proposed", "wording", "fallback", "comment", "drop"]
Reason = Literal[
    "unsure",
    "several",
    "other_terms",
    "part",
    "two_sided",
    "ours",
    "already",
    "our_duty",
    "no_wording",
    "no_names",
    "language",
    "amended",
    "incorporates",
    "overlap",
    "protected",
    "not_located",
    "no_place",
    "fallback_gone",
]


class RedlineChoice(BaseModel, frozen=True, use_attribute_docstrings=True):
    """What a reviewer chose to do with an edit."""

    kind: ChoiceKind
    wording: str | None = None
    fallback: int | None = None
    fallback_key: str | None = None
    """A digest of the fallback, by which the choice follows it when the playbook is edited."""
    comment: str | None = None
    """Their comment for the other side, in place of the playbook's. Empty for none."""
    from_model: bool = False
    """Whether the wording is a chat model's draft, which they accepted as it was."""
    by: str
    at: datetime


class RedlineOption(BaseModel, frozen=True, use_attribute_docstrings=True):
    """The position or one of its fallbacks."""

    fallback: int | None
    """The fallback's number, from 1. Null for the position itself."""
    says: str
    wording: str | None
    """Its approved wording, with the parties' names in it where they are known."""


class RedlinePiece(BaseModel, frozen=True):
    kind: Literal["kept", "deleted", "inserted"]
    text: str


class RedlineEdit(BaseModel, frozen=True, use_attribute_docstrings=True):
    finding: UUID
    decision: DecisionSummary | None
    """The latest decision on the finding. Null if nobody has decided it."""
    item: str
    title: str
    severity: Severity
    kind: EditKind
    """`add` puts a sentence after a clause, and `insert` is a new clause."""
    citation: Quotation | None
    """Where the clause is. Null if it is missing."""
    before: str
    after: str | None
    """What `before` becomes. Null if the text is left as it is."""
    pieces: list[RedlinePiece]
    """The change as the file shows it, in reading order."""
    comment: str
    """What the other side reads beside it."""
    reason: Reason | None
    """Why there is no safe edit."""
    why: str | None
    """That reason, in words."""
    options: list[RedlineOption]
    meets_fallback: int | None
    note: str
    """The playbook's guidance for our own reviewers. It is never in the file."""
    choice: RedlineChoice | None
    draft: str | None
    """A chat model's wording. It is in the file only once a person chooses it."""


class Redline(BaseModel, frozen=True, use_attribute_docstrings=True):
    document: str
    version_id: VersionId
    form: Literal["tracked", "issues_list"]
    """A Word file gets tracked changes, and any other a list of issues."""
    file: str
    sha256: str
    """The SHA-256 of the file as it would be downloaded now. A delivery names it."""
    author: str
    """The name that the other side sees on each change and comment."""
    edits: list[RedlineEdit]
    without_verdict: int
    """How many findings have no verdict. None of them is in the redline until a person says it departs."""
