"""Extractive answers: the few sentences that best answer a question, or none."""

from dataclasses import replace

from jurat.knowledge.indexing.index import Index
from jurat.knowledge.indexing.terms import Language, language_of, model_for
from jurat.knowledge.queries import Passage, Query
from jurat.knowledge.retrieval.search import search
from jurat.models import Encoding


def quote_answer(index: Index, query: Query, encoders: Encoding) -> list[Passage]:
    hits = search(index, replace(query, limit=3), encoders)
    english = all(language_of(text) is Language.EN for text in (query.text, *(hit.quote for hit in hits)))
    model = model_for(query.rerankers, Language.EN if english else Language.ZH)
    logits = encoders.rerank(model, [(query.text, hit.quote) for hit in hits]) if hits else []
    return [hit for hit, logit in zip(hits, logits, strict=True) if logit > -5]
