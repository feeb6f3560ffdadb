"""Shows in Chinese the summary of a finding that was stored in English. What is stored does not change."""

import re
from collections.abc import Iterable

from jurat.infra.translations import Translator

# The catalogue's contexts. A sentence of the first kind could not be a contract's or a model's.
_UNMISTAKABLE = ("finding", "list finding")
_BESIDE_A_MODEL = (*_UNMISTAKABLE, "chat finding", "clause finding")
_IN_THE_GRID = (*_BESIDE_A_MODEL, "answer", "key term")
_OPENING_WORDS = 6
_SENTENCE_START = re.compile(r"\A|(?<=[.”] )")


def chinese_summary(
    translate: Translator, summary: str, *, provider: str | None, in_grid: bool, quotes: Iterable[str]
) -> str:
    """Translates Jurat's sentences in a provider's summary, and repeats a model's words and a quotation."""
    quotes = list(quotes)
    # With nothing to quote, it may be the message of an error.
    if not quotes and (message := translate(summary)) != summary:
        return message
    contexts = _UNMISTAKABLE if not in_grid else _BESIDE_A_MODEL if provider == "chat" else _IN_THE_GRID
    translated = translate.sentences(summary, *contexts)
    if translated == summary or (start := _start_of_quotation(summary, quotes)) is None:
        return translated
    return translate.sentences(summary[:start].rstrip(), *contexts) + summary[start:]


def _start_of_quotation(summary: str, quotes: list[str]) -> int | None:
    quoted = _words(" ".join(quotes))
    for start in _SENTENCE_START.finditer(summary):
        opening = _words(summary[start.end() :], _OPENING_WORDS)
        if opening.strip() and opening in quoted:
            return start.end()
    return None


def _words(text: str, limit: int | None = None) -> str:
    return " ".join(["", *re.findall(r"\w+", text)[:limit], ""])
