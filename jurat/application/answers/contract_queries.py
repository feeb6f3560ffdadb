"""What the gateway asks an index shard about contracts, and what comes back. It imports nothing heavy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self

from jurat.capabilities.families.profiles import DocumentProfile
from jurat.capabilities.key_terms.terms import TermName, TermValue
from jurat.capabilities.tasks import FindingStatus
from jurat.infra.ids import VersionId
from jurat.knowledge.queries import DocumentRouting, Passage, Query
from jurat.knowledge.views import Manifest
from jurat.text.parties import Party

MOST_CONTRACTS = 5
"""How many contracts one question reads whole. It reads as many again if none of them has the clause."""


@dataclass(frozen=True)
class DocumentCard:
    """What a document's opening says of it."""

    version_id: VersionId
    profile: DocumentProfile | None
    """None unless it is a contract or an amendment."""
    parties: tuple[Party, ...] = ()


@dataclass(frozen=True)
class CardQuery:
    versions: frozenset[VersionId] = frozenset()
    question: str = ""
    """Asks for the documents that may have a name in this question, and for all of a small scope."""
    relatives_of: tuple[DocumentProfile, ...] = ()
    """Asks for the documents that may amend these, or that these may amend."""


@dataclass(frozen=True)
class Cards:
    cards: Mapping[VersionId, DocumentCard]
    is_whole: bool = False
    """Whether every document in the scope has a card."""
    common: frozenset[str] = frozenset()
    """The question's terms that are in too many names for their documents to have cards."""
    unseen: frozenset[str] = frozenset()
    """Its terms that no document has."""

    @classmethod
    def merged(cls, parts: Sequence[Self]) -> Self:
        return cls(
            {version: card for part in parts for version, card in part.cards.items()},
            all(it.is_whole for it in parts),
            frozenset().union(*(it.common for it in parts)),
            frozenset.intersection(*(it.unseen for it in parts)),
        )

    @property
    def contracts(self) -> list[VersionId]:
        return [version for version, card in self.cards.items() if card.profile]


@dataclass(frozen=True)
class QuestionPlan:
    question: str
    """The question, with each party that it names called by its whole name."""
    needs_reading: bool = False
    """Whether it has a known subject, or several parts."""
    versions: frozenset[VersionId] = frozenset()
    """The contracts of the parties that it names."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """What those contracts call each of these names."""
    keywords: str = ""
    """The words in which contracts usually put its subjects. They help to choose the contracts."""
    stranger: str | None = None
    """A name that stands where a party's would, and that no document has."""
    embedded: Mapping[tuple[str, str], bytes] = field(default_factory=dict)
    """The vectors of its parts, which later steps need not make again."""

    def for_search(self, part: str) -> str:
        """Returns a part with roles for names. A name is in the preamble, and seldom in the clause."""
        for name, role in self.roles.items():
            part = part.replace(name, role)
        return part


@dataclass(frozen=True)
class ReadRequest:
    digest: str
    """The digest of the spec with which the texts were prepared."""
    question: str
    chosen: tuple[VersionId, ...]
    """The documents that fit the question, best first."""
    cards: Mapping[VersionId, DocumentCard]
    """Their cards, and those of the documents that may be in their families."""
    our_names: tuple[str, ...] = ()
    decided: Mapping[tuple[VersionId, VersionId | None], bool] = field(default_factory=dict)
    """Whether people confirmed or rejected that one version amends another, or with None any other."""
    corrected: Mapping[VersionId, Mapping[TermName, TermValue | None]] = field(default_factory=dict)


@dataclass(frozen=True)
class ContractFinding:
    part: str
    subject: str
    is_on_subject: bool
    """False where only the question's words led to it. It then stands only if a search finds something."""
    versions: tuple[VersionId, ...]
    """The agreement and its amendments."""
    status: FindingStatus
    value: str | None
    working: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class ReadResult:
    findings: tuple[ContractFinding, ...]
    left: tuple[str, ...]
    """The parts of the question that are left to a search."""


class Retriever(Protocol):
    """A generation's index, with the readers that sit beside it."""

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]: ...

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]: ...

    async def routing(self, manifest: Manifest, query: Query) -> DocumentRouting: ...

    async def cards(self, manifest: Manifest, query: Query, wanted: CardQuery) -> Cards: ...

    async def plan(self, manifest: Manifest, query: Query, cards: Cards) -> QuestionPlan: ...

    async def read(self, manifest: Manifest, query: Query, request: ReadRequest) -> ReadResult: ...

    async def complete(
        self, manifest: Manifest, digest: str, passages: Sequence[Passage]
    ) -> list[Passage]: ...
