"""The chat provider of evidence. Every claim is put to every window."""

import asyncio
from collections.abc import Sequence
from functools import partial

from jurat.capabilities.chat.model_calls import CheckedReply, ModelTask, ModelTaskRunner
from jurat.capabilities.chat.reply_schemas import Exhibits
from jurat.capabilities.chat.windows import TextWindow, WindowedTexts, overlap
from jurat.capabilities.tasks import Ask, Candidate, FindingStatus

_JOB = "List the passages of `text` that speak for or against each of `asks`, with its `id` as `ask`."


async def weigh(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    batches = sources.ask_batches(sources.task.asks, _shown)
    offers = await reader.collect(
        ModelTask(
            _JOB,
            sources.show(window) | {"asks": [_shown(it) for it in asks]},
            Exhibits,
            partial(_check, sources, window, asks),
        )
        for window in sources.all_windows()
        for asks in batches
    )
    return await asyncio.to_thread(_each_once, sources.task.asks, offers)


def _check(
    sources: WindowedTexts, window: TextWindow, asks: Sequence[Ask], reply: Exhibits
) -> CheckedReply[Candidate]:
    checked, claims = CheckedReply[Candidate](), {ask.id: ask.question for ask in asks}
    for at, exhibit in enumerate(reply.evidence):
        if exhibit.ask not in claims:
            checked.faults.append(f"evidence.{at}: `ask` must be the `id` of one of `asks`.")
        elif (span := sources.locate(window, exhibit.quote)) is None:
            checked.faults.append(window.misquoted(exhibit.quote))
        else:
            summary = sources.summary(exhibit.summary, [span], claims[exhibit.ask])
            status = FindingStatus(exhibit.stance)
            checked.kept.append(Candidate(ask=exhibit.ask, status=status, spans=(span,), summary=summary))
    return checked


def _each_once(asks: Sequence[Ask], offers: Sequence[Candidate]) -> list[Candidate]:
    """Deduplicates passages, and orders them by claim, then for before against, then by document."""
    sides: dict[tuple[str | None, FindingStatus], list[Candidate]] = {
        (ask.id, status): [] for ask in asks for status in (FindingStatus.FOR, FindingStatus.AGAINST)
    }
    for candidate in offers:
        side = sides[candidate.ask, candidate.status]
        if not any(overlap(candidate.spans[0], it.spans[0]) for it in side):
            side.append(candidate)
    return [candidate for side in sides.values() for candidate in side]


def _shown(ask: Ask) -> dict[str, str]:
    return {"id": ask.id, "question": ask.question}
