"""Finds documents by the names in their openings, and reads an opening from the index."""

from collections.abc import Iterable
from typing import NamedTuple

import tantivy

from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.postings import Field
from jurat.knowledge.indexing.terms import content_terms
from jurat.knowledge.queries import MOST_NAMED
from jurat.knowledge.retrieval.document_routing import MOST_AMENDMENTS, amending
from jurat.knowledge.retrieval.scope import IndexScope, all_of, any_of, rarity, term_query

MOST_OF_A_NAME = 25
"""A word in more openings than this narrows no search."""
_MOST_TERMS = 40
_OPENING = 8000
_SHARE_OF_NAMES = 0.4


class NamedBy(NamedTuple):
    openings: set[ChunkId]
    common: frozenset[str]
    """The question's terms that too many openings have."""
    unseen: frozenset[str]
    """Its terms that no document has anywhere."""


def named_by(scope: IndexScope, question: str) -> NamedBy:
    """Returns the documents whose opening has a name with one of a question's rarer words."""
    terms = [it for it in dict.fromkeys(content_terms(question)) if len(it) > 1][:_MOST_TERMS]
    counts = {term: scope.frequency(Field.NAMES, term) for term in terms}
    rare = sorted(
        (term for term, count in counts.items() if 0 < count <= MOST_OF_A_NAME), key=counts.__getitem__
    )
    openings: set[ChunkId] = set()
    common = {term for term, count in counts.items() if count > MOST_OF_A_NAME}
    for term in rare:
        found = scope.top(term_query(Field.NAMES, term), MOST_OF_A_NAME)
        if len(openings | found.keys()) > 2 * MOST_OF_A_NAME:
            common.add(term)
        else:
            openings.update(found)
    unseen = (term for term, count in counts.items() if not count and not scope.frequency(Field.BODY, term))
    return NamedBy(openings, frozenset(common), frozenset(unseen))


def sharing_names(scope: IndexScope, names: str, *, amendments: bool) -> list[ChunkId]:
    """Returns the documents, or only the amendments, whose openings have most of some names."""
    terms = [it for it in dict.fromkeys(content_terms(names)) if len(it) > 1][:_MOST_TERMS]
    weights = {it: rarity(scope.frequency(Field.NAMES, it), scope.document_count) ** 2 for it in terms}
    alike = any_of(tantivy.Query.const_score_query(term_query(Field.NAMES, it), weights[it]) for it in terms)
    query = all_of([alike, tantivy.Query.const_score_query(amending(), 0.0)]) if amendments else alike
    return [
        hit
        for rank, (hit, score) in enumerate(scope.top(query, MOST_AMENDMENTS).items())
        if rank < MOST_NAMED or score >= _SHARE_OF_NAMES * sum(weights.values())
    ]


def openings_of(index: Index, versions: Iterable[VersionId]) -> list[ChunkId]:
    """Returns the first chunk of each of these versions that the index has."""
    entries = ((segment, segment.entries.get(it)) for it in versions for segment in index.segments)
    return [
        index.chunk_id(segment, entry.first_row) for segment, entry in entries if entry and entry.chunk_count
    ]


def opening_text(index: Index, opening: ChunkId) -> str:
    """Returns a document's first pages and its last chunk. The white space between chunks is a guess."""
    chunks, text, end = index.siblings(opening), "", 0
    for hit in chunks:
        if end < _OPENING or hit == chunks[-1]:
            chunk = index.chunk(ChunkId(hit))
            text, end = text + "\n" * min(max(chunk.start - end, 0), 2) + chunk.terms, chunk.end
    return text
