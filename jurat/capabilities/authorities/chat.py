"""Statutes and cases: the model chooses among the passages that a search found, and code names them."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from jurat.capabilities.chat.model_calls import CheckedReply, ModelTask, ModelTaskRunner, batches
from jurat.capabilities.chat.reply_schemas import Choices
from jurat.capabilities.chat.windows import TextWindow, WindowedTexts
from jurat.capabilities.tasks import Candidate, FindingStatus, Span
from jurat.text.characters import width
from jurat.text.sections import ARTICLE_HEADING

MOST_PASSAGES = 20
_JOB = "Choose among `passages` for `facts`. Give each choice's `number` as `passage`, best first."
_LONGEST_NAME = 300
_LONGEST_ARTICLE = 20_000
_EXTENSION = re.compile(r"\.(?:txt|md|pdf|docx?|html?)\Z", re.IGNORECASE)


class _Chosen(NamedTuple):
    relevance: int
    span: Span
    summary: str


async def choose_articles(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    return await _choose(sources, reader, _article)


async def choose_cases(sources: WindowedTexts, reader: ModelTaskRunner) -> list[Candidate]:
    return await _choose(sources, reader, _title)


async def _choose(
    sources: WindowedTexts, reader: ModelTaskRunner, name: Callable[[WindowedTexts, Span], str]
) -> list[Candidate]:
    shown = await asyncio.to_thread(_batches, sources)
    offers: dict[tuple[str, int, str], Candidate] = {}
    for ask in sources.task.asks:
        chosen = await reader.collect(
            ModelTask(
                _JOB,
                {"facts": ask.question, "passages": _shown(sources, windows)},
                Choices,
                partial(_check, sources, ask.question, windows),
            )
            for windows in shown
        )
        for _, span, summary in sorted(chosen, key=lambda it: -it.relevance):
            value = name(sources, span)
            offer = Candidate(
                ask=ask.id, status=FindingStatus.FOUND, value=value, spans=(span,), summary=summary
            )
            offers.setdefault((ask.id, span.document, value), offer)
    return list(offers.values())


def _batches(sources: WindowedTexts) -> list[list[TextWindow]]:
    windows = [window for span in sources.task.passages for window in sources.windows_in(span)]
    return list(batches(windows, lambda it: width(it.text), sources.window, MOST_PASSAGES))


def _shown(sources: WindowedTexts, windows: Sequence[TextWindow]) -> list[dict[str, object]]:
    return [
        {"number": number, "document": sources.task.texts[it.document].name, "text": it.text}
        for number, it in enumerate(windows, 1)
    ]


def _check(
    sources: WindowedTexts, facts: str, windows: Sequence[TextWindow], reply: Choices
) -> CheckedReply[_Chosen]:
    checked = CheckedReply[_Chosen]()
    for at, choice in enumerate(reply.choices):
        if not 1 <= choice.passage <= len(windows):
            checked.faults.append(f"choices.{at}: there is no passage with that number.")
        elif (span := sources.locate(windows[choice.passage - 1], choice.quote)) is None:
            checked.faults.append(windows[choice.passage - 1].misquoted(choice.quote))
        else:
            checked.kept.append(
                _Chosen(choice.relevance, span, sources.summary(choice.summary, [span], facts))
            )
    return checked


def _title(sources: WindowedTexts, span: Span) -> str:
    return _EXTENSION.sub("", sources.task.texts[span.document].name)[:_LONGEST_NAME] or "Untitled"


def _article(sources: WindowedTexts, span: Span) -> str:
    text, title = sources.texts[span.document], _title(sources, span)
    headings = ARTICLE_HEADING.finditer(text, max(span.start - _LONGEST_ARTICLE, 0), span.end + _LONGEST_NAME)
    labels = [it["label"] for it in headings if it.start() <= span.start]
    return f"{title} {labels[-1]}" if labels and labels[-1] not in title else title
