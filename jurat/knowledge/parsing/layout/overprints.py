"""Keeps text that is printed over other text out of its sentences: watermarks, stamps and hidden words."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from operator import attrgetter
from statistics import median

from jurat.knowledge.parsing.composer import count_unspaced
from jurat.knowledge.parsing.layout.spans import BoxIndex, LayoutSpan, bare, clipped, unwrapped
from jurat.knowledge.parsing.layout.words import LayoutWord, spans_of
from jurat.knowledge.parsing.marks import joined

_LARGE = 20
_HUGE = 48
_TILES = 4
_SLANTED_PAGE = 200
"""Slanted text with more different words than this is a page set askew, and no watermark."""

_BASELINE = attrgetter("baseline")

_Run = list[LayoutWord]


def without_watermarks(words: list[LayoutWord], slanted: bool) -> tuple[list[LayoutWord], list[str]]:
    """Returns the other words, and the text of each watermark once. All the words run in one direction."""
    odd = words if slanted else [word for word in words if word.pale or word.size >= _LARGE]
    if not odd:
        return words, []
    different = dict.fromkeys(word.text for word in odd)
    if not slanted and len(words) == len(odd) >= 2 * _TILES * len(different) and _shows(words):
        # Tiles that lie end to end, with no other text in their direction.
        return [], [" ".join(different)]
    if slanted:
        is_page = sum(map(len, {word.text for word in words})) > _SLANTED_PAGE
        runs = [] if is_page else [(run, _text(run)) for run in _runs(words)]
        found = [text for run, text in runs if _shows(run)]
    else:
        usual = median([word.size for word in words if not word.pale] or [0])
        odd = [word for word in odd if word.pale or word.size >= 1.8 * usual]
        runs = [(run, _text(run)) for run in _runs(odd)]
        candidates = set(odd)
        found = _level_watermarks(runs, [word for word in words if word not in candidates])
    if not (texts := dict.fromkeys(found)):
        return words, []
    # A tile may lie wholly off the page, or behind a picture, and is no hidden text for that.
    taken = {word for run, text in runs if text in texts for word in run}
    return [word for word in words if word not in taken], list(texts)


def without_stray_hidden(words: list[LayoutWord], stray: set[int]) -> tuple[list[LayoutWord], str]:
    """Takes out the hidden words that have no place of their own in a line, and returns their text."""
    visible = BoxIndex((word.core, word) for word in words if not word.hidden and "__" not in word.text)
    kept, taken = [], []
    for word in words:
        over = visible.overlapping(word.core) if word.hidden else []
        if not over and word.order not in stray:
            kept.append(word)
        elif all(other.text != word.text for other in over):
            taken.append(word)
    return kept, joined([unwrapped([span.text for span in spans_of(taken)])]) if taken else ""


def overlaid(body: list[LayoutSpan], added: list[LayoutSpan]) -> tuple[list[LayoutSpan], list[LayoutSpan]]:
    """Sets text from another source among a page's spans, and returns apart what would break into a line."""
    lines = BoxIndex(((it.left, it.top + it.size / 4, it.right, it.bottom - it.size / 4), it) for it in body)
    start, end = min(span.left for span in body), max(span.right for span in body)
    merged, apart = list(body), []
    for span in added:
        top, bottom = span.top + span.size / 4, span.bottom - span.size / 4
        row = lines.overlapping((start, top, end, bottom))
        under = lines.overlapping((span.left + span.size, top, span.right - span.size, bottom))
        is_in_margin = not start < span.right or (span.left > end and any(len(it.text) > 40 for it in row))
        if any("__" not in it.text and not it.ruled for it in under) or (row and is_in_margin):
            apart.append(span)
        else:
            order = max((it.order for it in body if it.top < bottom), default=0)
            merged.append(replace(span, order=order, typed=span.typed or bool(row)))
    return merged, apart


def _level_watermarks(runs: list[tuple[_Run, str]], body: list[LayoutWord]) -> list[str]:
    printed = sorted(body, key=_BASELINE)
    top, bottom = (printed[0].baseline, printed[-1].baseline) if body else (0, 0)
    first, last = (body[0].order, body[-1].order) if body else (0, 0)
    tiled = _tiled([(run, text) for run, text in runs if not first < run[0].order < last])
    found = []
    for run, text in runs:
        word = run[0]
        # Pale text between two lines touches the upper one with its capitals.
        top_edge = word.baseline - (0.8 if word.pale else 0.6) * word.size
        cores = [(it.core[0], top_edge, it.core[2], it.baseline) for it in run]
        start = bisect_left(printed, top_edge, key=_BASELINE)
        under = [
            other
            for other in printed[
                start : bisect_left(printed, word.baseline + 0.6 * max(word.size, 12), key=_BASELINE)
            ]
            if any(clipped(other.core, core) for core in cores)
            and any(map(str.isalnum, other.text))
            and not (other.hidden or "__" in other.text or other.text in text)
        ]
        is_among_text = not body or top < word.baseline < bottom
        # A pale heading is drawn in its turn, and a watermark before or after all the text.
        least = 1.5 * _LARGE if first < word.order < last else _LARGE
        is_backdrop = word.pale and (word.size >= _HUGE or (word.size >= least and is_among_text))
        # A line of Chinese is one word.
        crossed = len(under) + any(count_unspaced(other.text) > 3 for other in under)
        if _shows(run) and (
            is_backdrop or text in tiled or (len(text) > 1 and crossed > (word.size < _LARGE))
        ):
            found.append(text)
    return found


def _tiled(runs: list[tuple[_Run, str]]) -> set[str]:
    """Returns the texts that repeat across and down the page, of runs drawn before or after the rest.

    A table repeats its values too, but has labels between them.
    """
    copies = Counter(text for _, text in runs)
    tiles = [(run[0], text) for run, text in runs if len(text) > 3 and copies[text] >= _TILES]
    across, down = {round(word.left) for word, _ in tiles}, {round(word.baseline) for word, _ in tiles}
    is_tiled = len(tiles) > 0.85 * len(runs) and min(len(across), len(down)) > 1
    return {text for _, text in tiles} if is_tiled else set()


def _runs(words: list[LayoutWord]) -> list[_Run]:
    runs: list[_Run] = []
    for before, word in zip([None, *words], words, strict=False):
        if (
            before
            and abs(word.baseline - before.baseline) + abs(word.size - before.size) < 0.5 * word.size
            and -0.5 < (word.left - before.right) / word.size < 1.2
        ):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _shows(run: _Run) -> bool:
    return not all(word.hidden for word in run)


def _text(run: _Run) -> str:
    return bare(" ".join(span.text for span in spans_of(run)))
