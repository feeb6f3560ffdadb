"""Reads contracts for an answer. It runs beside the index, since parsing a contract takes the processor."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from jurat.application.answers.contract_cards import CardCache
from jurat.application.answers.contract_families import families_of
from jurat.application.answers.contract_queries import (
    MOST_CONTRACTS,
    Cards,
    ContractFinding,
    QuestionPlan,
    ReadRequest,
    ReadResult,
)
from jurat.application.answers.named_parties import narrowed
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.key_terms.terms import TermName, TermValue
from jurat.capabilities.playbooks import shipped_models
from jurat.capabilities.questions.answer_types import type_of
from jurat.capabilities.questions.family import Family
from jurat.capabilities.questions.open_questions import answer_openly
from jurat.capabilities.questions.parsed_question import with_plain_title
from jurat.capabilities.questions.quotations import whole_statements
from jurat.capabilities.questions.router import route_parts
from jurat.capabilities.questions.subject_answers import answer_on_subject, subject_of
from jurat.capabilities.questions.summaries import say
from jurat.capabilities.tasks import FindingStatus, Task, TaskText
from jurat.infra.blobs import BlobLost, Blobs
from jurat.infra.ids import TenantId, VersionId
from jurat.knowledge.column_names import ColumnNames
from jurat.knowledge.extraction import Extraction
from jurat.knowledge.indexing.terms import Language, language_of
from jurat.knowledge.lifecycle.preparations import prepared_key
from jurat.knowledge.lifecycle.segment_files import load_extraction
from jurat.knowledge.queries import Passage, Query
from jurat.models import Encoding
from jurat.models.known_vectors import KnownVectors

MOST_QUOTATIONS = 5
_MOST_OF_A_FINDING = 3
_KEPT_CHARACTERS = 2_000_000
_NO_BASE = "The agreement that it amends is not in the scope."


class ContractReader:
    """Thread-safe. It keeps the last contracts, so that a second question about one is quick."""

    def __init__(self, blobs: Blobs, encoding: Encoding) -> None:
        self._blobs, self._encoding = blobs, encoding
        self.cards = CardCache()
        self._extraction = cached(_recent(lambda it: len(it.text)), lock=Lock())(self._load)
        self._family = cached(_recent(_length_of), lock=Lock())(self._new_family)

    def forget(self) -> None:
        """Drops every text that is kept, since one may have been purged."""
        for clear in (self.cards.clear, self._extraction.cache_clear, self._family.cache_clear):
            clear()
        parse_contract.cache_clear()

    def plan(self, query: Query, cards: Cards) -> QuestionPlan:
        plan = narrowed(query.text, cards)
        neutral = "the other party" if language_of(query.text) is Language.EN else "对方"
        profiles = [it.profile for it in cards.cards.values() if it.profile]
        called = " ".join(name for it in profiles for name in (it.title, *it.parties))

        def unnamed(part: str) -> str:
            plain = with_plain_title(part, called)
            return replace(plan, roles=dict.fromkeys(plan.roles, neutral)).for_search(plain)

        encoding = KnownVectors(self._encoding, query.embedded)
        parts = route_parts(plan.question, encoding, query.embedders, unnamed)
        keywords = " ".join(route.subject.keywords_in(language_of(query.text)) for _, route in parts if route)
        needs_reading = len(parts) > 1 or parts[0].route is not None
        return replace(plan, needs_reading=needs_reading, keywords=keywords, embedded=encoding.vectors)

    def read(self, tenant: TenantId, query: Query, request: ReadRequest) -> ReadResult:
        families = families_of(request)[: 2 * MOST_CONTRACTS]
        findings: list[ContractFinding] = []
        left: dict[str, None] = {}
        encoding, is_alone = KnownVectors(self._encoding, query.embedded), len(families) == 1
        try:
            for count, versions in enumerate(families):
                if count >= MOST_CONTRACTS and (left or any(it.passages for it in findings)):
                    break
                found, unanswered = self._read(tenant, query, request, versions, encoding, is_alone=is_alone)
                findings += found
                left |= dict.fromkeys(unanswered)
        except BlobLost:
            # The index has the sentences too, and a lost file is rebuilt by itself.
            return ReadResult((), (request.question,))
        # Where a part may ask for something narrower in one contract, a search answers it for all.
        answered = {it.part for it in findings if it.passages and it.is_on_subject}
        searched = tuple(it for it in left if it not in answered)
        findings = [it for it in findings if it.part not in searched or not it.is_on_subject]
        room = MOST_QUOTATIONS // max(1, sum(bool(it.passages) for it in findings))
        return ReadResult(tuple(_within(it, room) for it in findings), searched)

    def complete(self, tenant: TenantId, digest: str, passages: Sequence[Passage]) -> list[Passage]:
        """Returns a search's quotations of contracts as a few whole statements."""
        completed: list[Passage] = []
        # A sentence and its context have one score.
        for (version, _), run in groupby(passages, lambda it: (it.version_id, it.score)):
            group = list(run)
            try:
                extraction = self._extraction(tenant, version, digest)
            except BlobLost:
                return list(passages)
            spans = whole_statements(
                parse_contract(extraction.terms.text), [(it.start, it.end) for it in group]
            )
            quoted = [
                replace(
                    _passage(version, extraction, *span), score=group[0].score, searched=group[0].searched
                )
                for span in spans
            ]
            if quoted and any(it.cut for it in group):
                quoted[-1] = replace(quoted[-1], cut=True)
            if completed and len(completed) + len(quoted) > MOST_QUOTATIONS:
                break
            completed += _not_in(completed, quoted)
        return completed

    def _read(
        self,
        tenant: TenantId,
        query: Query,
        request: ReadRequest,
        versions: tuple[VersionId, ...],
        encoding: Encoding,
        *,
        is_alone: bool,
    ) -> tuple[list[ContractFinding], list[str]]:
        """Returns one family's findings, and the parts of the question that have none."""
        profile = request.cards[versions[0]].profile
        lacks_base = bool(profile and profile.is_amendment) and request.decided.get((versions[0], None), True)
        corrected = tuple(request.corrected.get(versions[0], {}).items())
        family = self._family(tenant, versions, request.digest, request.our_names, corrected, lacks_base)
        findings, left = [], []
        for text, route in route_parts(request.question, encoding, query.embedders, family.naming.neutral):
            question = family.naming.parse(text, type_of(text))
            reply = route and answer_on_subject(question, route, family)
            title = subject_of(question, route).title_in(question.language) if route and reply else ""
            if not reply:
                left.append(text)
                reply = answer_openly(question, family, encoding, query.rerankers) if is_alone else None
                if not reply or reply.status is not FindingStatus.FOUND:
                    continue
                reply = replace(reply, summary="")
            passages: list[Passage] = []
            for span in reply.spans:
                version = versions[span.document]
                extraction = self._extraction(tenant, version, request.digest)
                spans = whole_statements(family.contracts[span.document], [(span.start, span.end)])
                passages += _not_in(passages, (_passage(version, extraction, *it) for it in spans))
            value = None if reply.is_quotation else reply.value
            findings.append(
                ContractFinding(
                    text,
                    title or say(question.language, "answer"),
                    bool(title),
                    versions,
                    reply.status,
                    value,
                    reply.summary,
                    (*passages,),
                )
            )
        return findings, left

    def _load(self, tenant: TenantId, version: VersionId, digest: str) -> Extraction:
        return load_extraction(self._blobs, prepared_key(tenant, version, digest))

    def _new_family(
        self,
        tenant: TenantId,
        versions: tuple[VersionId, ...],
        digest: str,
        our_names: tuple[str, ...],
        corrected: tuple[tuple[TermName, TermValue | None], ...],
        lacks_base: bool,
    ) -> Family:
        extractions = [self._extraction(tenant, it, digest) for it in versions]
        base, *amendments = (TaskText("", it.terms.text, it.gaps) for it in extractions)
        base = replace(base, gaps=(*base.gaps, _NO_BASE)) if lacks_base else base
        finder = starter_finder(shipped_models.folder_in_use())
        return Family(Task((base, *amendments), our_names=our_names), finder, dict(corrected))


