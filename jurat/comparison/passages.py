"""Cuts a text into the passages that are compared: its sentences and its table rows."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from jurat.comparison.numbering import Label, find_labels
from jurat.comparison.source import Region, Source, Span, blanked, without_format
from jurat.comparison.words import TOKEN
from jurat.text.characters import normalized
from jurat.text.sentences import Break, split_sentences

_LINE = re.compile(r"\S[^\n\r\f]*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LONGEST = 4000
_SAME = str.maketrans(
    dict.fromkeys("“”„‟«»「」『』", '"')
    | dict.fromkeys("‘’‚‛`´ʼ", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u2060", "")
    | {"。": "."}
)


@lru_cache(maxsize=50_000)
def _key(token: str) -> str:
    """Returns a token without what typesetting decides: the shapes of quotes, dashes and letters."""
    return "-" if token.startswith("--") else normalized(token.translate(_SAME))


class Token(NamedTuple):
    key: str
    start: int
    end: int


@dataclass(eq=False, slots=True)
class Passage:
    start: int
    end: int
    """Its span takes in its label."""
    key: str
    """Its tokens' keys, joined. Passages with the same one read the same."""
    aside: str | None
    opens_paragraph: bool
    table: "Passage | None" = None
    """For a row, the first row of its table."""

    @property
    def size(self) -> int:
        return self.key.count("\0") + 1

    @property
    def letters(self) -> str:
        return "".join(filter(str.isalnum, self.key))


class Side:
    """One text of a comparison."""

    def __init__(self, source: Source, *, keep_links: bool) -> None:
        self.source = source
        self.plain, running = without_format(source, keep_links=keep_links)
        self.labels = find_labels(self.plain, source)
        self.words = blanked(self.plain, ((it.start, it.end) for it in self.labels)).replace("|", " ")
        """The text with nothing left but what is compared."""
        self._asides = sorted(
            [*source.asides, *(Region("running", *it) for it in running)], key=lambda it: it[1]
        )
        passages = list(self._passages())
        self.body = [it for it in passages if it.aside != "running"]
        self.running = list({it.key: it for it in reversed(passages) if it.aside == "running"}.values())[::-1]

    def tokens(self, passages: Sequence[Passage]) -> list[Token]:
        return [token for it in passages for token in self.tokens_within(it.start, it.end)]

    def omitted_within(self, start: int, end: int) -> Sequence[Region]:
        omitted = self.source.omitted
        first = bisect_right(omitted, start, key=lambda it: it.end)
        return omitted[first : bisect_left(omitted, end, key=lambda it: it.start)]

    def targets(self, path: str, offset: int) -> list[Label]:
        """Returns the labels that a cross-reference at an offset may mean: first, those of its own series."""
        found = self._by_path.get(path, {})
        at = bisect_right(self._numbered, offset, key=lambda it: it.start)
        own = found.get(self._numbered[at - 1].series) if at else None
        # With more than a few, it cannot be told which is meant.
        return own or ([it for each in found.values() for it in each] if len(found) < 5 else [])

    def passage_after(self, label: Label) -> Passage | None:
        at = bisect_right(self.body, label.end, key=lambda it: it.end)
        return self.body[at] if at < len(self.body) else None

    def columns(self, row: Passage) -> list[tuple[int, int]]:
        """Returns the column and the number of tokens of each of a row's cells that has any."""
        cells, at = [], row.start
        is_fenced = self.source.is_wrapped and self.plain[at] == "|"
        for column, cell in enumerate(self.plain[row.start : row.end].split("|"), -is_fenced):
            if count := len(TOKEN.findall(self.words, at, at + len(cell))):
                cells.append((column, count))
            at += len(cell) + 1
        return cells

    def shown(self, start: int, end: int) -> str:
        """Returns a span as a person reads it, without its markup."""
        pairs = zip(self.plain[start:end], self.source.text[start:end], strict=True)
        return re.sub(
            r"\s+", " ", "".join(kept for kept, written in pairs if kept == written or written in "_\\")
        )

    @cached_property
    def running_letters(self) -> str:
        return "".join(it.letters for it in self.running)[:_LONGEST]

    @cached_property
    def _numbered(self) -> list[Label]:
        return [it for it in self.labels if it.path]

    @cached_property
    def _by_path(self) -> dict[str, dict[int, list[Label]]]:
        paths: dict[str, dict[int, list[Label]]] = defaultdict(lambda: defaultdict(list))
        for label in self._numbered:
            paths[label.path][label.series].append(label)
        return paths

    def tokens_within(self, start: int, end: int) -> list[Token]:
        tokens = [Token(_key(it[0]), *it.span()) for it in TOKEN.finditer(self.words, start, end)]
        for kind, first, last in self.omitted_within(start, end):
            inside = (bisect_left(tokens, at, key=lambda it: it.start) for at in (first, last))
            for at in range(*inside):
                tokens[at] = tokens[at]._replace(key=f"{kind}:{tokens[at].key}")
        return tokens

    def _passages(self) -> Iterator[Passage]:
        last: Passage | None = None
        for (start, end), opens, is_row in self._spans():
            if self.source.omitted and self.omitted_within(start, end):
                keys = [it.key for it in self.tokens_within(start, end)]
            else:
                keys = list(map(_key, TOKEN.findall(self.words, start, end)))
            if keys:
                at = bisect_right(self._asides, start, key=lambda it: it.start) - 1
                aside = self._asides[at].kind if at >= 0 and start < self._asides[at].end else None
                passage = Passage(start, end, "\0".join(keys), aside, opens)
                if is_row:
                    above = last and last.table
                    is_apart = not last or _BLANK_LINE.search(self.source.text, last.end, start)
                    passage.table = above if above and not is_apart else passage
                yield (last := passage)

    def _spans(self) -> Iterator[tuple[Span, bool, bool]]:
        """Yields each sentence and row, whether it opens a paragraph, and whether it is a row."""
        lines = [it.span() for it in _LINE.finditer(self.plain)]
        rows = {start: end for start, end in lines if self.plain.find("|", start, end) >= 0}
        edges = [start for start, _ in lines] if not self.source.is_wrapped else [*rows, *rows.values()]
        edges += (at for it in self._asides for at in (it.start, it.end))
        held: tuple[Span, bool, bool] | None = None
        row_end = 0
        for start, end, after in split_sentences(self.plain, ((at, Break.PARAGRAPH) for at in edges)):
            row_end = rows.get(start, row_end)
            goes_on = start not in rows and (after is Break.PHRASE or start < row_end)
            if held and goes_on and end - held[0][0] <= _LONGEST:
                held = (held[0][0], end), *held[1:]
                continue
            if held:
                yield held
            held = (start, end), after >= Break.PARAGRAPH, start in rows
        if held:
            yield held
