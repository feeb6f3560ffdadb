"""Aligns two sequences in near-linear time and memory."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

_WINDOW = 2000
"""The longest stretch that is aligned exactly, which takes a bit for each pair of items."""
_ANCHOR_LENGTHS = (1, 4, 16)


class Block(NamedTuple):
    """A run of items that both sequences have."""

    old: int
    new: int
    size: int


def matching_blocks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Block]:
    """Returns the runs of a common subsequence, in order. For short sequences it is a longest one."""
    codes: dict[Hashable, int] = {}
    a, b = ([codes.setdefault(item, len(codes)) for item in side] for side in (old, new))
    blocks: list[Block] = []
    for block in _align(a, b, 0, 0, _ANCHOR_LENGTHS):
        last = blocks[-1] if blocks else None
        if last and (last.old + last.size, last.new + last.size) == block[:2]:
            blocks[-1] = last._replace(size=last.size + block.size)
        elif block.size:
            blocks.append(block)
    return blocks


def gaps_between(blocks: Sequence[Block], old_size: int, new_size: int) -> Iterator[tuple[range, range]]:
    """Yields the items of each side that stand between two blocks."""
    old = new = 0
    for block in (*blocks, Block(old_size, new_size, 0)):
        if (old, new) != block[:2]:
            yield range(old, block.old), range(new, block.new)
        old, new = block.old + block.size, block.new + block.size


def _align(a: list[int], b: list[int], i: int, j: int, lengths: Sequence[int]) -> Iterator[Block]:
    """Cuts long sequences at runs that each has once, as patience diff does. They start at `i` and `j`."""
    head = _shared(a, b)
    tail = _shared(a[head:][::-1], b[head:][::-1])
    yield Block(i, j, head)
    a, b, i, j = a[head : len(a) - tail], b[head : len(b) - tail], i + head, j + head
    if max(len(a), len(b)) <= _WINDOW or not lengths:
        yield from (Block(i + it.old, j + it.new, it.size) for it in _by_windows(a, b))
    else:
        x = y = 0
        for next_x, next_y in (*_anchors(a, b, lengths[0]), (len(a), len(b))):
            if x < next_x and y < next_y:
                yield from _align(a[x:next_x], b[y:next_y], i + x, j + y, lengths[1:])
            yield Block(i + next_x, j + next_y, int(next_x < len(a)))
            x, y = next_x + 1, next_y + 1
    yield Block(i + len(a), j + len(b), tail)


def _shared(a: list[int], b: list[int]) -> int:
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def _anchors(a: list[int], b: list[int], length: int) -> list[tuple[int, int]]:
    """Returns where the runs of this length that each side has once start: the most that are in order."""

    def unique(items: list[int]) -> dict[tuple[int, ...], int]:
        runs = list(zip(*(items[at:] for at in range(length)), strict=False))
        counts = Counter(runs)
        return {run: at for at, run in enumerate(runs) if counts[run] == 1}

    in_b = unique(b)
    pairs = [(at, in_b[run]) for run, at in unique(a).items() if run in in_b]
    ends: list[int] = []
    before = []
    for at, (_, y) in enumerate(pairs):
        place = bisect_left(ends, y, key=lambda it: pairs[it][1])
        before.append(ends[place - 1] if place else -1)
        ends[place : place + 1] = [at]
    chain, at = [], ends[-1] if ends else -1
    while at >= 0:
        chain.append(pairs[at])
        at = before[at]
    return chain[::-1]


def _by_windows(a: list[int], b: list[int]) -> Iterator[Block]:
    """Aligns a window at a time. It keeps the first half of each, which the window's end does not distort."""
    i = j = 0
    while i < len(a) and j < len(b):
        is_last = max(len(a) - i, len(b) - j) <= _WINDOW
        reach = _WINDOW if is_last else _WINDOW // 2
        x = y = 0
        for found in LCSseq.editops(a[i : i + _WINDOW], b[j : j + _WINDOW]).as_matching_blocks():
            if found.size and max(found.a, found.b) < reach:
                yield Block(i + found.a, j + found.b, found.size)
                x, y = found.a + found.size, found.b + found.size
        if is_last:
            return
        if max(x, y) < reach // 2:
            # Little matched, so the side with more left is taken to hold the extra items.
            surplus = (len(a) - i) - (len(b) - j)
            x, y = (reach // 2 if surplus >= 0 else x), (reach // 2 if surplus <= 0 else y)
        i, j = i + x, j + y
