"""Cuts a reply into sentences while it is written, and makes each fit to be read aloud."""

import re

from jurat.knowledge.indexing.sentences import ABBREVIATION, NUMBER_ALONE

LONGEST = 300

_CLOSERS = "\"'”’」』)）*_"
_END = re.compile(rf"[.?!…]+[{_CLOSERS}]*(?=\s)|[。！？；]+[{_CLOSERS}]*|\n")
_SEAM = re.compile(r".*[,;:，、：](?!\d)|.*\s", re.DOTALL)
_UNSAID = re.compile(
    r"[\[【]\d{1,2}(?:\s*[,，]\s*\d{1,2})*[\]】]|, characters \d+-\d+"
    r"|\]\([^\s)]*\)|^\s*(?:#+|[-•>])\s|(?<!\d)\*|\*(?!\d)|[`\[\]]"
)


class Sentences:
    """What `add` and `finish` give, joined, is exactly what was added."""

    def __init__(self) -> None:
        self._held = ""

    def add(self, text: str) -> list[str]:
        self._held += text
        whole = []
        while end := self._end():
            whole.append(self._held[:end])
            self._held = self._held[end:]
        return whole

    def finish(self) -> list[str]:
        rest, self._held = self._held, ""
        return [rest] if rest else []

    def _end(self) -> int:
        for found in _END.finditer(self._held, 0, LONGEST + 1):
            before = self._held[: found.start()]
            if not (
                found[0] == "." and (ABBREVIATION.search(before[-10:]) or NUMBER_ALONE.fullmatch(before))
            ):
                return found.end()
        if len(self._held) <= LONGEST:
            return 0
        return seam.end() if (seam := _SEAM.match(self._held, 0, LONGEST)) else LONGEST


def speakable(sentence: str) -> str:
    """Without markup and citation marks. Empty if no word is left."""
    text = " ".join(_UNSAID.sub("", sentence).replace("|", " ").split())
    return text if any(it.isalnum() for it in text) else ""
