"""The exact differences between two passages, word by word, and character by character in Chinese."""

import re
from typing import NamedTuple

from jurat.comparison.alignment import matching_blocks
from jurat.text.characters import HAN

_LETTER = rf"[^\W\d_{HAN}\u3040-\u30ff⁰¹²³⁴-⁹₀-₉¼-¾]"
TOKEN = re.compile(
    rf"{_LETTER}++(?:[\u0300-\u036f\xad\u200b-\u200d\u2060]+{_LETTER}*+)*+|\d++(?:[.,]\d+)*+"
    r"|[零〇一二三四五六七八九十百千万亿两壹贰叁肆伍陆柒捌玖拾佰仟]+|--+|\.\.\.|\S"
)
"""A word, a whole number, a Chinese character or a mark of punctuation."""


class Edit(NamedTuple):
    """`old[old_start:old_end]` became `new[new_start:new_end]`. Either may be empty."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def word_edits(old: str, new: str) -> list[Edit]:
    """Returns the edits that turn `old` into exactly `new`, in order. None splits a word or a number."""
    a, b = list(TOKEN.finditer(old)), list(TOKEN.finditer(new))
    blocks = matching_blocks([it[0] for it in a], [it[0] for it in b])
    kept = [(a[it.old + at].span(), b[it.new + at].span()) for it in blocks for at in range(it.size)]
    edits, i, j = [], 0, 0
    for (x, next_i), (y, next_j) in (*kept, ((len(old), 0), (len(new), 0))):
        if old[i:x] != new[j:y]:
            while i < x and j < y and old[i] == new[j] and old[i].isspace():
                i, j = i + 1, j + 1
            while i < x and j < y and old[x - 1] == new[y - 1] and old[x - 1].isspace():
                x, y = x - 1, y - 1
            edits.append(Edit(i, x, j, y))
        i, j = next_i, next_j
    return edits
