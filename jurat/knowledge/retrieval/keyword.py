"""The keyword route: BM25, with each term as rare as it is within the scope."""

from collections import Counter

import tantivy

from jurat.knowledge.indexing.postings import Field
from jurat.knowledge.indexing.terms import content_terms
from jurat.knowledge.retrieval.scope import Scope, Scores, any_of, rarity, term_query

MOST_TERMS = 128


def by_keyword(scope: Scope, question: str, limit: int) -> Scores:
    index = scope.index
    clauses = []
    for term, _ in Counter(content_terms(question)).most_common(MOST_TERMS):
        if frequency := scope.frequency(Field.BODY, term):
            # tantivy weighs a term by its rarity in the whole index; the boost swaps that for the scope's.
            built_in = rarity(index.frequency(Field.BODY, term), index.chunk_count)
            boost = rarity(frequency, scope.chunk_count) / built_in
            clauses.append(tantivy.Query.boost_query(term_query(Field.BODY, term), boost))
    return scope.top(any_of(clauses), limit)
