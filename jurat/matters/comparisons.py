"""The result of comparing two drafts, as the API gives it."""

from typing import Literal

from pydantic import BaseModel

from jurat.capabilities.tasks import Severity
from jurat.infra.ids import VersionId
from jurat.matters.content import Quotation

Verdict = Literal["meets", "departs", "missing", "not_found", "found", "unclear"]


class _Described(BaseModel, frozen=True, use_attribute_docstrings=True):
    pass


class ComparedVersion(_Described, frozen=True):
    document: str
    collection: str
    version: int
    version_id: VersionId
    text_hash: str
    is_rejected_form: bool = False
    """Whether this is the new file itself, with its tracked changes rejected."""
    unread: tuple[str, ...] = ()
    """What the file holds and its text does not. That was not compared."""


class ChangedWords(_Described, frozen=True):
    kind: Literal["same", "deleted", "inserted"]
    text: str
    mark: Literal["struck", "hidden"] | None = None
    """Whether the file shows these words struck through, or hides them."""


class ItemVerdict(_Described, frozen=True):
    verdict: Verdict
    """`missing` is a required clause that was not seen. `found` is a clause of an item with no position."""
    fallback: int | None = None
    """The number of the first fallback that a departing clause meets."""
    value: str | None = None
    decided: bool = False
    """Whether a person confirmed or corrected it."""


class PositionChange(_Described, frozen=True):
    item: str
    title: str
    position: str | None
    severity: Severity | None
    old: ItemVerdict
    new: ItemVerdict
    moves: bool
    """Whether the verdict, or the fallback that is met, differs. Not so from `unclear` to `not_found`."""


class PassageChange(_Described, frozen=True):
    kind: Literal["inserted", "deleted", "changed", "moved"]
    """A `moved` passage has the same words. One that was edited too is `changed`, with `moved` true."""
    old: Quotation | None
    new: Quotation | None
    moved: bool = False
    words: tuple[ChangedWords, ...]
    """The new passage, with the deleted words in their places."""
    authors: tuple[str, ...] = ()
    """Whose tracked changes made it."""
    untracked: bool = False
    """Whether the new file tracks changes, and does not show all of this one."""
    positions: tuple[PositionChange, ...] = ()
    """In a matter: the playbook's items whose clauses it touches."""
    uncovered: bool = False
    """In a matter: whether no verdict accounts for it, so that only a person can judge it."""


class DraftComparison(_Described, frozen=True):
    old: ComparedVersion
    new: ComparedVersion
    changes: tuple[PassageChange, ...]
    """From the old text to the new, with all tracked changes accepted, in the new text's order."""
    tracking: Literal["none", "checked", "unchecked"] = "none"
    """Whether the new file has tracked changes. Only those of a DOCX with no password can be checked."""
    authors: tuple[str, ...] = ()
    untracked: tuple[PassageChange, ...] = ()
    """What still differs from the old text once those authors' changes are rejected.

    Each `new` cites the rejected form, which is stored as another text of the new version.
    """
    matter: str | None = None
    positions: tuple[PositionChange, ...] = ()
    """In a matter: every position that moves, even by a change outside its own clause."""


class NewDraft(_Described, frozen=True):
    """A contract of a matter that has an earlier draft."""

    document: str
    old: VersionId
    """The last earlier version that was reviewed, or the document that this one supersedes."""
    new: VersionId
