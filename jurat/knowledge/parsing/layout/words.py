"""Joins words, which come in the order that they were drawn, into spans."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from jurat.knowledge.parsing.composer import is_unspaced, one_line
from jurat.knowledge.parsing.layout.ligatures import without_ligatures
from jurat.knowledge.parsing.layout.spans import RULE_WIDTH, Box, LayoutSpan, bare
from jurat.knowledge.parsing.marks import Shift, joined, marked

_WIDEST_SPACE = 0.9
_WIDEST_JUSTIFIED_SPACE = 10
_REPRINT_SLACK = 0.25
_UNUSUAL = re.compile("[\ud800-\uf8ff]")
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_WORDED = re.compile(r"[^\W\d]{3}|[\u3400-\u9fff]")
_SYMBOL_BULLET = re.compile("^[\uf000-\uf0ff]")


@dataclass(slots=True, eq=False)
class LayoutWord:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int
    bold: bool
    spaced: bool
    typed_space: float
    """How much of the gap before it, in type sizes, is spaces that the author typed."""
    pale: bool = False
    """Whether it is light or translucent, as a watermark is."""
    struck: bool = False
    hidden: bool = False

    @property
    def core(self) -> Box:
        """The middle of its letters, which no neighbouring word touches."""
        margin = min(0.2 * self.size, (self.right - self.left) / 4)
        return self.left + margin, self.baseline - 0.6 * self.size, self.right - margin, self.baseline


def strike_band(baseline: float, size: float) -> tuple[float, float]:
    """Returns the heights between which a rule goes through the letters, and not under or over them."""
    return baseline - 0.55 * size, baseline - 0.15 * size


def mark_struck(words: list[LayoutWord], rules: list[Box]) -> None:
    """Marks words with a line through them, which is how a printed redline shows deletions."""
    level = [rule for rule in rules if rule[3] - rule[1] <= RULE_WIDTH]
    for line in _lines(words) if level else ():
        size = line[0].size
        upper, lower = strike_band(line[0].baseline, size)
        for left, top, right, bottom in level:
            if upper < (top + bottom) / 2 < lower:
                under = [word for word in line if left < (word.left + word.right) / 2 < right]
                # A fraction's bar is between its words, and the lines of a chart or a table run on past them.
                bands = (strike_band(word.baseline, word.size) for word in under)
                is_through = any(above < (top + bottom) / 2 < below for above, below in bands)
                if is_through and under[0].left - size < left and right < under[-1].right + size:
                    for word in under:
                        word.struck = True


def spans_of(words: list[LayoutWord]) -> list[LayoutSpan]:
    kept: list[LayoutSpan] = []
    for line in _lines(words):
        for span in _spans(_left_to_right(line)) if len(line) > 1 else [_span(line)]:
            level = [it for it in kept[-8:] if abs(it.top - span.top) <= _REPRINT_SLACK * span.size]
            if span.text and not (level and any(_absorbed(span, earlier) for earlier in level)):
                kept.append(span)
    return kept


def _lines(words: list[LayoutWord]) -> Iterator[list[LayoutWord]]:
    start = 0
    for index, word in enumerate(words):
        first = words[start]
        if (shift := abs(word.baseline - first.baseline)) and shift > 0.6 * max(word.size, first.size):
            yield words[start:index]
            start = index
    if words:
        yield words[start:]


def _left_to_right(line: list[LayoutWord]) -> list[LayoutWord]:
    """Sorts a line's words and drops repeats. A second font is drawn last, and Chinese bold overprints."""
    if all(2 * word.left > before.left + before.right for before, word in pairwise(line)):
        return line
    first, *others = sorted(line, key=lambda word: word.left)
    ordered = [first]
    for word in others:
        before = ordered[-1]
        if word.text != before.text or word.left - before.left > 0.25 * (word.right - word.left):
            word.spaced = word.left - before.right > 0.15 * word.size
            ordered.append(word)
    return ordered


def _spans(line: list[LayoutWord]) -> Iterator[LayoutSpan]:
    gaps = [(word.left - before.right) / word.size for before, word in pairwise(line)]
    widest = _widest_space(line, gaps)
    start = 0
    for index, gap in enumerate(gaps, 1):
        # A form field's value goes after its blank.
        if not -1 < gap < widest + line[index].typed_space or line[index - 1].text.endswith("__"):
            yield _span(line[start:index])
            start = index
    yield _span(line[start:])


