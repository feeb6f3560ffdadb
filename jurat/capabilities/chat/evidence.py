"""Evidence: every claim is put to every window."""

import asyncio
from collections.abc import Sequence
from functools import partial

from jurat.capabilities.chat.asking import Checked, Job, Reader
from jurat.capabilities.chat.forms import Exhibits
from jurat.capabilities.chat.sources import Sources, Window, misquoted, overlap
from jurat.capabilities.tasks import Ask, Offer, Status

_JOB = "List the passages of `text` that speak for or against each of `asks`, with its `id` as `ask`."


async def weigh(sources: Sources, reader: Reader) -> list[Offer]:
    batches = sources.ask_batches()
    offers = await reader.collect(
        Job(
            _JOB,
            sources.show(window) | {"asks": [{"id": it.id, "question": it.question} for it in asks]},
            Exhibits,
            partial(_check, sources, window, asks),
        )
        for window in sources.all_windows()
        for asks in batches
    )
    return await asyncio.to_thread(_each_once, sources.task.asks, offers)


def _check(sources: Sources, window: Window, asks: Sequence[Ask], reply: Exhibits) -> Checked[Offer]:
    checked, claims = Checked[Offer](), {ask.id: ask.question for ask in asks}
    for at, exhibit in enumerate(reply.evidence):
        if exhibit.ask not in claims:
            checked.faults.append(f"evidence.{at}: `ask` must be the `id` of one of `asks`.")
        elif (span := sources.locate(window, exhibit.quote)) is None:
            checked.faults.append(misquoted(exhibit.quote))
        else:
            summary = sources.summary(exhibit.summary, [span], claims[exhibit.ask])
            status = Status(exhibit.stance)
            checked.kept.append(Offer(ask=exhibit.ask, status=status, spans=(span,), summary=summary))
    return checked


def _each_once(asks: Sequence[Ask], offers: Sequence[Offer]) -> list[Offer]:
    """By claim, those for it first, in the order of the documents."""
    sides: dict[tuple[str | None, Status], list[Offer]] = {
        (ask.id, status): [] for ask in asks for status in (Status.FOR, Status.AGAINST)
    }
    for offer in offers:
        side = sides[offer.ask, offer.status]
        if not any(overlap(offer.spans[0], it.spans[0]) for it in side):
            side.append(offer)
    return [offer for side in sides.values() for offer in side]
