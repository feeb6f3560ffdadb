"""Finds a quotation in a text. Only white space, the style of quotation marks and full width may differ."""

import re
from bisect import bisect_right
from itertools import accumulate

# One character for one, so that offsets survive.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("￠￡￥￦", "¢£¥₩"),
    **dict.fromkeys(map(ord, "'＇＂‘’‚‛“”„‟«»‹›「」『』"), ord('"')),
}
_VISIBLE = re.compile(r"[^\s\u200b\ufeff]+")


class QuoteFinder:
    """A text indexed once, to find many quotations in."""

    def __init__(self, text: str) -> None:
        runs = list(_VISIBLE.finditer(text))
        self._packed = "".join(run[0] for run in runs).translate(_PLAIN)
        self._starts = [run.start() for run in runs]
        self._packed_starts = [0, *accumulate(len(run[0]) for run in runs)]

    def find(self, quote: str) -> list[tuple[int, int]]:
        wanted = "".join(_VISIBLE.findall(quote)).translate(_PLAIN)
        places = []
        at = self._packed.find(wanted) if wanted else -1
        while at >= 0:
            places.append((self._offset(at), self._offset(at + len(wanted) - 1) + 1))
            at = self._packed.find(wanted, at + len(wanted))
        return places

    def _offset(self, packed: int) -> int:
        run = bisect_right(self._packed_starts, packed) - 1
        return self._starts[run] + packed - self._packed_starts[run]


def find_quote(text: str, quote: str) -> list[tuple[int, int]]:
    """Returns each occurrence's start and end, in order and without overlap. A blank quote has none."""
    return QuoteFinder(text).find(quote)
