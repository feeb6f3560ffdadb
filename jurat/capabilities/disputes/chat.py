"""The chat provider of disputes: the model lists each window's facts, then compares them across documents."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from jurat.capabilities.chat.model_calls import CheckedReply, ModelTask, ModelTaskRunner, batches
from jurat.capabilities.chat.reply_schemas import Conflicts, Facts
from jurat.capabilities.chat.windows import TextWindow, WindowedTexts, overlap
from jurat.capabilities.tasks import Candidate, FindingStatus, Span
from jurat.text.amounts import find_amounts
from jurat.text.characters import width
from jurat.text.dates import find_dates

MOST_IN_A_BLOCK = 40
# A block of notes is compared with this many after it, so that the calls grow linearly.
REACH = 5
_SHOWN_CHARACTERS = 600
_FINDERS = {"date": find_dates, "amount": find_amounts}
_NOTE = "List the facts that `text` fixes: dates, amounts and other terms."
_COMPARE = "Give the numbers of the `facts` that conflict with each other, one conflict for each subject."


class _Note(NamedTuple):
    kind: str
    subject: str
    span: Span
    values: frozenset[str]
    """The dates or amounts that its quotation states or, for a term, the quotation."""


async def identify(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    notes = await reader.collect(
        ModelTask(_NOTE, sources.show(window), Facts, partial(_notes, sources, window))
        for window in sources.all_windows()
    )
    results = await reader.do(
        ModelTask(
            _COMPARE, {"facts": _shown(sources, compared)}, Conflicts, partial(_conflicts, sources, compared)
        )
        for compared in await asyncio.to_thread(lambda: list(_comparisons(sources, notes)))
    )
    return await asyncio.to_thread(_each_once, [candidate for result in results for candidate in result.kept])


def _notes(sources: WindowedTexts, window: TextWindow, reply: Facts) -> CheckedReply[_Note]:
    checked = CheckedReply[_Note]()
    for fact in reply.facts:
        if (span := sources.locate(window, fact.quote)) is None:
            checked.faults.append(window.misquoted(fact.quote))
        elif fact.kind in _FINDERS and (values := sources.stated(_FINDERS[fact.kind], [span])):
            checked.kept.append(_Note(fact.kind, fact.subject, span, frozenset(values)))
        else:
            # Also "within 30 days" or "250 units", which models file under dates and amounts.
            words = "".join(sources.quote(span).split())
            checked.kept.append(_Note("term", fact.subject, span, frozenset([words])))
    return checked


def _comparisons(sources: WindowedTexts, notes: Sequence[_Note]) -> Iterator[list[_Note]]:
    def size(note: _Note) -> int:
        return width(note.subject + sources.quote(note.span)[:_SHOWN_CHARACTERS])

    for kind in ("date", "amount", "term"):
        once = {
            (it.subject.casefold(), it.span.document, it.span.start): it for it in notes if it.kind == kind
        }
        blocks = list(
            batches([once[key] for key in sorted(once)], size, sources.window // 2, MOST_IN_A_BLOCK)
        )
        if len(blocks) == 1 and len(blocks[0]) > 1:
            yield blocks[0]
        for at, block in enumerate(blocks):
            yield from (block + other for other in blocks[at + 1 : at + 1 + REACH])


def _shown(sources: WindowedTexts, notes: Sequence[_Note]) -> list[dict[str, object]]:
    return [
        {
            "number": number,
            "document": sources.task.texts[note.span.document].name,
            "subject": note.subject,
            "quote": sources.quote(note.span)[:_SHOWN_CHARACTERS],
        }
        for number, note in enumerate(notes, 1)
    ]


def _conflicts(sources: WindowedTexts, notes: Sequence[_Note], reply: Conflicts) -> CheckedReply[Candidate]:
    checked = CheckedReply[Candidate]()
    for at, conflict in enumerate(reply.conflicts):
        if not all(1 <= number <= len(notes) for number in conflict.facts):
            checked.faults.append(f"conflicts.{at}: there is no fact with such a number.")
            continue
        sides: list[_Note] = []
        for note in (notes[number - 1] for number in conflict.facts):
            if not any(overlap(note.span, it.span) for it in sides):
                sides.append(note)
        if len({it.values for it in sides}) < 2:
            checked.faults.append(f"conflicts.{at}: a conflict needs two passages that say different things.")
            continue
        spans = tuple(sorted((it.span for it in sides), key=lambda it: (it.document, it.start)))
        summary = sources.summary(conflict.summary, spans)
        checked.kept.append(
            Candidate(status=FindingStatus.FOUND, value=sides[0].kind, spans=spans, summary=summary)
        )
    return checked


def _each_once(offers: Sequence[Candidate]) -> list[Candidate]:
    """Drops conflicts that another contains, since a block of notes is in several comparisons."""
    kept: list[Candidate] = []
    for candidate in sorted(offers, key=lambda it: -len(it.spans)):
        if not any(_within(candidate, other) for other in kept):
            kept.append(candidate)
    return sorted(kept, key=lambda it: (it.spans[0].document, it.spans[0].start))


def _within(candidate: Candidate, other: Candidate) -> bool:
    return candidate.value == other.value and all(
        any(overlap(span, it) for it in other.spans) for span in candidate.spans
    )
