"""Search: each route ranks, reciprocal rank fuses them, and a cross-encoder reorders the best."""

from jurat.knowledge.indexing.index import Index
from jurat.knowledge.indexing.prepared import in_context
from jurat.knowledge.indexing.terms import Language, language_of, model_for, readable
from jurat.knowledge.queries import Passage, Query, Route
from jurat.knowledge.retrieval.keyword import by_keyword
from jurat.knowledge.retrieval.scope import Scope, Scores
from jurat.knowledge.retrieval.vector import by_vector
from jurat.models import Encoding

DEPTH = 100
RERANKED = 16


def search(index: Index, query: Query, encoders: Encoding) -> list[Passage]:
    scope = Scope(index, query.only, query.hidden)
    question = readable(query.text)
    if not scope.chunk_count or not any(character.isalnum() for character in question):
        return []
    routes = query.routes or frozenset(Route)
    found: dict[Route, Scores] = {}
    if Route.KEYWORD in routes:
        found[Route.KEYWORD] = by_keyword(scope, question, DEPTH)
    if Route.VECTOR in routes:
        found[Route.VECTOR] = by_vector(scope, question, query, encoders, DEPTH)
    ranks = {route: {hit: rank for rank, hit in enumerate(hits, 1)} for route, hits in found.items()}
    fused: Scores = {}
    for ranking in ranks.values():
        for hit, rank in ranking.items():
            fused[hit] = fused.get(hit, 0) + 1 / (60 + rank)
    fused = scope.best(fused)
    if query.rerank and fused:
        head = list(fused)[:RERANKED]
        texts = []
        for hit in head:
            chunk, entry = index.chunk(hit), index.entry(hit)
            texts.append(in_context(chunk.text, chunk, entry.title, entry.length))
        english = all(language_of(text) is Language.EN for text in (question, *texts))
        model = model_for(query.rerankers, Language.EN if english else Language.ZH)
        logits = encoders.rerank(model, [(question, text) for text in texts])
        for rank, hit in enumerate(scope.best(dict(zip(head, logits, strict=True))), 1):
            fused[hit] += 2 / (60 + rank)
        fused = scope.best(fused)
    passages = []
    for hit, score in list(fused.items())[: query.limit]:
        chunk, entry = index.chunk(hit), index.entry(hit)
        own = {route: ranking[hit] for route, ranking in ranks.items() if hit in ranking}
        passages.append(
            Passage(
                entry.version_id,
                entry.text_hash,
                chunk.start,
                chunk.end,
                chunk.text,
                chunk.location,
                score,
                own,
            )
        )
    return passages
