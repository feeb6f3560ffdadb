"""Orders facts for a query by relevance, recency and importance."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from jurat.knowledge.indexing.terms import content_terms
from jurat.memory.facts import RememberedFact

MOST_RECALLED = 30
RELEVANCE, RECENCY, IMPORTANCE = 0.6, 0.15, 0.25
HALF_LIFE = timedelta(days=30)


def ranked(
    facts: Sequence[RememberedFact], query: str, now: datetime, limit: int = MOST_RECALLED
) -> list[RememberedFact]:
    """Relevance is the rarity of the words that a fact shares with the query, as a share of the best's."""
    asked = set(content_terms(query[:4000], pairs=True))
    shared = [asked.intersection(content_terms(it.text, pairs=True)) for it in facts]
    counts = Counter(term for terms in shared for term in terms)
    weights = [sum(math.log1p(len(facts) / counts[term]) for term in terms) for terms in shared]
    best = max(weights, default=0) or 1

    def score(place: int) -> float:
        recency = 0.5 ** ((now - facts[place].updated_at) / HALF_LIFE)
        return float(
            RELEVANCE * weights[place] / best + RECENCY * recency + IMPORTANCE * facts[place].importance
        )

    # A fact from a document is recalled only if relevant, since what is written next is purged with it.
    places = [place for place, it in enumerate(facts) if weights[place] or not it.read]
    return [facts[it] for it in sorted(places, key=score, reverse=True)[: min(limit, MOST_RECALLED)]]
