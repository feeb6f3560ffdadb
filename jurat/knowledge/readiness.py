"""Readiness: whether a task's documents have been read, and if not, which and why. It involves no model."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any

from pydantic import BaseModel, Field

from jurat.documents import Collection, Scope
from jurat.infra.database import Transaction
from jurat.infra.ids import DocumentId, VersionId
from jurat.infra.names import composed
from jurat.infra.pagination import PageRequest
from jurat.knowledge.integrity.losses import ORIGINAL_LOST, SEND_AGAIN
from jurat.knowledge.lifecycle.backlog import FOR_VECTORS
from jurat.knowledge.lifecycle.generations import Generation


class ReadinessOutcome(StrEnum):
    READY = "READY"
    PARTIAL = "PARTIAL"
    BLOCKED = "BLOCKED"


class ReadStatus(StrEnum):
    READ = "read"
    PARTLY_READ = "partly_read"
    PENDING = "pending"
    FAILED = "failed"
    EXCLUDED = "excluded"
    ABSENT = "absent"


class Stage(StrEnum):
    """How far a task needs its documents to be."""

    TEXT = "text"
    """Text, keywords and the graph: all that a review or the register uses."""
    VECTORS = "vectors"
    """Every route of a search."""


class Requirements(BaseModel, frozen=True, extra="forbid"):
    """What a task cannot do without. If one is not met, the outcome is BLOCKED."""

    coverage: float = Field(default=0, ge=0, le=1)
    """The share of the scope's documents that must be read in full."""
    documents: list[str] = Field(default=[], max_length=10_000)
    """The names of documents that must be in the scope and read in full."""
    allow_drafts: bool = True


class Missing(BaseModel, frozen=True):
    document: str
    reason: str
    status: ReadStatus
    cause: str | None = None
    """For a failed document, why: `corrupt`, `encrypted`, `timeout`, `original-lost` and so on."""


class Readiness(BaseModel, frozen=True):
    outcome: ReadinessOutcome
    stage: Stage = Stage.VECTORS
    """The stage that the outcome and the counts are for."""
    total: int
    """Documents in the scope, less the excluded ones."""
    read: int
    pending: int
    awaiting_vectors: int = 0
    """Documents that lack only their vectors. At the stage `vectors` they are `pending` too."""
    excluded: int
    drafts: int
    with_hidden_text: int = 0
    """Documents that have text which a reader cannot see. It is left out of evidence."""
    missing: list[Missing]
    next: str | None
    """The cursor for more of `missing`."""
    blocked_by: list[str]
    generation: int | None
    rebuilding: bool
    failed_rebuild: str | None = None
    """Why the latest generation does not serve, if it failed."""
    epoch: int
    warnings: list[str] = []
    """In the reply to a search, which remote model it had to do without, and why."""


@dataclass(frozen=True, slots=True)
class DocumentStatus:
    """One document's status in the serving generation. It is that of its text, unless `counts_vectors`."""

    name: str
    version_id: VersionId | None = None
    document_id: DocumentId | None = None
    served: VersionId | None = None
    size: int = 0
    excluded: bool = False
    queued: bool = False
    delayed_by: str | None = None
    failure: str | None = None
    reason: str | None = None
    gaps: Sequence[str] | None = None
    draft: bool = False
    has_hidden_text: bool = False
    has_omitted_text: bool = False
    """Whether it has struck or hidden text."""
    is_original_lost: bool = False
    is_being_rebuilt: bool = False
    """Whether its text, its prepared file or its segment is lost."""
    lacks_vectors: bool = False
    no_vectors_reason: str | None = None
    """Why it will have no vectors."""
    counts_vectors: bool = False

    @property
    def awaits_vectors(self) -> bool:
        is_read = self.served == self.version_id and not (self.is_original_lost or self.is_being_rebuilt)
        return self.lacks_vectors and is_read and not (self.excluded or self.no_vectors_reason)

    @property
    def _gaps(self) -> list[str]:
        refusal = self.no_vectors_reason if self.counts_vectors else None
        return [*(self.gaps or ()), *([f"no-vectors: Only keywords find it. {refusal}"] if refusal else ())]

    @property
    def status(self) -> ReadStatus:
        if self.version_id is None:
            return ReadStatus.ABSENT
        if self.excluded:
            return ReadStatus.EXCLUDED
        if self.is_original_lost:
            return ReadStatus.FAILED
        if self.is_being_rebuilt or (self.counts_vectors and self.awaits_vectors):
            return ReadStatus.PENDING
        if self.served == self.version_id:
            return ReadStatus.PARTLY_READ if self._gaps else ReadStatus.READ
        return ReadStatus.FAILED if self.failure and not self.queued else ReadStatus.PENDING

    @property
    def cause(self) -> str | None:
        if self.status is not ReadStatus.FAILED:
            return None
        return ORIGINAL_LOST if self.is_original_lost else self.failure

    @property
    def why(self) -> str | None:
        earlier = " Search uses an earlier version." if self.served not in (None, self.version_id) else ""
        match self.status:
            case ReadStatus.FAILED if self.is_original_lost:
                return f"{ORIGINAL_LOST}: {SEND_AGAIN}{earlier}"
            case ReadStatus.PENDING if self.is_being_rebuilt:
                return f"pending: A file made from it was missing or damaged, and is being rebuilt.{earlier}"
            case ReadStatus.PENDING if self.awaits_vectors:
                return f"pending: Keywords find it already. {self.delayed_by or 'Its vectors are to come.'}"
            case ReadStatus.ABSENT:
                return "No document has this name."
            case ReadStatus.PARTLY_READ:
                return "; ".join(self._gaps)
            case ReadStatus.FAILED:
                return f"{self.failure}: {self.reason}{earlier}"
            case ReadStatus.PENDING:
                return f"pending: {self.delayed_by or 'It is waiting to be read.'}{earlier}"
        return None