def _recent(length_of: Callable[[Any], int]) -> LRUCache[Any, Any]:
    """Returns a cache for about 40 usual contracts. It has room for eight of any length."""
    return LRUCache(_KEPT_CHARACTERS, lambda it: min(length_of(it) + 1000, _KEPT_CHARACTERS // 8))


def _length_of(family: Family) -> int:
    return sum(len(it.text) for it in family.contracts)


def _passage(version: VersionId, extraction: Extraction, start: int, end: int) -> Passage:
    """Quotes a span of a text's terms."""
    start, end = extraction.terms.source_of(start, end)
    quote, location = extraction.text[start:end], extraction.locate(start, end)
    return Passage(
        version,
        extraction.text_hash,
        start,
        end,
        quote,
        location,
        score=0,
        omitted=extraction.omitted_in(start, end),
        columns=ColumnNames(extraction).over(start, end) if location.cell else None,
    )


def _not_in(quoted: Sequence[Passage], passages: Iterable[Passage]) -> list[Passage]:
    return [new for new in passages if not any(it.holds(new) for it in quoted)]


def _within(finding: ContractFinding, room: int) -> ContractFinding:
    """Keeps a finding's best quotations. A value keeps two, since it may rest on a date or an amendment."""
    return replace(
        finding, passages=finding.passages[: min(max(room, 2 if finding.value else 1), _MOST_OF_A_FINDING)]
    )
