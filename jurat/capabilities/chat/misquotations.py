"""Finds the sentence that a model meant, when its quotation is not in the text."""

import json
import re
from collections.abc import Iterable

from jurat.text.sentences import split_sentences

_RUN = 6
"""Sentences are compared by runs of so many letters, which needs no words and so suits Chinese."""
_LEAST_SHARED = 0.4
_LONGEST_SHOWN = 700


def closest_sentence(texts: Iterable[str], quote: str) -> str | None:
    """Returns the sentence that has the most of a quotation, if any has a good part of it."""
    wanted = _runs(quote)
    sentences = (text[it.start : it.end] for text in texts for it in split_sentences(text))
    best = max(sentences, key=lambda it: len(wanted & _runs(it)), default="")
    return best if len(wanted & _runs(best)) > _LEAST_SHARED * len(wanted) else None


def fault_of(texts: Iterable[str], quote: str) -> str:
    """Returns the fault to send back. A small model repeats its own words unless it is shown the text's."""
    closest = " ".join((closest_sentence(texts, quote) or "").split())
    if not closest or len(closest) > _LONGEST_SHOWN:
        return f"Copy one unbroken stretch exactly. This is not in the text: {_as_json(quote)}"
    return (
        "A quotation is not in the text. If you meant the sentence that follows, judge by it, and quote it"
        f" letter for letter, with its misprints: {_as_json(closest)}"
    )


def _runs(text: str) -> set[str]:
    letters = re.sub(r"[\W_]+", "", text.casefold())
    return {letters[at : at + _RUN] for at in range(len(letters) - _RUN + 1)}


def _as_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