_NAME = attrgetter("name")
# Each list is read once and hashed, and is nearly always empty.
_DAMAGE = """,
    d.version_id IN (SELECT version_id FROM lost_files WHERE kind = 'original') AS is_original_lost,
    coalesce(e.segment_id IN (SELECT segment_id FROM lost_files WHERE kind = 'segment')
             OR e.version_id IN (
                 SELECT l.version_id FROM lost_files l JOIN preparations used USING (version_id)
                 WHERE used.digest = %(digest)s AND l.digest IN (used.digest, used.text_hash)
                   AND l.kind <> 'original'), false) AS is_being_rebuilt
"""


async def _statuses_where(
    tx: Transaction, serving: Generation | None, condition: str, params: dict[str, Any], with_damage: bool
) -> list[DocumentStatus]:
    return await tx.rows(
        DocumentStatus,
        f"""
        SELECT d.name, d.version_id, d.id AS document_id, e.version_id AS served, v.size,
               d.unsearched AS excluded,
               coalesce(b.queue NOT IN {FOR_VECTORS}, false)
                   OR d.id IN (SELECT subject FROM outbox) AS queued,
               b.delayed_by, e.has_vectors IS FALSE AS lacks_vectors, e.no_vectors_reason,
               CASE WHEN d.unsent_reason IS NULL THEN p.failure ELSE 'not-sent' END AS failure,
               coalesce(d.unsent_reason, p.reason) AS reason,
               nullif(p.gaps, '{{}}') AS gaps, coalesce(p.draft, false) AS draft,
               coalesce(p.has_hidden_text, false) AS has_hidden_text,
               coalesce(p.has_omitted_text, false) AS has_omitted_text
               {_DAMAGE if with_damage else ""}
        FROM documents d
        JOIN versions v ON v.id = d.version_id
        LEFT JOIN entries e ON e.document_id = d.id AND e.generation_id = %(generation)s AND e.live
        LEFT JOIN backlog b ON b.document_id = d.id AND b.generation_id = %(generation)s
        LEFT JOIN preparations p ON p.version_id = d.version_id AND p.digest = %(digest)s
        WHERE {condition}
        """,
        generation=serving and serving.id,
        digest=serving and serving.digest,
        **params,
    )


async def statuses(
    tx: Transaction,
    collection: Collection,
    serving: Generation | None,
    scope: Scope,
    *,
    with_damage: bool = False,
) -> list[DocumentStatus]:
    """Returns the status of each document in scope. Lost files count only `with_damage`."""
    found = await _statuses_where(tx, serving, *await scope.condition(tx, collection), with_damage)
    known = {composed(document.name) for document in found} if scope.documents else set()
    unknown = {name for name in scope.documents or () if composed(name) not in known}
    if unknown and scope.filter:
        # A named document that the filter leaves out is out of scope, not absent.
        named = await statuses(tx, collection, serving, Scope(documents=sorted(unknown)))
        unknown = {document.name for document in named if document.status is ReadStatus.ABSENT}
    return sorted([*found, *map(DocumentStatus, unknown)], key=_NAME)


async def statuses_of(
    tx: Transaction, collection: Collection, serving: Generation | None, names: Sequence[str]
) -> list[DocumentStatus]:
    """Returns the statuses, with lost files counted, of the documents that are stored under these names."""
    condition, params = await Scope().condition(tx, collection)
    condition += " AND d.name = ANY(%(names)s)"
    return await _statuses_where(tx, serving, condition, params | {"names": list(names)}, with_damage=True)


