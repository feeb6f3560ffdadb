"""What a cell of the grid amounts to, in one word. Reports and the command line count by it."""

from enum import StrEnum

from jurat.capabilities.tasks import FindingStatus
from jurat.matters.content import Column, Entry

_OPEN = frozenset(
    {FindingStatus.UNCLEAR, FindingStatus.REDACTED, FindingStatus.NOT_READ, FindingStatus.NO_PROVIDER}
)


class Verdict(StrEnum):
    DEPARTS = "departs"
    MISSING = "missing"
    """A required clause was not seen, and that counts as a departure."""
    OPEN = "open"
    NOT_SEEN = "not_seen"
    CHANGED = "changed"
    """What the finding rests on has changed, so it can no longer be said to meet the position."""
    REJECTED = "rejected"
    NOT_REVIEWED = "not_reviewed"
    MEETS = "meets"
    ABSENT = "absent"
    """A person confirmed that there is no such clause, which meets the position."""
    FOUND = "found"
    """There is an answer, and no position to judge it by."""

    @property
    def departs(self) -> bool:
        return self in (Verdict.DEPARTS, Verdict.MISSING)

    @property
    def meets(self) -> bool:
        return self in (Verdict.MEETS, Verdict.ABSENT)

    @property
    def is_open(self) -> bool:
        """Whether it is not judged, for another reason than that the clause was not seen."""
        return self in (Verdict.OPEN, Verdict.CHANGED, Verdict.REJECTED, Verdict.NOT_REVIEWED)


def is_corrected(entry: Entry) -> bool:
    """Whether a finding's conclusion is in a person's words."""
    return entry.decision is not None and (entry.decision.corrected or entry.decision.kind == "modify")


def is_rejected(entry: Entry) -> bool:
    return entry.decision is not None and entry.decision.kind == "reject"


def departs(entry: Entry) -> bool:
    return entry.conclusion.position_met is False and not is_rejected(entry)


def verdict_of(entry: Entry | None, column: Column) -> Verdict:
    if entry is None:
        return Verdict.NOT_REVIEWED
    said = entry.conclusion
    is_unseen = said.status in (FindingStatus.NOT_FOUND, FindingStatus.NOT_MENTIONED)
    if is_rejected(entry):
        return Verdict.REJECTED
    if departs(entry):
        return Verdict.MISSING if is_unseen and not said.citations else Verdict.DEPARTS
    if entry.flags:
        return Verdict.CHANGED
    if said.status in _OPEN or (entry.decision and entry.decision.kind == "ask_more"):
        return Verdict.OPEN
    if is_unseen:
        is_confirmed = entry.decision is not None and entry.decision.confirms
        return Verdict.ABSENT if said.position_met and is_confirmed else Verdict.NOT_SEEN
    if said.position_met:
        return Verdict.MEETS
    return Verdict.OPEN if column.position else Verdict.FOUND
