"""What is asked of an index and what comes back. Light enough for the gateway to import."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from jurat.infra.ids import VersionId
from jurat.knowledge.extraction import Location
from jurat.knowledge.spec import ModelPair
from jurat.text.omissions import Omission, terms_in

# A phrase that fits more documents than this describes a kind of document, and names none.
MOST_NAMED = 5
NEAR_TIE = 0.85


class Route(StrEnum):
    KEYWORD = "keyword"
    VECTOR = "vector"
    GRAPH = "graph"


class NameMatch(NamedTuple):
    """How well one phrase of a question fits the documents that it fits best."""

    phrase: int
    coverage: float
    documents: int


@dataclass(frozen=True)
class DocumentRouting:
    """The documents that a question names, and the question without their names."""

    versions: frozenset[VersionId]
    rest: str
    fits: tuple[NameMatch, ...] = ()


class TermCounts(NamedTuple):
    """Of the chunks in scope: how many there are, how many hold each term, and whether any is Chinese."""

    chunks: int
    terms: Mapping[str, int]
    has_chinese: bool


class OtherShardScores(NamedTuple):
    """The scores of each route's hits in the other shards of the index, the lowest first."""

    keyword: Sequence[float] = ()
    vector: Sequence[float] = ()


@dataclass(frozen=True)
class Query:
    text: str
    embedders: ModelPair
    """The embedders of the generation that is searched, unless there is a `vector`. They are local models."""
    rerankers: ModelPair
    limit: int = 10
    routes: frozenset[Route] | None = None
    """The routes to search by. None leaves the choice to Jurat."""
    rerank: bool = True
    cross_encoder: bool = True
    """Whether a model takes part in reranking. Without one, only the routes' scores are weighed."""
    only: frozenset[VersionId] | None = None
    """The scope, applied before ranking. None is every version in the index."""
    hidden: frozenset[VersionId] = frozenset()
    """Tombstoned, deleted and excluded versions. They are never returned and never steer a ranking."""
    exact: bool = False
    """Compare the question with every vector in scope, however many: the yardstick for recall."""
    named_only: bool = False
    """Rank nothing, and return the first chunk of each document that the question narrows a search to."""
    vector: tuple[float, ...] | None = None
    """For an index of a remote embedder's vectors, the question's. It is empty if that gave none."""
    embedded: Mapping[tuple[str, str], bytes] = field(default_factory=dict)
    """The vectors that earlier steps of this request have made, for `KnownVectors`."""
    routing: DocumentRouting | None = None
    """For a sharded search, the routing that all the shards have agreed on."""
    counts: TermCounts | None = None
    other_shards: OtherShardScores = field(default_factory=OtherShardScores)


@dataclass(frozen=True)
class GraphEdge:
    """The graph edge that led to a hit, with the span that states it."""

    kind: str
    label: str
    version_id: VersionId
    start: int
    end: int


@dataclass(frozen=True)
class GraphTie:
    """A document's edge to a node of the graph, at the first span that states it."""

    node: str
    edge: GraphEdge
    text_hash: str
    count: int


@dataclass(frozen=True)
class Passage:
    """A span of one version's extracted text: `text[start:end] == quote`."""

    version_id: VersionId
    text_hash: str
    start: int
    end: int
    quote: str
    location: Location
    score: float
    ranks: dict[Route, int] = field(default_factory=dict)
    """The passage's rank, from 1, in each route that found it."""
    via: GraphEdge | None = None
    searched: frozenset[VersionId] | None = None
    """The versions that the question narrowed the search to. None is the whole scope."""
    cut: bool = False
    """Whether it is the last quotation from a list that goes on."""
    omitted: tuple[Omission, ...] = ()
    columns: str | None = None

    @property
    def terms(self) -> str:
        return terms_in(self.quote, self.start, self.omitted)

    def holds(self, other: "Passage") -> bool:
        return self.version_id == other.version_id and self.start <= other.start and other.end <= self.end
