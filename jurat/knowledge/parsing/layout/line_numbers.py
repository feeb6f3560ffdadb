"""Drops the line numbers in a page's margin, which would be read into its sentences.

A list or a table numbers its items. Line numbers differ in that sentences run on from one to the next.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from jurat.knowledge.parsing.layout.spans import RULE_WIDTH, Box, LayoutSpan, bare, rows_of, width_in_letters
from jurat.knowledge.parsing.layout.words import LayoutWord, spans_of

USUAL_STEP, _MAX_STEP = 5, 10
_SHORT_PAGE = 300
_LONGEST_HEADING = 50
_RULED_PAPER = 15
"""Pleading paper has at least this many numbers, evenly spaced, whatever is written beside them."""
_FINISHED = tuple(".:;!?。：；！？")
_NEVER_LAST = {
    "the",
    "of",
    "to",
    "by",
    "for",
    "with",
    "as",
    "that",
    "from",
    "under",
    "any",
    "shall",
    "be",
    "&",
}
"""Words that end no sentence. They show that one goes on where the next line begins with a capital."""


class LineNumbers:
    """One document's line numbers. A page of short lines is told by the pages before it."""

    def __init__(self, *, may_lack_some: bool = False) -> None:
        """`may_lack_some` is for OCR, which often overlooks a digit that stands alone."""
        self._may_lack_some = may_lack_some
        self._margins: set[int] = set()
        self._ends: set[int] = set()
        """Where exactly the numbers have ended."""

    def remove(self, words: list[LayoutWord], rules: list[Box]) -> list[LayoutWord]:
        numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 6]
        taken: set[LayoutWord] = set()
        for column in _columns(numbers) if len(numbers) > 1 else ():
            step = _step(column) or int(self._may_lack_some and _rises(column))
            sides = _beside(column, words, rules) if step and taken.isdisjoint(column) else ()
            if any(self._numbers_lines(column, step, beside) for beside in sides):
                self._margins.add(round(column[-1].right / 12))
                self._ends.update(round(word.right) for word in column)
                taken.update(column)
                words = [word for word in words if word not in taken]
        alone = {word for word in numbers if word not in taken and self._is_alone_in_margin(word, words)}
        return [word for word in words if word not in alone] if alone else words

    def _is_alone_in_margin(self, number: LayoutWord, words: list[LayoutWord]) -> bool:
        """Whether it numbers a line of a page that is too short to show a series."""
        is_known, size = round(number.right) in self._ends, number.size
        if not is_known and (number.text not in ("5", "10") or len(words) > _SHORT_PAGE):
            return False
        near = [
            it for it in words if abs(it.baseline - number.baseline) < 5 * size and not it.text.isdecimal()
        ]
        if not near or any(
            it.left < number.right + size / 2 and number.left - size / 2 < it.right for it in near
        ):
            return False
        if is_known:
            return True
        rows = rows_of(
            spans_of([it for it in words if it.baseline < number.baseline + size / 2 and it is not number])
        )
        return int(number.text) / 2 < len(rows) <= int(number.text) and _running_on(rows)[-1]

    def _numbers_lines(self, column: list[LayoutWord], step: int, beside: list[LayoutWord]) -> bool:
        first, last = column[0], column[-1]
        rows = rows_of(spans_of(beside))
        counted = int(last.text) - int(first.text) + 1
        pitches = [(b.baseline - a.baseline) / max(int(b.text) - int(a.text), 1) for a, b in pairwise(column)]
        is_paper = step == 1 and len(column) >= _RULED_PAPER and max(pitches) < 1.2 * min(pitches)
        is_known = round(last.right / 12) in self._margins
        if is_paper and max(pitches) < 3 * first.size and (is_known or len(rows) < 0.9 * counted):
            return True
        is_every_line = counted / 2 < len(rows) <= counted if step > 1 else len(rows) <= counted
        if is_every_line and is_known:
            return True
        numbered = [any(abs(row[0].bottom - it.baseline) < 0.7 * it.size for it in column) for row in rows]
        runs_on = [False, *_running_on(rows)]
        carried = [at for at, has_number in enumerate(numbered) if has_number and runs_on[at]]
        # A list's items may begin in lower case too, but after short lines as well as full ones.
        lower_case = [at for at in range(1, len(rows)) if bare(rows[at][0].text)[0].islower()]
        if is_every_line:
            running = sum(runs_on) if step > 1 or self._may_lack_some else len(carried)
            if running >= max(1, 0.15 * len(rows), 0.7 * len(lower_case)):
                return True
        # Word does not count a table's lines, so the numbered lines are also judged by themselves.
        if step > 1:
            return (bool(carried) or step == USUAL_STEP) and sum(runs_on) > 1 and min(pitches) >= first.size
        running = sum(numbered[at - 1] for at in carried)
        least = max(2, 0.7 * sum(numbered[at] for at in lower_case))
        return running >= least or (is_paper and not is_every_line and len(carried) > 2)


