"""Runs the routes that a query picked, and fuses their rankings by reciprocal rank."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from jurat.knowledge.indexing.index import ChunkId
from jurat.knowledge.queries import OtherShardScores, Query, Route
from jurat.knowledge.retrieval.graph import GraphHit, by_graph
from jurat.knowledge.retrieval.keyword import by_keyword
from jurat.knowledge.retrieval.scope import IndexScope, Scores, best
from jurat.knowledge.retrieval.vector import by_vector
from jurat.models import Encoding

K = 60
DEPTH = 100
SEEDS = 2


@dataclass(frozen=True)
class RouteHits:
    """What each route found, best first."""

    keyword: Scores
    vector: Scores
    graph: dict[ChunkId, GraphHit]
    other_shards: OtherShardScores = field(default_factory=OtherShardScores)

    @cached_property
    def ranks(self) -> dict[ChunkId, dict[Route, int]]:
        ranks: dict[ChunkId, dict[Route, int]] = {}
        routes: dict[Route, tuple[Scores, Sequence[float]]] = {
            Route.KEYWORD: (self.keyword, self.other_shards.keyword),
            Route.VECTOR: (self.vector, self.other_shards.vector),
            Route.GRAPH: (dict.fromkeys(self.graph, 0), ()),
        }
        for route, (hits, other_shards) in routes.items():
            for rank, (hit, score) in enumerate(hits.items(), 1):
                ranks.setdefault(hit, {})[route] = (
                    rank + len(other_shards) - bisect_right(other_shards, score)
                )
        return ranks

    @cached_property
    def fused(self) -> Scores:
        return best(
            {
                hit: sum(self._vote(route, hit) / (K + rank) for route, rank in ranks.items())
                for hit, ranks in self.ranks.items()
            }
        )

    def _vote(self, route: Route, hit: ChunkId) -> float:
        # The graph often has only faint leads, and the first of those must not count like a first hit.
        return self.graph[hit].strength ** 2 if route is Route.GRAPH else 1.0


def run_routes(scope: IndexScope, question: str, query: Query, encoders: Encoding) -> RouteHits:
    routes = query.routes or frozenset(Route)
    depth = max(DEPTH, query.limit)
    keyword = by_keyword(scope, question, depth, query.counts) if Route.KEYWORD in routes else {}
    vector = by_vector(scope, question, query, encoders, depth) if Route.VECTOR in routes else {}
    found = RouteHits(keyword, vector, {}, query.other_shards)
    if Route.GRAPH not in routes:
        return found
    # A part's best hit is no place to start from if other parts have many better.
    is_sharded = any(query.other_shards)
    seeds = [
        it for it in list(found.fused)[:SEEDS] if not is_sharded or min(found.ranks[it].values()) <= SEEDS
    ]
    return replace(found, graph=by_graph(scope, question, seeds))
