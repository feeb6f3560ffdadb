"""Finds the sentence closest to an ask, to show when nothing was found."""

import math
from collections import Counter
from collections.abc import Sequence

from jurat.capabilities.tasks import Ask, Span
from jurat.knowledge.indexing.terms import content_terms, terms_of
from jurat.text.sentences import split_sentences


def nearest_sentences(texts: Sequence[str], asks: Sequence[Ask]) -> dict[str, tuple[Span, ...]]:
    """Returns for each ask the sentence that shares most rare words with it, or else the first."""
    sentences = [
        (document, start, end, frozenset(terms_of(text[start:end])))
        for document, text in enumerate(texts if asks else ())
        for start, end, _ in split_sentences(text)
    ]
    if not sentences:
        return {ask.id: () for ask in asks}
    counts = Counter(term for *_, terms in sentences for term in terms)
    nearest: dict[str, tuple[Span, ...]] = {}
    for ask in asks:
        wanted = set(content_terms(ask.question))
        scores = [
            math.fsum(math.log(1 + len(sentences) / counts[term]) for term in wanted & terms)
            for *_, terms in sentences
        ]
        document, start, end, _ = sentences[scores.index(max(scores))]
        nearest[ask.id] = (Span(document=document, start=start, end=end),)
    return nearest
