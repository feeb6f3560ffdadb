"""Tells from its opening whether a document is a contract, and groups contracts with their amendments."""

import re

from jurat.application.answers.contract_queries import CardQuery, Cards, DocumentCard
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.families.proposals import profile_of
from jurat.capabilities.key_terms.contract_types import NOT_A_CONTRACT, contract_type_of
from jurat.capabilities.tasks import TaskText
from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.queries import Query
from jurat.knowledge.retrieval.openings import named_by, opening_text, openings_of, sharing_names
from jurat.knowledge.retrieval.scope import IndexScope
from jurat.text.names import without_form

_SMALL_SCOPE = 20
_LONGEST = 1_000_000
"""A longer text is searched and not read whole, which would hold up other questions."""
_MOST_KEPT = 4096

_WORDS = re.compile(
    r"(?i)agreement|contract|lease|licen[cs]e|\bterms\b|\bdeed\b|order form|amendment|合同|协议"
)
_ITSELF = re.compile(
    r"(?i)\b(?:this|these)\s+(?:[\w-]+\s+){0,4}(?:agreement|contract|lease|licen[cs]e|deed|amendment|addendum|terms)\b"
    r"|本(?:补充)?(?:合同|协议)"
)


class CardCache:
    def __init__(self) -> None:
        self._cards: dict[tuple[VersionId, str], DocumentCard] = {}

    def clear(self) -> None:
        self._cards = {}

    def find(self, index: Index, query: Query, wanted: CardQuery) -> Cards:
        scope = IndexScope(index, query.only, query.hidden)
        openings = openings_of(index, filter(scope.includes, wanted.versions))
        for profile in wanted.relatives_of:
            names = " ".join([profile.title, *map(without_form, profile.parties)])
            openings += sharing_names(scope, names, amendments=not profile.is_amendment)
        if not wanted.question:
            return Cards(self._of(index, openings))
        named, is_small = named_by(scope, wanted.question), scope.document_count <= _SMALL_SCOPE
        openings += openings_of(index, scope.versions()) if is_small else sorted(named.openings)
        return Cards(self._of(index, openings), is_small, named.common, named.unseen)

    def _of(self, index: Index, openings: list[ChunkId]) -> dict[VersionId, DocumentCard]:
        if len(self._cards) > _MOST_KEPT:
            self.clear()
        found, kept = {}, self._cards
        for opening in openings:
            entry = index.entry(opening)
            if (key := (entry.version_id, entry.text_hash)) not in kept:
                text = opening_text(index, opening) if entry.length <= _LONGEST else ""
                kept[key] = card_of(entry.version_id, entry.text_hash, text)
            found[entry.version_id] = kept[key]
        return found


def card_of(version: VersionId, text_hash: str, opening: str) -> DocumentCard:
    """Returns a document's card. A text that does not show itself to be a contract is taken for none."""
    if (
        not _WORDS.search(opening)
        or (kind := contract_type_of(contract := ParsedContract(opening))) == NOT_A_CONTRACT
    ):
        return DocumentCard(version, None)
    has_roles = sum(bool(party.roles) for party in contract.parties) > 1
    itself = len(_ITSELF.findall(opening))
    signs = [contract.title, itself, itself > 3, has_roles, kind and len(contract.parties) > 1]
    if sum(map(bool, signs)) < 2:
        return DocumentCard(version, None)
    profile = profile_of(TaskText("", opening)).model_copy(update={"digest": text_hash})
    return DocumentCard(version, profile, tuple(contract.parties))
