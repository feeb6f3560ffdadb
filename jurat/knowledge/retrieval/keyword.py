"""The keyword route: BM25, with IDF computed over the documents in scope."""

import tantivy

from jurat.knowledge.indexing.postings import Field
from jurat.knowledge.indexing.terms import Language, content_terms, language_of
from jurat.knowledge.queries import TermCounts
from jurat.knowledge.retrieval.glossary import in_chinese, in_english
from jurat.knowledge.retrieval.scope import IndexScope, Scores, any_of, rarity, term_query

MOST_TERMS = 128
# A translated word is a guess, and must not outweigh what the asker wrote.
TRANSLATED = 0.5


def _weights(scope: IndexScope, question: str) -> dict[str, float]:
    weights = dict.fromkeys(content_terms(question, pairs=True)[: MOST_TERMS * 4], 1.0)
    for term in translated_terms(scope, question):
        weights.setdefault(term, TRANSLATED)
    return weights


def counts_in(scope: IndexScope, question: str) -> TermCounts:
    terms = {term: scope.frequency(Field.BODY, term) for term in _weights(scope, question)}
    return TermCounts(scope.chunk_count, terms, scope.has(Language.ZH))


def by_keyword(scope: IndexScope, question: str, limit: int, whole: TermCounts | None = None) -> Scores:
    """Returns the best chunks by BM25. The question is only split into terms, never parsed as syntax."""
    index, weights = scope.index, _weights(scope, question)
    boosts = {}
    for term, weight in weights.items():
        if frequency := scope.frequency(Field.BODY, term):
            # tantivy weighs a term by its rarity in the whole index; the boost swaps that for the scope's.
            among = (whole.terms[term], whole.chunks) if whole else (frequency, scope.chunk_count)
            wanted = weight * rarity(*among)
            boosts[term] = wanted, wanted / rarity(index.frequency(Field.BODY, term), index.chunk_count)
    rarest = sorted(boosts, key=lambda term: -boosts[term][0])[:MOST_TERMS]
    clauses = (tantivy.Query.boost_query(term_query(Field.BODY, term), boosts[term][1]) for term in rarest)
    return scope.top(any_of(clauses), limit)


def translated_terms(scope: IndexScope, question: str) -> list[str]:
    """Returns the question's terms in the other language, if any text in scope is in that one."""
    if language_of(question) is Language.ZH:
        return content_terms(in_english(question)) if scope.has(Language.EN) else []
    if not scope.has(Language.ZH):
        return []
    return [term for term in content_terms(in_chinese(question)) if len(term) > 1]
