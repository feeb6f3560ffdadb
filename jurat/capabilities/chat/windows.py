"""Splits a task's texts into windows for the model, and checks its quotations and figures against them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from jurat.capabilities.chat import misquotations
from jurat.capabilities.chat.limits import RequestLimits
from jurat.capabilities.chat.model_calls import batches, size_of
from jurat.capabilities.quoting import QuoteFinder
from jurat.capabilities.tasks import Ask, Shortlist, Span, Task
from jurat.knowledge.indexing.terms import readable
from jurat.models.chat import wire
from jurat.text.amounts import find_amounts
from jurat.text.characters import width
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.sentences import cut

# Widths, in characters of English. The first four shrink to fit a small context.
WINDOW = 12_000
OVERLAP = 900
OPENING = 1200
ASKS = 6000
MOST_ASKS = 8
LONGEST_SUMMARY = 600
CUT_MARK = "\n[…]\n"
_AROUND_A_TASK = 700
"""The tokens kept for a task's own instruction, its reply's schema, and one fault on a second attempt."""
_ESCAPED = 1.1
"""How much a text may grow in JSON."""
_SMALLEST_SCALE = 0.03

Finder = Callable[[str], list[Mention]]

_ELLIPSIS = r"(?:\[…\]|\[\.{3}\]|\.{3}|……?)"
_ELLIPSIS_AT_AN_END = re.compile(rf"\A{_ELLIPSIS}|{_ELLIPSIS}\Z")
_SPLITS_A_WORD = re.compile(r"(?<=[A-Za-z\d])[A-Za-z\d]|(?<=\d)[.,]\d|(?<=\d[.,])\d")


@dataclass(frozen=True)
class TextWindow:
    document: int
    start: int
    text: str
    opening: "TextWindow | None" = None
    """The start of the document, which says who the parties are."""
    later: tuple["TextWindow", ...] = ()
    """In an excerpt, the passages that follow this one, each after a cut."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def parts(self) -> list["TextWindow"]:
        """The stretches of the document that the model is shown."""
        return [self, *self.later, *filter(None, [self.opening])]

    def misquoted(self, quote: str) -> str:
        return misquotations.fault_of([it.text for it in self.parts], quote)

    @cached_property
    def quotable(self) -> QuoteFinder:
        return QuoteFinder(self.text)


