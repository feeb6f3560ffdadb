"""Chat providers of events and timelines: list dated events by window, then merge duplicates."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from jurat.capabilities.chat.model_calls import CheckedReply, ModelTask, ModelTaskRunner, batches
from jurat.capabilities.chat.reply_schemas import Events, SameEvents
from jurat.capabilities.chat.windows import TextWindow, WindowedTexts, distinct, overlap
from jurat.capabilities.questions.chat_values import date_of
from jurat.capabilities.tasks import Candidate, FindingStatus

MOST_COMPARED = 40
_SHOWN_CHARACTERS = 400
_LIST = "List the events to which `text` gives a date."
_ALIGN = (
    "Give the numbers of the `events` that are one and the same event, a group for each. Leave out the rest."
)


async def extract(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    events = await reader.collect(
        ModelTask(_LIST, sources.show(window), Events, partial(_check, sources, window))
        for window in sources.all_windows()
    )
    return await asyncio.to_thread(_each_once, events)


async def align(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    events = sorted(await extract(sources, reader), key=_date)
    results = await reader.do(
        ModelTask(
            _ALIGN,
            {"events": _shown(sources, events, compared)},
            SameEvents,
            partial(_same, events, compared),
        )
        for compared in _comparable(events)
    )
    merged: dict[int, Candidate] = {}
    taken: set[int] = set()
    for group in (group for result in results for group in result.kept):
        if taken.isdisjoint(group):
            taken.update(group)
            exact = max(group, key=lambda at: len(_date(events[at])))
            spans = distinct([span for at in (exact, *group) for span in events[at].spans])
            merged[exact] = events[exact].model_copy(update={"spans": spans})
    return [merged.get(at, it) for at, it in enumerate(events) if at in merged or at not in taken]


def _date(event: Candidate) -> str:
    return event.value or ""


def _check(sources: WindowedTexts, window: TextWindow, reply: Events) -> CheckedReply[Candidate]:
    checked = CheckedReply[Candidate]()
    for at, event in enumerate(reply.events):
        if (span := sources.locate(window, event.quote)) is None:
            checked.faults.append(window.misquoted(event.quote))
        elif (date := date_of(event.date, [span], sources)) is None:
            checked.faults.append(f"events.{at}: its quote must state its date, with the year.")
        else:
            summary = sources.summary(event.summary, [span])
            checked.kept.append(
                Candidate(status=FindingStatus.FOUND, value=date, spans=(span,), summary=summary)
            )
    return checked


def _each_once(events: Sequence[Candidate]) -> list[Candidate]:
    """Deduplicates events, in reading order. Windows overlap, and a retry repeats the first attempt."""
    by_date: dict[str, list[Candidate]] = {}
    for event in events:
        known = by_date.setdefault(_date(event), [])
        if not any(overlap(event.spans[0], it.spans[0]) for it in known):
            known.append(event)
    kept = [event for known in by_date.values() for event in known]
    return sorted(kept, key=lambda it: (it.spans[0].document, it.spans[0].start))


def _comparable(events: Sequence[Candidate]) -> Iterator[list[int]]:
    """Yields batches of events that share a day or a month. A group is split only if it is too long."""
    runs: list[list[int]] = []
    for month, members in groupby(range(len(events)), lambda at: _date(events[at])[:7]):
        days = [list(day) for _, day in groupby(members, lambda at: _date(events[at]))]
        runs += [[at for day in days for at in day]] if _date(events[days[0][0]]) == month else days
    pieces = [run[at : at + MOST_COMPARED] for run in runs for at in range(0, len(run), MOST_COMPARED)]
    for batch in batches([it for it in pieces if len(it) > 1], len, MOST_COMPARED, MOST_COMPARED):
        yield [at for piece in batch for at in piece]


def _shown(
    sources: WindowedTexts, events: Sequence[Candidate], compared: Sequence[int]
) -> list[dict[str, object]]:
    room = min(_SHOWN_CHARACTERS, sources.window // len(compared))
    return [
        {
            "number": number,
            "date": events[at].value,
            "document": sources.task.texts[events[at].spans[0].document].name,
            "summary": events[at].summary[:room],
            "quote": sources.quote(events[at].spans[0])[:room],
        }
        for number, at in enumerate(compared, 1)
    ]


def _same(events: Sequence[Candidate], compared: Sequence[int], reply: SameEvents) -> CheckedReply[list[int]]:
    checked = CheckedReply[list[int]]()
    for at, numbers in enumerate(reply.groups):
        if not all(1 <= number <= len(compared) for number in numbers):
            checked.faults.append(f"groups.{at}: there is no event with such a number.")
            continue
        group = sorted({compared[number - 1] for number in numbers})
        dates = [_date(events[it]) for it in group]
        if not all(max(dates, key=len).startswith(date) for date in dates):
            checked.faults.append(f"groups.{at}: events with different dates stay apart.")
        elif len(group) > 1:
            checked.kept.append(group)
    return checked
