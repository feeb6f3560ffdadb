"""The names of the key terms, and the form of a term's value."""

from enum import StrEnum

from pydantic import BaseModel

from jurat.capabilities.tasks import Span

VERSION = 2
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


class KeyTerm(BaseModel, frozen=True, extra="forbid"):
    value: TermValue | None = None
    """None unless it is known with confidence. Only `parties` is a list."""
    spans: tuple[Span, ...] = ()
    """The passages that the value rests on or, with no value, those that a person should read."""
    working: str | None = None
    """How the value was worked out, or why there is none, in the contract's language.

    A term with no value, spans or working was not seen, which does not prove that it is absent.
    """


KeyTerms = dict[TermName, KeyTerm]
