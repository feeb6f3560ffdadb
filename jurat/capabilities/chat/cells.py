"""Chat providers for clause review, questions and statement checks. Every ask is put to every window."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from jurat.capabilities.chat.clause_sides import with_sides
from jurat.capabilities.chat.merge import of_a_cell, of_a_statement
from jurat.capabilities.chat.model_calls import ModelTask, ModelTaskRunner
from jurat.capabilities.chat.nearest import nearest_sentences
from jurat.capabilities.chat.reply_schemas import Answers, Clauses, Statements
from jurat.capabilities.chat.window_findings import UNANSWERED, WindowFinding, read_findings, settled
from jurat.capabilities.chat.windows import WindowedTexts
from jurat.capabilities.definitions import CITING, InvalidResult
from jurat.capabilities.tasks import Ask, Candidate, Task

_Form = Clauses | Answers | Statements
_Verdict = Callable[[Task, Ask, Sequence[Sequence[WindowFinding]]], Candidate]

_JOB = "Give one finding for each of `asks`, with its `id` as `ask`, from `text` alone."
_AMENDING = (
    " This document amends an agreement, and `so_far` is what the agreement said before it."
    " Report only what `text` itself adds, changes or removes, and quote only `text`."
)
_RECALLED_QUOTES = 2
_RECALLED_CHARACTERS = 400


async def review_clauses(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    return await asyncio.to_thread(with_sides, sources.task, await _of_a_family(sources, reader, Clauses))


async def answer_questions(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    return await _of_a_family(sources, reader, Answers)


async def check_statements(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    seen = await _read(sources, reader, Statements, range(len(sources.texts)), {})
    return await asyncio.to_thread(_offers, sources, of_a_statement, {ask: [it] for ask, it in seen.items()})


async def _of_a_family(sources: WindowedTexts, reader: ModelTaskRunner, form: type[_Form]) -> list[Candidate]:
    """Reads a family in order, showing results so far: "Section 9 is deleted" needs what it said."""
    asks = sources.task.asks
    seen: dict[str, list[list[WindowFinding]]] = {ask.id: [] for ask in asks}
    for document in range(len(sources.texts)):
        so_far = {ask.id: of_a_cell(sources.task, ask, seen[ask.id]) for ask in asks if document}
        for ask, sightings in (await _read(sources, reader, form, [document], so_far)).items():
            seen[ask].append(sightings)
    return await asyncio.to_thread(_offers, sources, of_a_cell, seen)


async def _read(
    sources: WindowedTexts,
    reader: ModelTaskRunner,
    form: type[_Form],
    documents: Sequence[int],
    so_far: Mapping[str, Candidate],
) -> dict[str, list[WindowFinding]]:
    batches = sources.ask_batches()
    parts = [(window, asks) for it in documents for window in sources.windows[it] for asks in batches]
    results = await reader.do(
        ModelTask[_Form, WindowFinding](
            _JOB + (_AMENDING if so_far else ""),
            sources.show(window) | {"asks": [_shown(sources, ask, so_far.get(ask.id)) for ask in asks]},
            form,
            partial(read_findings, sources, window, asks),
        )
        for window, asks in parts
    )
    seen: dict[str, list[WindowFinding]] = {ask.id: [] for ask in sources.task.asks}
    for (_, asks), result in zip(parts, results, strict=True):
        for ask in asks:
            seen[ask.id] += settled(ask, result.kept)
    return seen


def _shown(sources: WindowedTexts, ask: Ask, before: Candidate | None) -> dict[str, object]:
    shown: dict[str, object] = ask.model_dump(mode="json", exclude_defaults=True)
    if before and before.spans:
        shown["so_far"] = {
            **before.model_dump(mode="json", include={"status", "value", "summary"}, exclude_defaults=True),
            "quotes": [sources.quote(it)[:_RECALLED_CHARACTERS] for it in before.spans[:_RECALLED_QUOTES]],
        }
    return shown


def _offers(
    sources: WindowedTexts, verdict: _Verdict, seen: Mapping[str, list[list[WindowFinding]]]
) -> list[Candidate]:
    task = sources.task
    if {it.status for documents in seen.values() for own in documents for it in own} == {UNANSWERED}:
        raise InvalidResult("The chat model answered nothing that it was asked. Try another model.")
    offers = {ask.id: verdict(task, ask, seen[ask.id]) for ask in task.asks}
    bare = [ask for ask in task.asks if offers[ask.id].status not in CITING and not offers[ask.id].nearest]
    for ask, nearest in nearest_sentences(sources.texts, bare).items():
        offers[ask] = offers[ask].model_copy(update={"nearest": nearest})
    return list(offers.values())
