"""The names of the key terms, and the form of a term's value."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from jurat.capabilities.tasks import Span

VERSION = 3
"""Rises whenever a text may give other terms than before, so that stored ones are worked out again."""


class TermName(StrEnum):
    CONTRACT_TYPE = "contract_type"
    PARTIES = "parties"
    AGREEMENT_DATE = "agreement_date"
    EFFECTIVE_DATE = "effective_date"
    INITIAL_TERM = "initial_term"
    EXPIRY_DATE = "expiry_date"
    RENEWAL = "renewal"
    RENEWAL_TERM = "renewal_term"
    RENEWAL_NOTICE = "renewal_notice"
    TERMINATION_NOTICE = "termination_notice"
    LIABILITY_CAP = "liability_cap"
    PAYMENT_TERMS = "payment_terms"
    GOVERNING_LAW = "governing_law"
    FORUM = "forum"


class Renewal(StrEnum):
    AUTOMATIC = "automatic"
    OPTION = "option"
    """One party may renew by its own choice."""
    BY_AGREEMENT = "by_agreement"
    NONE = "none"


EVERGREEN = "evergreen"
"""The `initial_term` of a contract that runs until a party ends it."""
PERPETUAL = "perpetual"

TermValue = str | tuple[str, ...]


class TermDetail(BaseModel, frozen=True, use_attribute_docstrings=True):
    """What a renewal's dates depend on, beyond the values of its terms."""

    may_be_terminated: bool = False
    """Of `expiry_date`: whether an amendment seems to end the contract early."""
    is_conditional: bool = False
    """Of `renewal`: whether its sentence sets a condition."""
    most_renewals: int | None = None
    """Of `renewal`: how many times it may happen."""
    may_renew_once: bool = False
    """Of `renewal`: whether the words fit a single renewal as well as many."""
    ends_by: str | None = None
    """Of `renewal`: the date, or the period from the start, beyond which the contract does not run."""
    lengths: tuple[str, str] | None = None
    """Of `renewal_term`: the first renewal's length and the later ones', where they differ."""
    notice: str | None = None
    """Of `renewal_notice`: the longest notice that the clause may ask for, to stop a renewal or to renew."""
    notice_by: str | None = None
    """Of `renewal_notice`: the day by which notice is due, as a date or, for every year, like `10-01`."""
    earliest_notice: str | None = None
    """Of `renewal_notice`: how long before the term's end notice may first be given."""
    has_several: bool = False
    """Of `renewal_notice`: whether the clause gives more than one, such as one for each party."""
    counts_from: Literal["term_end", "year_end", "other"] = "term_end"
    """Of `renewal_notice`: the day that it is counted back from."""
    says_within: bool = False
    """Of `renewal_notice`: whether notice is due "within" the period, which may be meant as a window."""
    business_days: bool = False
    """Of `renewal_notice`: whether it counts business days."""
    clear_days: bool = False
    """Of `renewal_notice`: whether neither the day of the notice nor the term's last day counts."""


class KeyTerm(BaseModel, frozen=True, extra="forbid"):
    value: TermValue | None = None
    """None unless it is known with confidence. Only `parties` is a list."""
    spans: tuple[Span, ...] = ()
    """The passages that the value rests on or, with no value, those that a person should read."""
    working: str | None = None
    """How the value was worked out, or why there is none, in the contract's language.

    A term with no value, spans or working was not seen, which does not prove that it is absent.
    """
    detail: TermDetail | None = None


KeyTerms = dict[TermName, KeyTerm]
