"""Widens the spans that are cited for a statement to whole sentences with their lead-ins."""

from collections.abc import Sequence

from jurat.capabilities.clause_review.contract import ParsedContract, parse_contract
from jurat.capabilities.tasks import Span, TaskText


def passages_of(texts: Sequence[TaskText], spans: Sequence[Span]) -> list[str]:
    """Returns the words of the spans in the latest text that is cited, since it overrules the others."""
    _, contract, sentences = _in_latest(texts, spans)
    return list(dict.fromkeys(map(contract.statement, sentences)))


def with_lead_ins(texts: Sequence[TaskText], spans: Sequence[Span]) -> tuple[Span, ...]:
    """Cites a list's item with its lead-in, which may hold the "not" that governs it."""
    document, contract, sentences = _in_latest(texts, spans)
    parts = [contract.sentences[it] for at in sentences for it in (at, *contract.statement_parts(at))]
    widened = [Span(document=document, start=it.start, end=it.end) for it in parts]
    return tuple(dict.fromkeys([*widened, *(it for it in spans if it.document != document)]))


def _in_latest(texts: Sequence[TaskText], spans: Sequence[Span]) -> tuple[int, ParsedContract, list[int]]:
    latest = max((it.document for it in spans), default=0)
    contract = parse_contract(texts[latest].text)
    sentences = [
        at
        for span in spans
        if span.document == latest and contract.sentences
        for at in range(contract.at(span.start), contract.at(span.end - 1) + 1)
    ]
    return latest, contract, list(dict.fromkeys(sentences))
