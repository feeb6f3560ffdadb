"""Decides which passages of the new text stand for which of the old."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from jurat.comparison.alignment import gaps_between, matching_blocks
from jurat.comparison.passages import Passage, Side
from jurat.comparison.tables import interleaved_rows

_SHORT = 6
"""Up to this many tokens, a passage is a heading or a value, which another may repeat by chance."""
_HEADINGS = 16
_LINKED = 0.4
_ALIKE = 0.6
_COMMON = 20

_Gap = tuple[Sequence[Passage], Sequence[Passage]]


@dataclass
class Pair:
    """Passages that stand for each other. For an insertion or a deletion, one side has none."""

    old: list[Passage]
    new: list[Passage]
    is_same: bool = False
    is_moved: bool = False


class Pairing:
    """Pairs equal passages first, and the rest by their words, so that it matters little where each ends."""

    def __init__(self, sides: tuple[Side, Side], old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self._sides, self._old, self._new = sides, old, new
        self._pairs: list[Pair] = []
        self._taken: dict[Passage, Pair] = {}

    def pairs(self) -> list[Pair]:
        """Returns every passage in one pair, in the order of the new text."""
        old, new = self._old, self._new
        blocks = matching_blocks([it.key for it in old], [it.key for it in new])
        if len({it.source.layout == "pages" for it in self._sides}) > 1:
            # Headings alone must not cut in two a table that the page gave column by column.
            blocks = [it for it in blocks if sum(p.size for p in old[it.old : it.old + it.size]) > _HEADINGS]
        for i, j, size in blocks:
            for at in range(size):
                self._add(Pair([old[i + at]], [new[j + at]], is_same=True))
        gaps: list[_Gap] = [
            (old[gone.start : gone.stop], new[come.start : come.stop])
            for gone, come in gaps_between(blocks, len(old), len(new))
        ]
        for gone, come in gaps:
            self._pair_interleaved(gone, come)
        gaps = [it for gap in gaps for it in self._cut(*gap)]
        for gone, come in gaps:
            self._pair_reflowed(gone, come)
        self._pair_moved()
        for gone, come in (it for gap in gaps for it in self._cut(*gap)):
            self._pair_edited(gone, come)
        self._pair_moved_and_edited()
        return list(self._in_order())

    def _add(self, pair: Pair) -> None:
        self._pairs.append(pair)
        self._taken |= dict.fromkeys((*pair.old, *pair.new), pair)

    def _free(self, passages: Sequence[Passage]) -> list[Passage]:
        return [it for it in passages if it not in self._taken]

    def _cut(self, old: Sequence[Passage], new: Sequence[Passage]) -> list[_Gap]:
        """Returns the free passages of a gap, as smaller gaps between the pairs that stayed in place."""
        sides: list[list[list[Passage]]] = [[[]], [[]]]
        for runs, passages in zip(sides, (old, new), strict=True):
            for passage in passages:
                if (pair := self._taken.get(passage)) is None:
                    runs[-1].append(passage)
                elif not pair.is_moved and passage in (pair.old[0], pair.new[0]):
                    runs.append([])
        return list(zip(*sides, strict=True))

    def _pair_interleaved(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        was, now = self._sides
        if was.source.layout != now.source.layout == "pages":
            for rows, lines in interleaved_rows(was, old, now, new):
                self._add(Pair(rows, lines, is_same=True))
        elif now.source.layout != was.source.layout == "pages":
            for rows, lines in interleaved_rows(now, new, was, old):
                self._add(Pair(lines, rows, is_same=True))

    def _pair_reflowed(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        """Pairs runs that have the same words, and are cut into passages differently."""
        if not (old and new):
            return
        (a, in_a), (b, in_b) = _keys(old), _keys(new)
        for i, j, size in matching_blocks(a, b):
            cuts = [
                (in_a[i + at], in_b[j + at])
                for at in range(size + 1)
                if _opens(in_a, i + at) and _opens(in_b, j + at)
            ]
            for (x, y), (next_x, next_y) in pairwise(cuts):
                self._add(Pair(list(old[x:next_x]), list(new[y:next_y]), is_same=True))

    def _pair_moved(self) -> None:
        counts = Counter(it.key for it in (*self._old, *self._new))
        waiting = defaultdict(list)
        for at in reversed(range(len(self._new))):
            if self._new[at] not in self._taken:
                waiting[self._new[at].key].append(at)
        for i, passage in enumerate(self._old):
            places = waiting.get(passage.key, [])
            while places and self._new[places[-1]] in self._taken:
                places.pop()
            if places and passage not in self._taken and (passage.size > _SHORT or counts[passage.key] == 2):
                j = places.pop()
                self._move(i, j, 1)
                self._move(i - 1, j - 1, -1)

    def _move(self, i: int, j: int, step: int) -> None:
        """Pairs two passages as moved, and then their neighbours for as long as those are the same."""
        while 0 <= i < len(self._old) and 0 <= j < len(self._new):
            old, new = self._old[i], self._new[j]
            if old.key != new.key or old in self._taken or new in self._taken:
                return
            self._add(Pair([old], [new], is_same=True, is_moved=True))
            i, j = i + step, j + step

    def _pair_edited(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        """Pairs the passages between two equal ones that share enough words, in order."""
        if not (old and new):
            return
        (a, in_a), (b, in_b) = _keys(old, fold=True), _keys(new, fold=True)
        shared: Counter[tuple[int, int]] = Counter()
        for i, j, size in matching_blocks(a, b):
            for at in range(size):
                # A short word that matches alone, such as "the", does so by chance.
                if a[i + at][-1].isalnum() and (size > 1 or len(a[i + at]) > 3):
                    shared[in_a[i + at], in_b[j + at]] += len(a[i + at])
        runs: list[list[int]] = []
        for (x, y), weight in shared.items():
            if weight >= _LINKED * min(_weight(old[x]), _weight(new[y])):
                if runs and (runs[-1][1] == x or runs[-1][3] == y):
                    runs[-1][1::2] = x, y
                else:
                    runs.append([x, x, y, y])
        was, now = self._sides
        for (x, last_x, y, last_y), following in pairwise([*runs, [len(old), 0, len(new), 0]]):
            gone = _with_its_value(was, old[x : following[0]], last_x + 1 - x, new[last_y])
            come = _with_its_value(now, new[y : following[2]], last_y + 1 - y, old[last_x])
            self._add(Pair(gone, come))

    def _pair_moved_and_edited(self) -> None:
        come = [it for it in self._free(self._new) if it.size > _SHORT]
        index = defaultdict(list)
        for passage in come:
            for words in _word_pairs(passage):
                index[words].append(passage)
        for old in self._free(self._old) if come else ():
            postings = (index.get(words, ()) for words in _word_pairs(old))
            votes = Counter(it for each in postings if len(each) <= _COMMON for it in each)
            for new, count in votes.most_common(3):
                if new not in self._taken and count > 2 and _likeness(old, new) >= _ALIKE:
                    self._add(Pair([old], [new], is_moved=True))
                    break

    def _in_order(self) -> Iterator[Pair]:
        """Yields the pairs that stayed in place, and between them what was deleted, inserted or moved in."""
        stayed = sorted((it for it in self._pairs if not it.is_moved), key=lambda it: it.new[0].start)
        ends = [it.old[-1].start for it in stayed], [it.new[-1].start for it in stayed]
        slots: dict[int, tuple[list[Passage], list[Passage]]] = defaultdict(lambda: ([], []))
        for side, passages in enumerate((self._old, self._new)):
            for passage in passages:
                if passage not in self._taken or self._taken[passage].is_moved:
                    slots[bisect_left(ends[side], passage.start)][side].append(passage)
        for at in range(len(stayed) + 1):
            gone, come = slots.get(at, ([], []))
            if len(gone) == len(come) == 1 and self._replaces(gone[0], come[0]):
                yield Pair(gone, come)
            else:
                yield from (Pair([it], []) for it in self._free(gone))
                yield from (self._taken.get(it) or Pair([], [it]) for it in come)
            yield from stayed[at : at + 1]

    def _replaces(self, old: Passage, new: Passage) -> bool:
        """Whether one passage took another's place: it is like it after all, or both are short."""
        if old in self._taken or new in self._taken:
            return self._taken.get(old) is self._taken.get(new)
        return max(old.size, new.size) <= _SHORT or _likeness(old, new) >= _LINKED