def _widest_space(line: list[LayoutWord], gaps: list[float]) -> float:
    """Returns the widest gap that counts as a space. Justified text stretches all alike, unlike a table."""
    if max(gaps, default=0) < _WIDEST_SPACE:
        return _WIDEST_SPACE
    spaces = [gap for gap, word in zip(gaps, line[1:], strict=True) if word.spaced] or [0]
    usual = median(spaces)
    even = sum(abs(gap - usual) < 0.15 for gap in spaces) > 0.6 * len(spaces)
    prose = any(word.text[0].islower() and (word.typed_space or usual < 2) for word in line[1:])
    is_justified = even and prose and usual < _WIDEST_JUSTIFIED_SPACE
    return max(usual + 0.15, _WIDEST_SPACE) if is_justified else _WIDEST_SPACE


def _span(words: list[LayoutWord]) -> LayoutSpan:
    first = main = words[0]
    text, bold = first.text, first.bold
    if len(words) > 1 or first.struck or first.hidden:  # A line of Chinese is often one word.
        # A run-in caption or a footnote mark does not set the line's size.
        main = sorted(words, key=lambda word: word.size)[len(words) // 2]
        text, bold = _joined(words, main), all(word.bold for word in words)
    top, right = main.baseline - 0.8 * main.size, words[-1].right
    return LayoutSpan(_cleaned(text), first.left, right, top, top + main.size, main.size, first.order, bold)


def _joined(words: list[LayoutWord], main: LayoutWord) -> str:
    texts = [
        marked(text, struck=word.struck, hidden=word.hidden) if word.struck or word.hidden else text
        for word, text in zip(words, _texts(words, main), strict=True)
    ]
    pieces = [texts[0]]
    for (before, word), text in zip(pairwise(words), texts[1:], strict=True):
        pieces += (" " if word.spaced and _is_apart(before, word) else "", text)
    return joined(pieces)


def _texts(words: list[LayoutWord], main: LayoutWord) -> Iterator[str]:
    """Yields each word's text, marked if it is raised or lowered from the last word on the baseline."""
    base = main
    for before, word in zip([None, *words], words, strict=False):
        if word.baseline == base.baseline:
            base = word
            yield word.text
            continue
        height, scale = (base.baseline - word.baseline) / base.size, word.size / base.size
        # Type of the same size is often a little off the line where it fills a blank.
        touching = before is not None and before.text[-1].isdigit() and not _is_apart(before, word)
        least = 0.07 if 0.4 < scale < 0.85 else 0.2 if touching and scale < 1.05 else math.inf
        shift = Shift.by(height, least)
        if shift and "_" not in base.text and not _WORDED.search(word.text):
            yield marked(word.text, shift=shift)
        else:
            base = word
            yield word.text


def _is_apart(before: LayoutWord, word: LayoutWord) -> bool:
    gap = (word.left - before.right) / word.size
    if not word.text.isascii() and is_unspaced(word.text[0]) and is_unspaced(before.text[-1]):
        return gap > (0.2 if word.typed_space else 0.45)
    return word.typed_space > 0 or gap >= 0.08


def _cleaned(text: str) -> str:
    if _UNUSUAL.search(text):
        # PDFium gives a character outside the basic plane as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _PRIVATE.sub("\ufffd", _SYMBOL_BULLET.sub("•", text))
    return without_ligatures(one_line(text))


def _absorbed(span: LayoutSpan, earlier: LayoutSpan) -> bool:
    """Whether the span prints some of `earlier`, on its line, again. If so, `earlier` takes what is new."""
    slack = _REPRINT_SLACK * span.size
    if not earlier.left - slack < span.left < earlier.right - slack:
        return False
    if span.right < earlier.right + slack:
        return span.text in earlier.text
    if "_" not in earlier.text and bare(span.text) == span.text:
        shared = next((n for n in range(len(span.text), 0, -1) if earlier.text.endswith(span.text[:n])), 0)
        if shared:
            earlier.text, earlier.right = earlier.text + span.text[shared:], span.right
            return True
    return False
