"""Splits a streamed reply into sentences, and cleans each to be read aloud."""

import re

from jurat.text.sentences import SentenceStream, ends_sentence

LONGEST = 300

_CLOSERS = "\"'”’」』)）*_"
_END = re.compile(rf"[.?!…]+[{_CLOSERS}]*(?=\s)|[。！？；]+[{_CLOSERS}]*|\n")
_SEAM = re.compile(r".*[,;:，、：](?!\d)|.*\s", re.DOTALL)
_UNSAID = re.compile(
    r"[\[【]\d{1,2}(?:\s*[,，]\s*\d{1,2})*[\]】]|, characters \d+-\d+"
    r"|\]\([^\s)]*\)|^\s*(?:#+|[-•>])\s|(?<!\d)\*|\*(?!\d)|[`\[\]]"
)


class SpeechChunker(SentenceStream):
    """Splits streamed text for speech. The pieces, joined, are exactly what was added."""

    def _end(self) -> int:
        for found in _END.finditer(self._held, 0, LONGEST + 1):
            following = self._held[found.end() : found.end() + LONGEST].lstrip(" ")[:1]
            # Only the next word tells "Rs. 5,000" from the end of a sentence.
            if (following or found[0][0] not in ".?!") and ends_sentence(
                self._held, 0, found.start(), following
            ):
                return found.end()
        if len(self._held) <= LONGEST:
            return 0
        return seam.end() if (seam := _SEAM.match(self._held, 0, LONGEST)) else LONGEST


def speakable(sentence: str) -> str:
    """Returns a sentence without markup and citation marks, or "" if no word is left."""
    text = " ".join(_UNSAID.sub("", sentence).replace("|", " ").split())
    return text if any(it.isalnum() for it in text) else ""