def _with_its_value(side: Side, passages: Sequence[Passage], count: int, other: Passage) -> list[Passage]:
    """Returns the first `count` passages, and a short one after them if a page set a row's value apart."""
    is_apart = side.source.layout == "pages" and other.table and not passages[count - 1].table
    return list(passages[: count + bool(is_apart and passages[count:] and passages[count].size <= _SHORT)])


def _keys(passages: Sequence[Passage], *, fold: bool = False) -> tuple[list[str], list[int]]:
    """Returns the passages' tokens, and for each the index of its passage. One more index ends the list."""
    keys: list[str] = []
    owners: list[int] = []
    for at, passage in enumerate(passages):
        keys += _folded(passage) if fold else passage.key.split("\0")
        owners += [at] * (len(keys) - len(owners))
    return keys, [*owners, len(passages)]


def _folded(passage: Passage) -> list[str]:
    """Returns its tokens whatever their case, and whether or not they are struck or hidden."""
    return [it or " " for it in passage.key.lower().replace("struck:", "").replace("hidden:", "").split("\0")]


def _opens(owners: list[int], at: int) -> bool:
    return at == 0 or owners[at] != owners[at - 1]


def _weight(passage: Passage) -> int:
    return sum(len(it) for it in _folded(passage) if it[-1].isalnum())


def _word_pairs(passage: Passage) -> list[tuple[str, str]]:
    return list(dict.fromkeys(pairwise(_folded(passage))))


def _likeness(old: Passage, new: Passage) -> float:
    a, b = _folded(old), _folded(new)
    shared = sum(len(key) for it in matching_blocks(a, b) for key in a[it.old : it.old + it.size])
    return 2 * shared / sum(map(len, (*a, *b)))