class ScopeCoverage:
    """A summary of one scope's document statuses at one moment, shared by the requests that see it."""

    def __init__(
        self,
        documents: Sequence[DocumentStatus],
        earlier: "ScopeCoverage | None" = None,
        deleted: Set[DocumentId] = frozenset(),
    ) -> None:
        """With `earlier`, `documents` are those that may have changed since, and `deleted` those now gone."""
        self._documents: dict[str, DocumentStatus] = dict(earlier._documents) if earlier else {}
        self._unusual: dict[str, DocumentStatus] = dict(earlier._unusual) if earlier else {}
        if deleted:
            for name in [it.name for it in self._documents.values() if it.document_id in deleted]:
                del self._documents[name]
                self._unusual.pop(name, None)
        for document in documents:
            self._documents[document.name] = self._unusual[document.name] = document
            is_plain = not (
                document.draft or document.queued or document.has_hidden_text or document.lacks_vectors
            )
            if document.status is ReadStatus.READ and is_plain:
                del self._unusual[document.name]
        unusual = self._unusual.values()
        self.counts = Counter(document.status for document in unusual)
        self.counts[ReadStatus.READ] += len(self._documents) - len(unusual)
        self.total = len(self._documents) - self.counts[ReadStatus.EXCLUDED]
        missing = (it for it in unusual if it.status not in (ReadStatus.READ, ReadStatus.EXCLUDED))
        self.missing = sorted(missing, key=_NAME)
        self.queued = [it.name for it in unusual if it.queued or it.lacks_vectors]
        self.awaiting_vectors = frozenset(it.served for it in unusual if it.served and it.awaits_vectors)
        self.drafts = frozenset(it.served for it in unusual if it.draft and not it.excluded)
        self.with_hidden_text = sum(it.has_hidden_text and not it.excluded for it in unusual)
        self.pending_bytes = sum(it.size for it in self.missing if it.status is ReadStatus.PENDING)

    def at(self, stage: Stage) -> "ScopeCoverage":
        return self if stage is Stage.TEXT else self._with_vectors

    @cached_property
    def _with_vectors(self) -> "ScopeCoverage":
        lacking = [replace(it, counts_vectors=True) for it in self._unusual.values() if it.lacks_vectors]
        return ScopeCoverage(lacking, self) if lacking else self

    @cached_property
    def searchable(self) -> frozenset[VersionId]:
        return frozenset(it.served for it in self._documents.values() if it.served and not it.excluded)

    @cached_property
    def _by_composed_name(self) -> dict[str, DocumentStatus]:
        return {composed(name): it for name, it in self._documents.items()}

    def _is_read(self, name: str) -> bool:
        document = self._documents.get(name) or self._by_composed_name.get(composed(name))
        return document is not None and document.status is ReadStatus.READ

    def _unmet(self, needs: Requirements) -> list[str]:
        unmet = []
        if not (self.counts[ReadStatus.READ] or self.searchable):
            unmet.append("No document in the scope has been read." if self.total else "The scope is empty.")
        read = self.counts[ReadStatus.READ]
        if self.total and read / self.total < needs.coverage:
            unmet.append(
                f"{read} of {self.total} documents are read in full; the task needs {needs.coverage:.0%}."
            )
        if lacking := [name for name in needs.documents if not self._is_read(name)]:
            unmet.append(f"{len(lacking)} required documents are not read in full, such as {lacking[0]!r}.")
        if self.drafts and not needs.allow_drafts:
            unmet.append(f"{len(self.drafts)} documents are drafts with tracked changes.")
        return unmet

    def decide(
        self,
        needs: Requirements,
        paging: PageRequest,
        *,
        generation: int | None,
        rebuilding: bool,
        epoch: int,
    ) -> Readiness:
        unmet = self._unmet(needs)
        start = bisect_right(self.missing, paging.after, key=_NAME)
        page = paging.page(self.missing[start : start + paging.limit + 1], _NAME)
        outcome = ReadinessOutcome.PARTIAL if self.missing else ReadinessOutcome.READY
        return Readiness(
            outcome=ReadinessOutcome.BLOCKED if unmet else outcome,
            total=self.total,
            read=self.counts[ReadStatus.READ],
            pending=self.counts[ReadStatus.PENDING],
            awaiting_vectors=len(self.awaiting_vectors),
            excluded=self.counts[ReadStatus.EXCLUDED],
            drafts=len(self.drafts),
            with_hidden_text=self.with_hidden_text,
            missing=[
                Missing(document=entry.name, reason=entry.why or "", status=entry.status, cause=entry.cause)
                for entry in page.items
            ],
            next=page.next,
            blocked_by=unmet,
            generation=generation,
            rebuilding=rebuilding,
            epoch=epoch,
        )
