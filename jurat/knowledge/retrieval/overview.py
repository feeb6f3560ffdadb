"""The part of the graph that is worth drawing: what ties some documents together, and what each is about."""

import re
from collections import Counter
from collections.abc import Collection

from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.facts import FactKind, GraphFact
from jurat.knowledge.indexing.index import Index
from jurat.knowledge.indexing.segments import Segment, SegmentEntry
from jurat.knowledge.queries import GraphTie

MOST_NODES = 60
_MOST_CHUNKS = 400
_DRAWN = {FactKind.TITLE, FactKind.LINK, FactKind.DEFINITION, FactKind.SUBJECT, FactKind.ENTITY}
# Capitals also mark the start of a sentence, a heading, a date and a clause's number.
_NO_NAME = re.compile(
    r"^[!-~]+$|^[^a-z\x80-\U0010ffff]+$|\d$|^(This|The|These|An?|Each|Either|Any|If|In|No|On|For) "
)


def _ties_of(segment: Segment, entry: SegmentEntry) -> list[GraphTie]:
    first: dict[str, GraphFact] = {}
    counts = Counter[str]()
    for row in range(entry.first_row, entry.first_row + min(entry.chunk_count, _MOST_CHUNKS)):
        for fact in segment.chunk(row).facts:
            counts[fact.node] += 1
            if fact.kind in _DRAWN and not (fact.kind is FactKind.ENTITY and _NO_NAME.search(fact.label)):
                first.setdefault(fact.node, fact)
    return [
        GraphTie(node, fact.edge_in(entry.version_id), entry.text_hash, counts[node])
        for node, fact in first.items()
    ]


def overview(index: Index, versions: Collection[VersionId]) -> list[GraphTie]:
    ties = [
        tie
        for segment in index.segments
        for version in versions
        if version in segment.entries
        for tie in _ties_of(segment, segment.entries[version])
    ]
    documents = Counter(it.node for it in ties)
    weights = Counter[str]()
    for tie in ties:
        if tie.edge.kind != FactKind.TITLE:
            weights[tie.node] += tie.count + 1000 * (
                documents[tie.node] > 1 or tie.edge.kind == FactKind.LINK
            )
    drawn = {node for node, _ in weights.most_common(MOST_NODES)}
    return [it for it in ties if it.node in drawn]