def _beside(
    column: list[LayoutWord], words: list[LayoutWord], rules: list[Box]
) -> Iterator[list[LayoutWord]]:
    """Yields the text on each side that the numbers may count, if they stand clear of it and of any table."""
    first, last, own = column[0], column[-1], set(column)
    left, right = min(word.left for word in column), max(word.right for word in column)
    top, bottom = first.baseline - first.size, last.baseline + last.size / 2
    level = [word for word in words if top < word.baseline < bottom and word not in own]
    after = [word for word in level if word.left > right + 0.6 * first.size]
    before = [word for word in level if word.right < left - 0.2 * first.size]
    bars = [y0 for x0, y0, x1, y1 in rules if y1 - y0 <= RULE_WIDTH and x0 < left < x1 and top < y0 < bottom]
    if len(after) + len(before) < 0.98 * len(level) or len({round(y / 4) for y in bars}) > len(column) / 3:
        return
    if max(len(after), len(before)) >= 0.98 * len(level):
        yield level
        if len(blocks := _blocks(level, first.size)) == 2:
            yield blocks[len(before) > len(after)]
    elif len(_blocks(after, first.size)) == len(_blocks(before, first.size)) == 1:
        yield from (after, before)


def _blocks(words: list[LayoutWord], size: float) -> list[list[LayoutWord]]:
    """Returns the words of each column of prose from the left, or none if one is as narrow as a table's."""
    edges: list[list[float]] = []
    for word in sorted((it for it in words if not it.text.isdecimal()), key=lambda word: word.left):
        if not edges or word.left > edges[-1][1] + size:
            edges.append([word.left, word.right])
        edges[-1][1] = max(edges[-1][1], word.right)
    if any(end - start < 12 * size for start, end in edges):
        return []
    return [[word for word in words if start - size < word.left < end] for start, end in edges]


def _columns(numbers: list[LayoutWord]) -> list[list[LayoutWord]]:
    """Returns each series of numbers from the top down: the outermost, and those that line up in a gutter."""
    columns = []
    ordered = sorted(numbers, key=lambda word: word.left + word.right)
    # A page number or a filing stamp may lie further out still.
    candidates = [
        [word for word in numbers if abs(word.left + word.right - edge.left - edge.right) < 2 * edge.size]
        for edge in dict.fromkeys([*ordered[:2], *ordered[-2:]])
    ]
    aligned = defaultdict(list)
    for word in numbers:
        aligned[round(word.right)].append(word)
    for column in [*candidates, *(it for it in aligned.values() if len(it) > 1)]:
        column.sort(key=lambda word: word.baseline)
        while len(column) > 2 and int(column[-1].text) <= int(column[-2].text):
            column.pop()
        while len(column) > 2 and int(column[0].text) >= int(column[1].text):
            del column[0]
        if len(column) > 1 and column not in columns:
            columns.append(column)
    return columns


def _rises(column: list[LayoutWord]) -> bool:
    return len(column) > 2 and all(0 < int(b.text) - int(a.text) <= _MAX_STEP for a, b in pairwise(column))


def _step(column: list[LayoutWord]) -> int | None:
    """Returns what the numbers count by. A new section may start again."""
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(column))
    step, count = steps.most_common(1)[0]
    if not 0 < step <= _MAX_STEP or count < 0.7 * steps.total() or int(column[0].text) % step:
        return None
    return step if len(column) > 2 or step > 1 else None


def _running_on(rows: list[list[LayoutSpan]]) -> list[bool]:
    """Returns, for each row but the first, whether it carries on a sentence that filled the row above."""
    lines = [max(row, key=lambda span: span.right - span.left) for row in rows]
    texts = [bare(line.text) for line in lines]
    margin = max((line.right for line in lines), default=0)
    full = [
        width_in_letters(text) >= 28 and margin - line.right < 0.2 * (line.right - line.left)
        for line, text in zip(lines, texts, strict=True)
    ]
    flush = [
        margin - line.right < 1.5 * line.size and len(row) == 1 for line, row in zip(lines, rows, strict=True)
    ]
    is_justified = sum(flush) > max(3, 0.6 * len(rows))
    return [
        full[at]
        and not texts[at].endswith(_FINISHED)
        and len(rows[at + 1]) == 1
        and (
            below[0].islower()
            or texts[at].rpartition(" ")[2].lower() in _NEVER_LAST
            or (len(texts[at]) > _LONGEST_HEADING and texts[at].isupper() and below.isupper())
            or ("，" in texts[at] and "。" in below)
            or (flush[at] and (is_justified or (sum(flush) > 1 and not below.isascii())))
        )
        for at, below in enumerate(texts[1:])
    ]
