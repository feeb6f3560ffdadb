"""Extractive answers: the few sentences that best answer a question, or none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.chunks import Chunk
from jurat.knowledge.indexing.facts import FactKind
from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.terms import FUNCTION_WORDS, Language, language_of, terms_of
from jurat.knowledge.queries import Passage, Query
from jurat.knowledge.retrieval.abstention import QuestionTerms, fits
from jurat.knowledge.retrieval.context import Statement, context_of
from jurat.knowledge.retrieval.cross_encoders import RerankScores, score_texts
from jurat.knowledge.retrieval.mail_threads import MailText, scores_with_replies_first
from jurat.knowledge.retrieval.search import Ranking, rank
from jurat.models import Encoding
from jurat.models.known_vectors import KnownVectors
from jurat.text.characters import width
from jurat.text.markers import HEADING_NUMBER

CHUNKS = 8
MOST_SENTENCES = 20
# After a screener, the cross-encoder reads the best of those, and the few with the highest logits.
SHORTLISTED = 8
FAVOURITES = 2
# What one logit of a sentence adds to the score of its chunk.
LOGIT = {Language.EN: 0.25, Language.ZH: 0.5}
# What having all of the question's words adds: before the sentences are judged, and after.
WORDS_BEFORE = 5.0
WORDS_AFTER = {Language.EN: 3.0, Language.ZH: 0.0}
# A sentence that trails the best one by more than this is padding.
MARGIN = {Language.EN: 3.5, Language.ZH: 1.5}
# No sentence is added to quotations of this width.
FULL = 2000
LONGEST_CAPTION = 40

# "Rent: 5,000" is short, and is an answer.
_FIGURE = re.compile(r"[\d:：|]")


class _Candidate(NamedTuple):
    hit: ChunkId
    quotation: Passage
    """The sentence as a passage, with the score of its chunk."""
    reranker_text: str
    share: float
    """The weighted share of the question's terms that the sentence has."""


def quote_answer(index: Index, query: Query, encoders: Encoding) -> list[Passage]:
    """Returns the best quotations first, each with its context in reading order, or none to abstain."""
    encoders = KnownVectors(encoders, query.embedded)
    ranking = rank(index, query, encoders)
    if not ranking.scores:
        return []
    question_terms = QuestionTerms(ranking.scope, ranking.question)
    candidates = _candidates(ranking, question_terms)
    quotations = _quote(ranking, question_terms, candidates, query, encoders)
    english = [it for it in candidates if language_of(it.reranker_text) is Language.EN]
    if not quotations and len(english) < len(candidates) and language_of(ranking.question) is Language.EN:
        # One Chinese sentence hands them all to the multilingual models, which read English less well.
        return _quote(ranking, question_terms, english, query, encoders)
    return quotations


def _quote(
    ranking: Ranking,
    question_terms: QuestionTerms,
    candidates: list[_Candidate],
    query: Query,
    encoders: Encoding,
) -> list[Passage]:
    if not candidates:
        return []
    sentences, shortlist = [it.reranker_text for it in candidates], partial(_shortlist, candidates)
    reranked = score_texts(ranking.question, sentences, query.rerankers, encoders, query.counts, shortlist)
    likeliest = sentences[reranked.logits.index(max(reranked.logits))]
    chunks = list(dict.fromkeys(it.hit for it in candidates))[:2]
    passages = [likeliest, *map(ranking.scope.index.passage, chunks)]
    if not fits(
        question_terms, max(it.share for it in candidates), passages, reranked, query.embedders, encoders
    ):
        return []
    texts = [
        MailText(it.version_id, it.location.part, it.terms, score)
        for (_, it, _, _), score in zip(candidates, _scores(candidates, reranked), strict=True)
    ]
    scored = list(zip(scores_with_replies_first(texts, ranking.question), candidates, strict=True))
    scored.sort(key=lambda pair: -pair[0])
    close = [(score, it) for score, it in scored if score >= scored[0][0] - MARGIN[reranked.language]]
    # Sentences of one chunk are one place in the document, and count once.
    places = list(dict.fromkeys(it.hit for _, it in close))[: query.limit]
    return _in_context(ranking.scope.index, [(score, it) for score, it in close if it.hit in places])


def _scores(candidates: list[_Candidate], reranked: RerankScores) -> list[float]:
    per_logit, per_share = LOGIT[reranked.language], WORDS_AFTER[reranked.language]
    return [
        it.quotation.score + per_logit * logit + per_share * it.share
        for it, logit in zip(candidates, reranked.logits, strict=True)
    ]


