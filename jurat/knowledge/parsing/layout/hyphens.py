"""Decides whether the hyphen at the end of a line is part of the word."""

import re
from dataclasses import dataclass
from functools import cached_property

_BROKEN = re.compile(r"\b[^\W\d]++-\n[^\W\d]+")
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_HEAD = re.compile(r"([^\W\d]+(?:-[^\W\d]+)*)-$")
_COMPOUND_HEADS = re.compile(
    "non|self|third|cross|well|half|long|short|full|royalty|one|two|three|five|twenty|thirty|forty|fifty|sixty|ninety"
)


@dataclass
class Vocabulary:
    """A dictionary of the document's own words, which works in any language."""

    lines: list[str]

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(_BROKEN.sub(" ", "\n".join(self.lines).lower())))

    def splits_word(self, line: str, following: str) -> bool:
        if not line.endswith("-"):
            return False
        start, rest = _HEAD.search(line[-40:]), _WORD.match(following)
        if not start or not rest:
            return False
        head, tail = start[1].lower(), rest[0].lower()
        if head + tail in self._words:
            return True
        if f"{head}-{tail}" in self._words or "-" in head or _COMPOUND_HEADS.fullmatch(head):
            return False
        both_words = min(len(head), len(tail)) > 2 and head in self._words and tail in self._words
        return following[0].islower() and not both_words
