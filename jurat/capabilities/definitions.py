"""Defines each capability. A version is frozen: a new meaning or schema needs a new version."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Literal

from jurat.capabilities.tasks import Ask, Candidate, FindingStatus, Task, TypedQuestion
from jurat.infra.errors import JuratError


class Capability(StrEnum):
    CLAUSE_REVIEW = "clause_review"
    QUESTION = "question"
    STATEMENT_CHECK = "statement_check"
    EVENTS = "events"
    TIMELINE = "timeline"
    DISPUTES = "disputes"
    EVIDENCE = "evidence"
    STATUTES = "statutes"
    CASES = "cases"


class InvalidResult(JuratError):
    status = 502
    code = "nonconforming"


@dataclass(frozen=True)
class CapabilityDefinition:
    version: int
    says: str
    offers: Literal["one for each ask", "any for each ask", "any"]
    statuses: frozenset[FindingStatus]
    values: str | None = None
    """The pattern that the value of a `found` result must match. None allows no value."""
    least_spans: int = 1


CITING = frozenset(FindingStatus) - {
    FindingStatus.NOT_FOUND,
    FindingStatus.NOT_READ,
    FindingStatus.NOT_MENTIONED,
    FindingStatus.NO_PROVIDER,
}
"""The statuses that need a span. The others must have none."""

_FOUND = frozenset({FindingStatus.FOUND})
_OF_A_CELL = _FOUND | {
    FindingStatus.NOT_FOUND,
    FindingStatus.UNCLEAR,
    FindingStatus.REDACTED,
    FindingStatus.NOT_READ,
}
_DATE = r"\d{4}-\d{2}(-\d{2})?"
_ANY = r"(?s).{1,2000}"
_AMOUNT = r"\d+(\.\d+)?( [A-Z]{3}|%)?"

DEFINITIONS = {
    Capability.CLAUSE_REVIEW: CapabilityDefinition(
        1,
        "Whether a contract, as amended, has the clause that a playbook's item describes, and whether it"
        " meets the item's position. Where a part of it was not read, nothing is called absent.",
        "one for each ask",
        _OF_A_CELL,
    ),
    Capability.QUESTION: CapabilityDefinition(
        1,
        "A contract's answer to a question, as amended, from the side of the named party. The value is yes or"
        " no, one of the choices, an ISO date, a number with its currency code or %, a party's name, or"
        " text.",
        "one for each ask",
        _OF_A_CELL,
        _ANY,
    ),
    Capability.STATEMENT_CHECK: CapabilityDefinition(
        1,
        "Whether the documents support a statement, contradict it, or do not mention it.",
        "one for each ask",
        frozenset(
            {
                FindingStatus.SUPPORTED,
                FindingStatus.CONTRADICTED,
                FindingStatus.NOT_MENTIONED,
                FindingStatus.NOT_READ,
            }
        ),
    ),
    Capability.EVENTS: CapabilityDefinition(
        1, "Each dated event that a document states. The value is its ISO day or month.", "any", _FOUND, _DATE
    ),
    Capability.TIMELINE: CapabilityDefinition(
        1,
        "The events of all the documents in order of date. One that several state appears once, citing each.",
        "any",
        _FOUND,
        _DATE,
    ),
    Capability.DISPUTES: CapabilityDefinition(
        1,
        "Passages that state different dates, amounts or terms for the same thing. The value says which.",
        "any",
        _FOUND,
        "date|amount|term",
        least_spans=2,
    ),
    Capability.EVIDENCE: CapabilityDefinition(
        1,
        "The passages that speak for a claim, and those that speak against it.",
        "any for each ask",
        frozenset({FindingStatus.FOR, FindingStatus.AGAINST}),
    ),
    Capability.STATUTES: CapabilityDefinition(
        1,
        "The articles that bear on some facts, best first. The value names the statute and the article.",
        "any for each ask",
        _FOUND,
        _ANY,
    ),
    Capability.CASES: CapabilityDefinition(
        1,
        "The decided cases most like some facts, best first and each once. The value names the case.",
        "any for each ask",
        _FOUND,
        _ANY,
    ),
}


def check(capability: Capability, task: Task, candidates: list[Candidate]) -> list[Candidate]:
    """Validates a provider's results against the capability's definition. Every reply passes here."""
    meaning, asks = DEFINITIONS[capability], {ask.id: ask for ask in task.asks}
    answered = Counter(candidate.ask for candidate in candidates)
    if meaning.offers == "one for each ask" and answered != Counter(list(asks)):
        raise InvalidResult(f"A provider of {capability} did not answer each ask once.")
    if not answered.keys() <= ({None} if meaning.offers == "any" else asks.keys()):
        raise InvalidResult(f"A provider of {capability} answered what was not asked.")
    for candidate in candidates:
        if fault := fault_of(meaning, task, asks.get(candidate.ask or ""), candidate):
            raise InvalidResult(f"A provider of {capability} gave {fault}.")
    return candidates


def fault_of(meaning: CapabilityDefinition, task: Task, ask: Ask | None, candidate: Candidate) -> str | None:
    for span in (*candidate.spans, *candidate.nearest):
        if span.document >= len(task.texts) or not span.start < span.end <= len(
            task.texts[span.document].text
        ):
            return "a span that is not in its text"
    if candidate.status in (FindingStatus.NOT_FOUND, FindingStatus.NOT_MENTIONED) and any(
        it.gaps for it in task.texts
    ):
        return f"{candidate.status} for a text that was not read in full"
    if candidate.position_met and candidate.status is not FindingStatus.FOUND:
        return f"a position as met with the status {candidate.status}"
    return violation_of(meaning, ask, candidate.status, candidate.value, len(candidate.spans))


def violation_of(
    meaning: CapabilityDefinition, ask: Ask | None, status: FindingStatus, value: str | None, spans: int
) -> str | None:
    """Returns how a result or a person's correction breaks the capability's definition, or None."""
    if status not in meaning.statuses:
        return f"the status {status}, which is none of {', '.join(sorted(meaning.statuses))}"
    if status in CITING and spans < meaning.least_spans:
        return f"{status} with fewer quotations than {meaning.least_spans}"
    if status not in CITING and spans:
        return f"{status} with a quotation"
    if status is not FindingStatus.FOUND or meaning.values is None:
        return None if value is None else f"{status} with a value"
    pattern = _pattern_of(ask) if isinstance(ask, TypedQuestion) else meaning.values
    if (
        value is None
        or not re.fullmatch(pattern, value, re.ASCII)
        or (pattern == _DATE and not _is_date(value))
    ):
        return f"a value that does not have the form {pattern}"
    return None


def _pattern_of(question: TypedQuestion) -> str:
    choices = "|".join(map(re.escape, question.choices))
    return {"yes_no": "yes|no", "choice": choices, "date": _DATE, "amount": _AMOUNT}.get(question.type, _ANY)


def _is_date(value: str) -> bool:
    try:
        date.fromisoformat(f"{value}-01"[:10])
    except ValueError:
        return False
    return True