class WindowedTexts:
    def __init__(
        self, task: Task, instructions: str, limits: RequestLimits, shortlists: Mapping[str, Shortlist]
    ) -> None:
        self.task = task
        self.limits = limits
        self.shortlists = shortlists
        self.room = (limits.prompt_tokens - wire.estimate(instructions) - _AROUND_A_TASK) * wire.BYTES_A_TOKEN
        """The bytes that a request has for what it shows."""
        self._scale = min(1, max(self.room / _ESCAPED / (WINDOW + OPENING + ASKS), _SMALLEST_SCALE))
        self.window = int(WINDOW * self._scale)
        self.texts = [readable(it.text) for it in task.texts]
        self._mentions: dict[tuple[Finder, int], list[Mention]] = {}
        self.windows = [list(self._whole(document)) for document in range(len(self.texts))]
        """The windows of each document. Together they hold every visible character."""

    def all_windows(self) -> list[TextWindow]:
        return [window for windows in self.windows for window in windows]

    def windows_in(self, span: Span, opening: TextWindow | None = None) -> Iterator[TextWindow]:
        """Yields a span's windows. They overlap, so a sentence cut by one is whole in the next."""
        text, shared = self.texts[span.document], int(OVERLAP * self._scale)
        for start, end in cut(text, span.start, span.end, self.window - shared):
            first = max(span.start, start - shared)
            while width(text[first:start]) > shared:
                first += (start - first) // 4
            yield TextWindow(span.document, first, text[first:end], opening if first > span.start else None)

    def opening(self, document: int) -> TextWindow | None:
        text = self.texts[document]
        first = next(cut(text, 0, len(text), int(OPENING * self._scale)), None)
        return first and TextWindow(document, first[0], text[first[0] : first[1]])

    def ask_batches(self, asks: Sequence[Ask], show: Callable[[Ask], object]) -> list[list[Ask]]:
        """Returns the asks in batches that fit beside a window."""
        room, most = int(ASKS * self._scale), min(MOST_ASKS, self.limits.most_asks)
        return list(batches(asks, lambda ask: size_of(show(ask)), room, most))

    def show(self, window: TextWindow) -> dict[str, object]:
        return {
            **({"we_are": "; ".join(self.task.our_names)} if self.task.our_names else {}),
            "document": self.task.texts[window.document].name,
            **({"opening": window.opening.text} if window.opening else {}),
            "text": CUT_MARK.join(it.text for it in (window, *window.later)),
        }

    def locate(self, window: TextWindow, quote: str) -> Span | None:
        """Finds a quotation in a window, by whole words: "lawful" does not match inside "unlawful"."""
        if not any(character.isalnum() for character in quote):
            return None
        text = self.texts[window.document]
        for words, shown in product(_untidied(readable(quote)), window.parts):
            for first, last in shown.quotable.find(words):
                start, end = shown.start + first, shown.start + last
                if not (_SPLITS_A_WORD.match(text, start) or _SPLITS_A_WORD.match(text, end)):
                    return Span(document=window.document, start=start, end=end)
        return None

    def quote(self, span: Span) -> str:
        return self.texts[span.document][span.start : span.end]

    def stated(self, find: Finder, spans: Sequence[Span]) -> set[str]:
        """Returns the dates or amounts that the spans state, as read in the whole text.

        There a cut number is still whole, and 03/04/2024 may have only one meaning.
        """
        values = set()
        for span in spans:
            if (find, span.document) not in self._mentions:
                self._mentions[find, span.document] = find(self.texts[span.document])
            quoted = {it.value for it in find(self.quote(span))}
            values |= {
                it.value
                for it in self._mentions[find, span.document]
                if (span.start <= it.start and it.end <= span.end)
                or (it.start < span.end and span.start < it.end and it.value in quoted)
            }
        return values

    def states_date(self, value: str, spans: Sequence[Span]) -> bool:
        return any(value in (it, it[:7]) for it in self.stated(find_dates, spans))

    def bears_out(self, words: str, spans: Sequence[Span], asked: str = "") -> bool:
        """Whether each date and amount in the model's own words is quoted, or was in what it was asked."""
        given = {it.value for find in (find_dates, find_amounts) for it in find(asked)}
        return all(
            it.value in given or self.states_date(it.value, spans) for it in find_dates(words)
        ) and all(
            it.value in given or it.value in self.stated(find_amounts, spans) for it in find_amounts(words)
        )

    def summary(self, words: str | None, spans: Sequence[Span], asked: str = "") -> str:
        summary = " ".join(readable(words or "").split())
        if len(summary) > LONGEST_SUMMARY:
            summary = f"{summary[:LONGEST_SUMMARY]}…"
        return summary if self.bears_out(summary, spans, asked) else ""

    def _whole(self, document: int) -> Iterator[TextWindow]:
        if opening := self.opening(document):
            span = Span(document=document, start=opening.start, end=len(self.texts[document]))
            yield from self.windows_in(span, opening)


def _untidied(quote: str) -> list[str]:
    """Returns a quotation, and what it may have been before a model gave it a capital and a full stop.

    A cut mark or an ellipsis at either end is left off.
    """
    quote = _ELLIPSIS_AT_AN_END.sub("", quote.strip()).strip()
    starts = (quote, quote[:1].lower() + quote[1:])
    return list(dict.fromkeys([*starts, *(it.rstrip(".。") for it in starts)]))


def overlap(one: Span, other: Span) -> bool:
    return one.document == other.document and one.start < other.end and other.start < one.end


def distinct(spans: Sequence[Span]) -> tuple[Span, ...]:
    """Drops spans that overlap an earlier one, as two windows' quotations of one sentence do."""
    kept: list[Span] = []
    for span in spans:
        if not any(overlap(span, other) for other in kept):
            kept.append(span)
    return tuple(kept)
