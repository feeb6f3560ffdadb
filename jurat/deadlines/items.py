"""Deadlines, reminders and feeds, as the API takes and returns them and the SDK reads them."""

import datetime as dt
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.assistant.times import TimeZone
from jurat.capabilities.key_terms.terms import TermName
from jurat.infra.phrases import Language
from jurat.matters.content import Quotation

Kind = Literal["window", "notice", "option", "expiry"]
Channel = Literal["mail", "callback"]
KINDS: tuple[Kind, ...] = ("window", "notice", "option", "expiry")
MAX_LEAD_DAYS = 1095
MAX_LEADS = 10
MAX_DOCUMENTS = 100
LEAD_DAYS = [30, 7, 1]
LeadDays = Annotated[
    list[Annotated[int, Field(ge=0, le=MAX_LEAD_DAYS)]], Field(min_length=1, max_length=MAX_LEADS)
]


class _Model(BaseModel, frozen=True, use_attribute_docstrings=True):
    pass


class Deadline(_Model, frozen=True):
    document: str
    """The name of the base agreement."""
    kind: Kind
    """`expiry` is a term's last day, `notice` the last day to stop a renewal, `option` the last day to ask
    for one, and `window` the first day on which such a notice may be given."""
    date: dt.date
    working: str
    """A line that says what falls due, and then a line for each step by which the date was worked out."""
    citations: tuple[Quotation, ...]

    @property
    def title(self) -> str:
        return self.working.partition("\n")[0]


class UndatedContract(_Model, frozen=True):
    document: str
    status: Literal["unknown", "unread", "pending", "open_ended"]
    """`unknown` means that it may have a deadline that is not listed. `open_ended` means it has no end."""
    reason: str
    correct: tuple[TermName, ...]
    """The terms of the register that would settle it."""
    citations: tuple[Quotation, ...]


class DeadlinePage(_Model, frozen=True):
    items: list[Deadline]
    """By date."""
    next: str | None
    undated: list[UndatedContract]
    """The contracts of which some or all dates cannot be given, whatever the range.

    A page has up to `limit` of them, and the next page goes on with the rest.
    """
    lacking_dates: int
    """How many contracts may have a deadline that is not listed, on all pages together."""
    contracts: int
    """The number of contracts that were looked at."""
    ended: int
    """How many of them ended before the range begins."""
    not_contracts: int
    """The number of notes and other texts that the register takes for no contract."""
    in_progress: bool
    """Whether some of them are still being read."""


class NewReminder(_Model, frozen=True, extra="forbid"):
    lead_days: LeadDays = LEAD_DAYS
    """How many days before each deadline to send it."""
    kinds: list[Kind] = Field(default=list(KINDS), min_length=1, max_length=10)
    documents: list[str] | None = Field(default=None, min_length=1, max_length=MAX_DOCUMENTS)
    """By default every contract in the collection, and those that are added later."""
    by: list[Channel] = Field(default=["mail", "callback"], min_length=1, max_length=2)
    """Mail goes to your own address, and a callback to those that are subscribed to `deadline.due`."""
    language: Language = "en"
    time_zone: TimeZone | None = None
    """By default your assistant's, or else UTC."""


class Reminder(_Model, frozen=True):
    id: UUID
    lead_days: list[int]
    kinds: list[Kind]
    documents: list[str] | None
    """The names that its contracts have today, less those that were deleted. Null for every contract."""
    by: list[Channel]
    language: Language
    time_zone: str
    problem: str | None = None
    """Why nothing can be sent for now. What is due meanwhile is sent once that is mended."""


class NewFeed(_Model, frozen=True, extra="forbid"):
    name: str = Field(default="Calendar", pattern=r"^[^\x00-\x1f]{1,200}$")
    """To tell your feeds apart."""
    language: Language = "en"


class Feed(_Model, frozen=True):
    id: UUID
    name: str
    language: Language
    created_at: dt.datetime


class FeedWithSecret(Feed, frozen=True):
    path: str
    """The feed's address, after Jurat's own. It needs no key, and is not shown again."""
