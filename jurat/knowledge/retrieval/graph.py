"""The graph route: walks from what a question names, through the chunks that declare or mention it.

The whole graph lives in the segments' postings. A query loads only the part that it can reach.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import networkx

from jurat.knowledge.indexing.facts import (
    FactKind,
    find_entities,
    find_references,
    name_node,
    term_node,
)
from jurat.knowledge.indexing.index import ChunkId
from jurat.knowledge.indexing.postings import Field
from jurat.knowledge.indexing.terms import content_terms
from jurat.knowledge.queries import GraphEdge
from jurat.knowledge.retrieval.scope import IndexScope, term_query
from jurat.knowledge.retrieval.words import QueryWord, split_words

# A node with more chunks than this is a hub, and says nothing about any one of them.
MOST_NEIGHBOURS = 20
LONGEST_NAME_IN_WORDS = 12
EXPANDED = 6
MOST_EDGES = 60
# The share of a walk's strength that survives a step.
STEP = {FactKind.LINK: 0.7, FactKind.ENTITY: 0.6, FactKind.REFERENCE: 0.4, FactKind.TERM: 0.2}
MERE_MENTION = 0.3
SEED = 0.9

_QUESTION = "question"


class GraphHit(NamedTuple):
    strength: float
    """The strength of the whole walk from the question, up to 1."""
    via: Callable[[], GraphEdge]
    """Returns the last edge. That may load the chunk, which few hits need."""
    source: ChunkId | None = None
    """The chunk that the last step left, or None if the question itself names this one."""
    pull: float = 0.0
    """The strength of that last step alone."""
    local: bool = False


def by_graph(scope: IndexScope, question: str, seeds: Sequence[ChunkId] = ()) -> dict[ChunkId, GraphHit]:
    """Returns the chunks reached, strongest first. It also starts from `seeds`, other routes' best hits."""
    graph = networkx.DiGraph()
    graph.add_node(_QUESTION)
    named = _strongest(_named_chunks(scope, question))
    for hit, reached in named.items():
        graph.add_edge(_QUESTION, hit, weight=-math.log(reached.strength), step=reached)
    starts: list[tuple[Hashable, ChunkId]] = [(hit, hit) for hit in list(named)[:EXPANDED]]
    for place, seed in enumerate(seeds, 1):
        # A node of its own, since being a seed does not make a chunk a finding of this route.
        graph.add_edge(_QUESTION, ("seed", seed), weight=-math.log(SEED / math.sqrt(place)))
        starts.append((("seed", seed), seed))
    steps = {source: neighbours(scope, source) for source in {source for _, source in starts}}
    for node, source in starts:
        for hit, reached in steps[source].items():
            graph.add_edge(node, hit, weight=-math.log(reached.strength), step=reached)
    costs, paths = networkx.single_source_dijkstra(graph, _QUESTION)
    return _strongest(
        (ChunkId(hit), graph.edges[paths[hit][-2], hit]["step"]._replace(strength=math.exp(-cost)))
        for hit, cost in costs.items()
        if isinstance(hit, int)
    )


def neighbours(scope: IndexScope, source: ChunkId) -> dict[ChunkId, GraphHit]:
    """Returns the chunks that declare what this one mentions."""
    entry, siblings = scope.index.entry(source), scope.index.siblings(source)
    own = scope.narrowed([entry.version_id])
    mentions = {fact.node: fact for fact in reversed(scope.index.chunk(source).facts) if fact.kind in STEP}
    steps = []
    for fact in sorted(mentions.values(), key=lambda fact: fact.start)[:MOST_EDGES]:
        local = fact.kind in (FactKind.TERM, FactKind.REFERENCE)
        nodes = list(_titles_in(scope, fact.label)) if fact.kind is FactKind.ENTITY else [fact.node]
        via = partial(fact.edge_in, entry.version_id)
        for node in nodes:
            hits = _chunks_at(own if local else scope, Field.DECLARES, node)
            if local or not any(hit in siblings for hit in hits):
                pull = STEP[fact.kind] / max(len(hits), 1)
                steps += [(hit, GraphHit(pull, via, source, pull, local)) for hit in hits if hit != source]
    return _strongest(iter(steps))


def _named_chunks(scope: IndexScope, question: str) -> Iterator[tuple[ChunkId, GraphHit]]:
    titles = list(_titles_in(scope, question))
    # A question wants a definition to the degree that the term is all it says.
    length = max(len(content_terms(question)), 1)
    terms = {
        term_node(term): min(1.0, 2 * len(content_terms(term)) / length) ** 2
        for term in _declared_in(scope, question, term_node)
    }
    starts = [
        *((Field.DECLARES, node, 1.0) for node in titles),
        *((Field.DECLARES, fact.node, 1.0) for fact in find_references(question)),
        *((Field.DECLARES, node, strength) for node, strength in terms.items()),
        *((Field.MENTIONS, node, MERE_MENTION) for node in titles),
        *((Field.MENTIONS, fact.node, MERE_MENTION) for fact in find_entities(question)),
    ]
    for field, node, strength in list(dict.fromkeys(starts))[:MOST_EDGES]:
        hits = _chunks_at(scope, field, node)
        for hit in hits:
            via = partial(_edge_at, scope, hit, node, declares=field is Field.DECLARES)
            yield hit, GraphHit(strength / math.sqrt(len(hits)), via)


def _titles_in(scope: IndexScope, text: str) -> Iterator[str]:
    return map(name_node, _declared_in(scope, text, name_node))


def _declared_in(scope: IndexScope, text: str, node_of: Callable[[str], str]) -> Iterator[str]:
    """Yields the declared titles or terms in a text, the longest wherever they overlap."""
    words = split_words(text)
    first = 0
    while first < len(words):
        length = 1
        for last in reversed(range(first, min(len(words), first + LONGEST_NAME_IN_WORDS))):
            name = text[words[first].start : words[last].end].removesuffix("'s").removesuffix("’s")
            if scope.frequency(Field.DECLARES, node_of(name)) and _stands_alone(text, words, first, last):
                yield name
                length = last - first + 1
                break
        first += length


def _stands_alone(text: str, words: list[QueryWord], first: int, last: int) -> bool:
    """Returns whether the words are a name. One alone must be capitalised, and in no longer name."""
    if all(word.functional for word in words[first : last + 1]):
        return False
    if first < last or words[first].chinese:
        return True
    return words[first].capitalised and not any(
        text[left.end : right.start] == " " and all(w.capitalised and not w.functional for w in (left, right))
        for left, right in pairwise(words[max(first - 1, 0) : first + 2])
    )


def _chunks_at(scope: IndexScope, field: Field, node: str) -> list[ChunkId]:
    if not 0 < scope.frequency(field, node) <= MOST_NEIGHBOURS:
        return []
    return sorted(scope.top(term_query(field, node), MOST_NEIGHBOURS))


def _edge_at(scope: IndexScope, hit: ChunkId, node: str, *, declares: bool) -> GraphEdge:
    facts = scope.index.chunk(hit).facts
    fact = next(it for it in facts if it.kind.declares == declares and it.node == node)
    return fact.edge_in(scope.index.entry(hit).version_id)


def _strongest(steps: Iterator[tuple[ChunkId, GraphHit]]) -> dict[ChunkId, GraphHit]:
    strongest: dict[ChunkId, GraphHit] = {}
    for hit, reached in sorted(steps, key=lambda step: -step[1].strength):
        strongest.setdefault(hit, reached)
    return strongest
