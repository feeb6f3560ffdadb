"""A text to compare, and the same text with all that is only its format blanked out."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from jurat.text.furniture import find_furniture

Span = tuple[int, int]
Layout = Literal["text", "markdown", "paragraphs", "pages"]

_NOT_A_BREAK = re.compile(r"[^\n\r\f]")
# Blanks to fill in, leaders, and marks that take no room. Each opens with a literal, which is quick to find.
_FILLER = re.compile(
    r"__++|----++|\.\.\.\.++|\. (?:\. ){3,}+|………++|\u200e|\u200f|\ufeff"
    + "".join(rf"|{it}(?<!\w.)" for it in "\xad\u200b\u200c\u200d\u2060")
)
_RULE = re.compile(r"^[ \t|:]*+(?:[-=*] ?){3}[-=*|: \t]*+\r?$", re.MULTILINE)
# A tag that can strike or hide words is not among these, so adding one shows as a change.
_MARKUP = re.compile(
    r"</?(?:a|b|br|center|div|em|font|h[1-6]|i|li|ol|p|span|strong|t(?:able|body|head|[dhr])|ul?)\b"
    r"(?![^<>\n]{0,500}(?:hidden|display|line-through))(?:\s[^<>\n]{0,500})?/?>"
    r"|^[ \t]*+(?:#{1,6}(?=\s)|>[> ]*+|```\w*)|\\(?=[^\w\s])|&nbsp;|(?<=&)amp;",
    re.MULTILINE,
)
_EMPHASIS = re.compile(
    r"(?<![*\\])(\*{2,3})(?![\s*\]])(?:[^*\n]|\*(?!\*)|\n(?!\s*\n)){1,2000}?(?<!\s)(\1)"
    r"|(?<![0-9A-Za-z*_\\])([*_]|__|`)(?![\s*_])(?:[^*_`\n]|\n(?!\s*\n)){1,500}?(?<!\s)(\3)(?![0-9A-Za-z])"
)
_AUTOLINK = re.compile(r"(<)(?:https?://|mailto:|[\w.+-]{1,64}@)[^\s<>]{1,2000}(>)")
_LINK = re.compile(r"(\[)[^\[\]\n]{1,500}(\]\([^\s()]{1,2000}\))")
_MARKS = re.compile(r"~~|⟦hidden: |⟧")
PAGE_NUMBER = re.compile(
    r"(?i:\bpage)\s{0,3}(?:\d{1,4}(?:\s{0,3}(?:of|/)\s{0,3}\d{1,4})?|of\b)"
    r"|第\s?\d{0,4}\s?页(?:[\s,，/]{0,3}共\s?\d{0,4}\s?页)?"
)
_NUMBER_ALONE = re.compile(r"[-–—]?\s{0,3}(\d{1,4})\s{0,3}[-–—]?")
_CONTENTS_PAGE = re.compile(r"(?<=[^\d\s.,])[.…\s]++(\d{1,3})$")
_LINE_OPENING = re.compile(r"^.{1,100}", re.MULTILINE)
_TITLE = 40
_SHORTEST_PAGE = 300
_ENTRIES = 3


class Region(NamedTuple):
    kind: str
    start: int
    end: int


class Comment(NamedTuple):
    author: str
    """Empty if the file does not say."""
    start: int
    end: int


@dataclass(frozen=True)
class Source:
    text: str
    layout: Layout = "text"
    """`paragraphs` and `pages` have a paragraph or a row on each line. `pages` were read from a PDF."""
    asides: Sequence[Region] = ()
    """Each `running` header or footer, and each `note`, in order."""
    omitted: Sequence[Region] = ()
    """What is `struck` or `hidden`, with its marks, in order."""
    comments: Sequence[Comment] = ()
    """The notes that are remarks in the margin, in order."""

    @property
    def is_wrapped(self) -> bool:
        """Whether a line may end in the middle of a paragraph."""
        return self.layout in ("text", "markdown")

    def comment_around(self, span: Span) -> Comment | None:
        at = bisect_right(self.comments, span[0], key=lambda it: it.start) - 1
        return self.comments[at] if at >= 0 and span[1] <= self.comments[at].end else None

    def without_comments(self) -> "Source":
        """Returns it with its comments blanked. Every offset stands."""
        return replace(self, text=blanked(self.text, (it[1:] for it in self.comments)), comments=())


def blanked(text: str, spans: Iterable[Span]) -> str:
    """Returns the text with spaces for the spans, which may overlap. Every offset and line break stands."""
    pieces, at = [], 0
    for start, end in sorted(spans):
        if end > at:
            start = max(start, at)
            pieces += [text[at:start], _NOT_A_BREAK.sub(" ", text[start:end])]
            at = end
    return "".join([*pieces, text[at:]])


def without_format(source: Source, *, keep_links: bool) -> tuple[str, list[Span]]:
    """Returns the text with its markup and page numbers blanked, and the running lines that it repeats."""
    text = source.text
    spans = [it.span() for _, start, end in source.omitted for it in _MARKS.finditer(text, start, end)]
    if source.is_wrapped:
        spans += (it.span() for it in _RULE.finditer(text))
    if source.layout == "markdown":
        spans += _markup(text, keep_links)
    for kind, start, end in source.asides:
        if kind == "running":
            spans += (it.span() for it in PAGE_NUMBER.finditer(text, start, end))
    furniture = find_furniture(text)
    spans += (it.span() for it in _FILLER.finditer(text))
    spans += _pages_in_contents(text, furniture)
    if source.layout not in ("text", "pages"):
        return blanked(text, spans), []
    numbers = set(_page_numbers(text, furniture))
    counts = Counter(text[start:end].rstrip("0123456789") for start, end in furniture)
    running = [
        (start, end)
        for start, end in furniture
        if len(words := text[start:end].rstrip("0123456789")) > 8 and counts[words] >= _ENTRIES
    ]
    spans += (it.span() for span in running for it in PAGE_NUMBER.finditer(text, *span))
    return blanked(text, [*spans, *numbers]), [it for it in running if it not in numbers]


def _markup(text: str, keep_links: bool) -> Iterator[Span]:
    yield from (it.span() for it in _MARKUP.finditer(text))
    for pattern in (_AUTOLINK,) if keep_links else (_AUTOLINK, _LINK):
        yield from (it.span(group) for it in pattern.finditer(text) for group in (1, 2))
    for _ in range(2):  # Italics may stand inside bold.
        marks = [it.span(group) for it in _EMPHASIS.finditer(text) for group in ((1, 2) if it[1] else (3, 4))]
        yield from marks
        text = blanked(text, marks)


def _page_numbers(text: str, furniture: Sequence[Span]) -> Iterator[Span]:
    """Yields the lines that number pages. A bare number is one only in a series, or at a form feed."""
    bare = []
    for start, end in furniture:
        if PAGE_NUMBER.fullmatch(text, start, end):
            yield start, end
        elif alone := _NUMBER_ALONE.fullmatch(text, start, end):
            bare.append((int(alone[1]), start, end))
            is_dashed = not (text[start].isdigit() or text[end - 1].isdigit())
            if is_dashed or "\f" in text[max(0, start - 4) : end + 4]:
                yield start, end
    for (number, start, end), (following, next_start, next_end) in pairwise(bare):
        if following == number + 1 and next_start - end > _SHORTEST_PAGE:
            yield from ((start, end), (next_start, next_end))


def _pages_in_contents(text: str, furniture: Sequence[Span]) -> Iterator[Span]:
    """Yields the page numbers of a table of contents. Unlike a price list's, its entries open later lines."""
    entries = [(start, it) for start, end in furniture if (it := _CONTENTS_PAGE.search(text, start, end))]
    if len(entries) < _ENTRIES:
        return
    lines = sorted((_letters(it[0]), it.start()) for it in _LINE_OPENING.finditer(text))
    listed = []
    for start, page in entries:
        title = _letters(text[start : page.start()])[:_TITLE]
        alike = lines[(at := bisect_left(lines, (title, 0))) : at + 5]
        is_repeated = any(words.startswith(title) and offset > start for words, offset in alike)
        if is_repeated and int(page[1]) <= len(text) / _SHORTEST_PAGE + _ENTRIES:
            listed.append(page.span(1))
    yield from listed if len(listed) >= _ENTRIES else ()


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).casefold()
