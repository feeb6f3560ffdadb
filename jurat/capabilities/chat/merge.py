"""Merges the findings of all the windows into one candidate for an ask."""

from collections.abc import Sequence

from jurat.capabilities.chat.summaries import say
from jurat.capabilities.chat.window_findings import WindowFinding
from jurat.capabilities.chat.windows import distinct
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Ask, Candidate, FindingStatus, Span, Task, TypedQuestion

MOST_SPANS = 8
_LONGEST_VALUE = 2000
_DOUBT = "For part of the text, the model gave no finding or one that it could not quote."
_GAPS = "Nothing was found in what was read, and part of a file was not read."
_DIFFER = "Passages give different answers."
_BOTH_WAYS = "One passage contradicts it and another supports it."


def of_a_cell(task: Task, ask: Ask, documents: Sequence[Sequence[WindowFinding]]) -> Candidate:
    """Merges a cell's findings. The last document to address it decides; `documents` may be a prefix."""
    merged = _merged(task, ask, documents)
    if not any(it.in_excerpt for sightings in documents for it in sightings):
        return merged
    # Only an amendment that deletes the clause has a passage to show for its absence.
    if merged.status is FindingStatus.NOT_FOUND and not merged.nearest:
        summary = say(ask, "not_seen") + (say(ask, "required") if merged.position_met is False else "")
        merged = Candidate(ask=ask.id, status=merged.status, summary=summary.strip())
    return merged.model_copy(update={"candidates_only": True})


def _merged(task: Task, ask: Ask, documents: Sequence[Sequence[WindowFinding]]) -> Candidate:
    quoted = [[it for it in sightings if it.spans] for sightings in documents]
    last = max((at for at, sightings in enumerate(quoted) if sightings), default=0)
    doubts = [it for sightings in documents[last:] for it in sightings if it.doubtful]
    if not any(quoted):
        return _absent(task, ask, FindingStatus.NOT_FOUND, doubts)
    # An amendment that strikes a clause out and writes another has not removed it.
    status = next(
        status
        for status in ("found", "redacted", "unclear", "removed")
        if any(it.status == status for it in quoted[last])
    )
    deciding = [it for it in quoted[last] if it.status == status]
    deciding.sort(key=lambda it: it.position_met is not False)
    summary = deciding[0].summary
    if status == "removed":
        offer = _absent(task, ask, FindingStatus.NOT_FOUND, doubts)
        return offer.model_copy(update={"nearest": _spans(deciding), "summary": offer.summary or summary})
    spans = _spans([*deciding, *(it for sightings in reversed(quoted) for it in sightings)])
    if status != "found":
        return Candidate(ask=ask.id, status=FindingStatus(status), spans=spans, summary=summary)
    values = list(dict.fromkeys(it.value for it in deciding if it.value))
    if len(values) > 1 and isinstance(ask, TypedQuestion) and ask.type != "text":
        return Candidate(ask=ask.id, status=FindingStatus.UNCLEAR, spans=spans, summary=_DIFFER)
    claims = {(it.status, it.value, it.position_met) for it in deciding}
    if any((it.status, it.value, it.position_met) not in claims for it in doubts):
        return Candidate(ask=ask.id, status=FindingStatus.UNCLEAR, spans=spans, summary=_DOUBT)
    return Candidate(
        ask=ask.id,
        status=FindingStatus.FOUND,
        value=_joined(values),
        spans=spans,
        summary=summary,
        position_met=_met_by(ask, deciding),
        fallback=_fallback_of(ask, [*deciding, *doubts]),
    )


def of_a_statement(task: Task, ask: Ask, documents: Sequence[Sequence[WindowFinding]]) -> Candidate:
    """Merges a statement's findings. Support counts only if nothing, quoted or not, contradicts it."""
    sightings = [it for own in documents for it in own]
    against = [it for it in sightings if it.spans and it.status == "contradicted"]
    support = [it for it in sightings if it.spans and it.status == "supported"]
    if against:
        summary = _BOTH_WAYS if support else against[0].summary
        return Candidate(
            ask=ask.id, status=FindingStatus.CONTRADICTED, spans=_spans(against + support), summary=summary
        )
    doubts = [it for it in sightings if it.doubtful]
    if support and all(it.status == "supported" for it in doubts):
        return Candidate(
            ask=ask.id, status=FindingStatus.SUPPORTED, spans=_spans(support), summary=support[0].summary
        )
    return _absent(task, ask, FindingStatus.NOT_MENTIONED, doubts).model_copy(
        update={"nearest": _spans(support)}
    )


def _absent(task: Task, ask: Ask, status: FindingStatus, doubts: Sequence[WindowFinding]) -> Candidate:
    if doubts or any(text.gaps for text in task.texts):
        return Candidate(ask=ask.id, status=FindingStatus.NOT_READ, summary=_DOUBT if doubts else _GAPS)
    if isinstance(ask, PlaybookItem) and ask.position and ask.position.clause == "required":
        return Candidate(ask=ask.id, status=status, position_met=False, fallback=ask.fallback_if_absent)
    return Candidate(ask=ask.id, status=status)


def _met_by(ask: Ask, found: Sequence[WindowFinding]) -> bool | None:
    if not isinstance(ask, PlaybookItem) or ask.position is None:
        return None
    if ask.position.clause == "forbidden" and not ask.position.bound_side:
        return False
    if not ask.position.model_dump(exclude_defaults=True, exclude={"clause"}):
        return True
    judged = [it.position_met for it in found if it.position_met is not None]
    return all(judged) if judged else None


def _fallback_of(ask: Ask, found: Sequence[WindowFinding]) -> int | None:
    """Returns the last fallback that the model named, if it named one for each passage that may depart."""
    if not isinstance(ask, PlaybookItem) or _met_by(ask, found) is not False:
        return None
    named = [it.fallback or 0 for it in found if not it.position_met]
    return max(named) if named and all(0 < it <= len(ask.fallbacks) for it in named) else None


def _joined(values: list[str]) -> str | None:
    while len("; ".join(values)) > _LONGEST_VALUE:
        values = values[:-1]
    return "; ".join(values) or None


def _spans(sightings: Sequence[WindowFinding]) -> tuple[Span, ...]:
    return distinct([span for it in sightings for span in it.spans])[:MOST_SPANS]