def _shortlist(candidates: list[_Candidate], rough: RerankScores) -> list[int]:
    """Returns the sentences that may be quoted first, and those on which abstention may turn."""
    indexes = range(len(candidates))
    best = nlargest(SHORTLISTED, indexes, key=_scores(candidates, rough).__getitem__)
    return sorted({*best, *nlargest(FAVOURITES, indexes, key=rough.logits.__getitem__)})


def _in_context(index: Index, chosen: list[tuple[float, _Candidate]]) -> list[Passage]:
    """Adds each sentence's context. Those that share it, as in one list, are grouped at the better score."""
    groups: list[dict[tuple[VersionId, int], Passage]] = []
    for score, (hit, quotation, *_) in chosen:
        if sum(width(it.quote) for group in groups for it in group.values()) >= FULL:
            break
        statements, cut = context_of(index, hit, quotation.start)
        group = {
            (quotation.version_id, it.start): replace(
                it.in_place_of(quotation), score=score, cut=cut and it is statements[-1]
            )
            for it in statements
        }
        first, *others = [*(it for it in groups if it.keys() & group.keys()), group]
        for other in others:
            first.update({key: it for key, it in other.items() if it.cut or key not in first})
        groups = [it for it in groups if it is first or it not in others] if others else [*groups, group]
    return [
        replace(group[key], score=max(it.score for it in group.values()))
        for group in groups
        for key in sorted(group)
    ]


def _candidates(ranking: Ranking, question_terms: QuestionTerms) -> list[_Candidate]:
    # A sentence longer than the chunk size is in several chunks.
    sentences: dict[tuple[VersionId, int], _Candidate] = {}
    for hit in _best_chunks(ranking):
        for candidate in _sentences(ranking, question_terms, hit):
            sentences.setdefault((candidate.quotation.version_id, candidate.quotation.start), candidate)
    statements = [it for it in sentences.values() if not _is_caption(it.quotation)]
    candidates = statements or list(sentences.values())
    ranked = sorted(candidates, key=lambda each: -each.quotation.score - WORDS_BEFORE * each.share)
    return [it for it in candidates if it in ranked[:MOST_SENTENCES]]


def _best_chunks(ranking: Ranking) -> list[ChunkId]:
    """Returns the top chunks, less namesakes: for "payment terms", the definition of "Subscription Term"."""
    chunks = {hit: ranking.scope.index.chunk(hit) for hit in list(ranking.scores)[: 2 * CHUNKS]}
    topics = {term for chunk in chunks.values() for term in terms_of(chunk.heading)} - FUNCTION_WORDS
    compounds = [pair for pair in pairwise(terms_of(ranking.question)) if pair[0] in topics]
    return [hit for hit, chunk in chunks.items() if not _defines_a_namesake(chunk, compounds)][:CHUNKS]


def _defines_a_namesake(chunk: Chunk, compounds: list[tuple[str, str]]) -> bool:
    """Returns whether the chunk defines a term with a compound's last word, and never has its first."""
    defined = [terms_of(fact.label) for fact in chunk.facts if fact.kind is FactKind.DEFINITION]
    heads = {terms[-1] for terms in defined if len(terms) > 1 and len(terms[-1]) > 1}
    chunk_terms = terms_of(f"{chunk.heading} {chunk.terms}")
    return any(head in heads and topic not in chunk_terms for topic, head in compounds)


def _sentences(ranking: Ranking, question_terms: QuestionTerms, hit: ChunkId) -> Iterator[_Candidate]:
    chunk, passage = ranking.scope.index.chunk(hit), ranking.passage(hit)
    for sentence in chunk.sentences:
        statement = Statement.of(chunk, sentence)
        # A sentence is read under its own clause's caption, whichever chunk it fell into.
        caption = HEADING_NUMBER.sub("", statement.location.clause or "")
        lines = ["" if caption in statement.text else caption, statement.columns, statement.text]
        reranker_text, quotation = "\n".join(filter(None, lines)), statement.in_place_of(passage)
        yield _Candidate(hit, quotation, reranker_text, question_terms.share_in(reranker_text))


def _is_caption(quotation: Passage) -> bool:
    """Returns whether it is a heading like "2.1 Termination", which matches well and says nothing."""
    words = HEADING_NUMBER.sub("", quotation.terms).rstrip(".:。： ")
    if words in (quotation.location.clause or "") and not _FIGURE.search(words):
        return True
    return width(words) <= LONGEST_CAPTION and words.istitle() and not _FIGURE.search(words)
