"""An item of the register, as the API returns it and the SDK reads it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from jurat.capabilities.key_terms.terms import TermDetail, TermName, TermValue
from jurat.infra.ids import VersionId
from jurat.matters.content import FamilyMember, Quotation, Unread

TermStatus = Literal["known", "corrected", "not_known", "not_seen", "pending", "not_read"]
ItemStatus = Literal["read", "partly_read", "pending", "failed"]


class CitedTerm(BaseModel, frozen=True, use_attribute_docstrings=True):
    value: TermValue | None
    """Null unless it is known with confidence. Dates are like `2027-09-13`, and periods like `P90D`."""
    citations: tuple[Quotation, ...]
    """The passages that the value rests on, best first. With no value, those that a person should read."""
    working: str | None = None
    """How the value was worked out, or why there is none."""
    detail: TermDetail | None = None
    """For the renewal's terms, what else the deadlines are worked out from."""

    @property
    def certainty(self) -> TermStatus:
        if self.value is not None:
            return "known"
        return "not_known" if self.citations or self.working else "not_seen"


class TermCorrection(BaseModel, frozen=True, use_attribute_docstrings=True):
    by: str
    at: datetime
    reason: str
    extracted: CitedTerm | None
    """What Jurat reads in the contract today. Null while the contract is not read."""
    contract_changed: bool
    """Whether `extracted` has changed since the correction was made, and disagrees with it."""


class RegisterTerm(CitedTerm, frozen=True):
    status: TermStatus
    """`not_seen` means that no passage about it was found, which does not prove that there is none."""
    correction: TermCorrection | None = None


class RegisterItem(BaseModel, frozen=True, use_attribute_docstrings=True):
    document: str
    """The name of the base agreement."""
    version_id: VersionId
    status: ItemStatus
    members: tuple[FamilyMember, ...]
    """The base agreement, its amendments, its copies and what it replaced."""
    missing: tuple[Unread, ...]
    """What could not be read, or is not in the collection, and may bear on the terms."""
    counterparty: RegisterTerm | None = None
    """The list of the parties other than `party`. Null if no `party` was given."""
    contract_type: RegisterTerm
    parties: RegisterTerm
    agreement_date: RegisterTerm
    effective_date: RegisterTerm
    initial_term: RegisterTerm
    expiry_date: RegisterTerm
    """The last day of the initial term."""
    renewal: RegisterTerm
    renewal_term: RegisterTerm
    renewal_notice: RegisterTerm
    """The notice that stops a renewal."""
    termination_notice: RegisterTerm
    liability_cap: RegisterTerm
    payment_terms: RegisterTerm
    governing_law: RegisterTerm
    forum: RegisterTerm

    @property
    def terms(self) -> dict[str, RegisterTerm]:
        """The key terms by name, after the counterparty if there is one."""
        first = {"counterparty": self.counterparty} if self.counterparty else {}
        return first | {name.value: getattr(self, name) for name in TermName}
