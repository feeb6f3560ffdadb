"""Chooses the contracts that a question is about, and answers from their findings or else from a search."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from jurat.application.answers.contract_families import amendments_of
from jurat.application.answers.contract_queries import (
    MOST_CONTRACTS,
    CardQuery,
    Cards,
    ContractFinding,
    DocumentCard,
    QuestionPlan,
    ReadRequest,
    ReadResult,
    Retriever,
)
from jurat.documents import links, versions
from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.terms import Language, language_of
from jurat.knowledge.queries import Passage, Query
from jurat.knowledge.views import Manifest
from jurat.register import corrections
from jurat.security import Principal
from jurat.tenancy import AccessControl

_HITS = 30
_RIVALS = 10
"""How many of the best hits a cross-encoder might put first."""
_BESIDE_A_FINDING = 2


@dataclass(frozen=True)
class Retrieved:
    passages: Sequence[Passage]
    findings: Sequence[ContractFinding] = ()
    named: frozenset[VersionId] | None = None
    """The documents that the question's wording narrowed it to."""
    read: frozenset[VersionId] | None = None
    """The contracts that were read, where more could have been."""
    unanswered: Sequence[str] = ()
    """Of a question in several parts, those for which no passage was found."""
    stranger: str | None = None
    """A party's name that no document has."""


@dataclass
class ContractQuestion:
    """One question to one view of a collection."""

    access: AccessControl
    retriever: Retriever
    principal: Principal
    manifest: Manifest
    digest: str
    query: Query
    our_names: tuple[str, ...]

    def __post_init__(self) -> None:
        self._cards: dict[VersionId, DocumentCard] = {}
        self._named: frozenset[VersionId] | None = None
        self._is_whole = False
        self._plan = QuestionPlan(self.query.text)

    async def quotations(self) -> Retrieved:
        """Returns an extractive answer's passages. Those of other texts than contracts are a search's own."""
        await self._interpret()
        if not (reading := await self._read()):
            passages = await self._quote(self.query.text)
            if self._plan.stranger and passages and all(self._is_contract(it.version_id) for it in passages):
                return Retrieved([], stranger=self._plan.stranger)
            return Retrieved(passages, named=self._named)
        if self._plan.stranger:
            return Retrieved([], stranger=self._plan.stranger)
        result, read = reading
        parts = {*result.left, *(it.part for it in result.findings)}
        quoted = {
            part: await self._quote(self._plan.for_search(part) if len(parts) > 1 else self.query.text)
            for part in result.left
        }
        findings = [it for it in result.findings if it.is_on_subject or quoted[it.part]]
        most = _BESIDE_A_FINDING if findings or len(parts) > 1 else None
        passages = [
            *(it for each in findings for it in each.passages),
            *(it for each in quoted.values() for it in each[:most]),
        ]
        unanswered = [part for part, each in quoted.items() if not each and len(parts) > 1]
        return Retrieved(_distinct(passages), findings, self._named, read if findings else None, unanswered)

    async def passages(self) -> Retrieved:
        """Returns the passages to write an answer from: the findings', and then a search's."""
        await self._interpret()
        reading = await self._read()
        found = [it for each in (reading[0].findings if reading else ()) for it in each.passages]
        hits = await self.retriever.search(self.manifest, self.query)
        return Retrieved(_distinct([*found, *hits])[: self.query.limit + len(found) // 2], named=self._named)

    async def _interpret(self) -> None:
        """Finds what the question names and asks. A party's name narrows the query to its contracts."""
        routing = await self.retriever.routing(self.manifest, self.query)
        self._named = routing.versions or None
        cards = await self._fetch(
            CardQuery(routing.versions) if self._named else CardQuery(question=self.query.text)
        )
        self._is_whole = cards.is_whole
        if (self._named or cards.is_whole) and not cards.contracts:
            return
        plan = self._plan = await self.retriever.plan(
            self.manifest, replace(self.query, text=routing.rest), cards
        )
        self.query = replace(self.query, embedded=plan.embedded)
        if plan.versions and not self._named:
            await self._relatives(plan.versions)
            only = plan.versions | amendments_of(plan.versions, self._cards)
            if not (cards.is_whole and only >= set(cards.contracts)):
                self._named = only
                self.query = replace(self.query, only=only)
            self.query = replace(self.query, text=plan.for_search(plan.question))

    async def _read(self) -> tuple[ReadResult, frozenset[VersionId] | None] | None:
        """Reads the contracts that fit best. Returns what was found, and them if others were left unread."""
        known = sorted(self._named) if self._named else list(self._cards) if self._is_whole else []
        profiles = [self._cards[it].profile if it in self._cards else None for it in known]
        is_one_contract = all(profiles) and sum(not it.is_amendment for it in profiles if it) == 1
        if not (self._plan.needs_reading or is_one_contract):
            return None
        if len(known) == 1 or is_one_contract:
            chosen = known
            await self._fetch_leading(chosen)
        else:
            chosen = await self._ranked(known)
        if not chosen or not self._is_contract(chosen[0]):
            return None
        chosen = [it for it in chosen if self._is_contract(it)]
        related = await self._relatives(chosen[: 2 * MOST_CONTRACTS])
        cards = {it.version_id: it for it in (*(self._cards[it] for it in chosen), *related)}
        request = ReadRequest(self.digest, self._plan.question, tuple(chosen), cards, self.our_names)
        result = await self.retriever.read(self.manifest, self.query, await self._with_decisions(request))
        read = frozenset(version for it in result.findings for version in it.versions)
        return result, None if known and read >= set(chosen) else read

    async def _ranked(self, known: Sequence[VersionId]) -> list[VersionId]:
        """Returns the documents that fit the question, best first, and then the rest of `known`.

        Among English contracts a cross-encoder chooses no better, since several are read whole anyway.
        """
        query = replace(self.query, limit=_HITS)
        usual = replace(query, text=f"{query.text} {self._plan.keywords}", limit=MOST_CONTRACTS, rerank=False)
        is_english = language_of(query.text) is Language.EN
        asked = [replace(query, cross_encoder=not is_english), *([usual] if self._plan.keywords else [])]
        hits, *by_keywords = await asyncio.gather(*(self.retriever.search(self.manifest, it) for it in asked))

        def in_order(hits: list[Passage]) -> list[VersionId]:
            # The best hit still decides whether this is a question about contracts.
            second = [it for each in by_keywords if hits for it in each]
            return list(dict.fromkeys([*(it.version_id for it in (*hits[:1], *second, *hits[1:])), *known]))

        await self._fetch_leading(chosen := in_order(hits))
        if is_english and not all(map(self._is_of_an_english_contract, hits[:_RIVALS])):
            await self._fetch_leading(chosen := in_order(await self.retriever.search(self.manifest, query)))
        return chosen

    async def _fetch_leading(self, chosen: Sequence[VersionId]) -> None:
        await self._fetch(CardQuery(frozenset(chosen[: _RIVALS + MOST_CONTRACTS]) - self._cards.keys()))

    def _is_of_an_english_contract(self, hit: Passage) -> bool:
        return self._is_contract(hit.version_id) and language_of(hit.quote) is Language.EN

    async def _with_decisions(self, request: ReadRequest) -> ReadRequest:
        """Adds what people have decided: which documents amend which, and corrections of key terms."""
        async with self.access.reading(self.principal) as auth:
            live = await versions.searchable(auth.tx, request.cards.keys())
            of_document = {it.document_id: version for version, it in live.items()}
            found = await links.of_documents(auth.tx, of_document.keys())
            corrected = await corrections.values_for(auth.tx, live.keys())
        decided = {
            (of_document[it.source_id], of_document[it.target_id] if it.target_id else None): it.state
            == "CONFIRMED"
            for it in found
            if it.relation == "amends" and it.state != "PROPOSED" and it.target_id in (None, *of_document)
        }
        return replace(request, decided=decided, corrected=corrected)

    async def _quote(self, question: str) -> list[Passage]:
        passages = await self.retriever.quote_answer(self.manifest, replace(self.query, text=question))
        await self._fetch(CardQuery(frozenset(it.version_id for it in passages) - self._cards.keys()))
        of_contracts = [it for it in passages if self._is_contract(it.version_id)]
        if not of_contracts:
            return passages
        whole = await self.retriever.complete(self.manifest, self.digest, of_contracts)
        return sorted([*whole, *(it for it in passages if it not in of_contracts)], key=lambda it: -it.score)

    async def _relatives(self, of: Sequence[VersionId] | frozenset[VersionId]) -> list[DocumentCard]:
        """Returns the documents that may be in the families of some contracts."""
        if self._is_whole:
            return list(self._cards.values())
        profiles = tuple(profile for it in of if (profile := self._cards[it].profile))
        return list((await self._fetch(CardQuery(relatives_of=profiles))).cards.values())

    async def _fetch(self, wanted: CardQuery) -> Cards:
        cards = (
            Cards({})
            if wanted == CardQuery()
            else await self.retriever.cards(self.manifest, self.query, wanted)
        )
        self._cards |= cards.cards
        return cards

    def _is_contract(self, version: VersionId) -> bool:
        return version in self._cards and self._cards[version].profile is not None


def _distinct(passages: Sequence[Passage]) -> list[Passage]:
    """Drops each passage that another holds. The wider one takes the earlier place."""
    kept: list[Passage] = []
    for passage in passages:
        if held := [at for at, it in enumerate(kept) if passage.holds(it)]:
            kept = [passage if at == held[0] else it for at, it in enumerate(kept) if at not in held[1:]]
        elif not any(it.holds(passage) for it in kept):
            kept.append(passage)
    return kept
