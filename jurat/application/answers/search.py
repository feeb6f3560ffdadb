"""Search and extractive answers: authorize, check readiness, retrieve, then drop deleted documents."""

import hashlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, Field

from jurat.application.answers.contract_answers import ContractQuestion, Retrieved
from jurat.application.answers.contract_queries import Retriever
from jurat.application.answers.findings import AnswerFinding, shown_findings, summary_of
from jurat.application.answers.remote_retrieval import RemoteModels, RemoteRetriever
from jurat.application.documents.progress import IngestProgress
from jurat.application.documents.repairs import BeingRebuilt, await_repair, on_behalf_of
from jurat.documents import Scope, Version, collections, versions
from jurat.infra.blobs import BlobLost
from jurat.infra.ids import VersionId
from jurat.infra.pagination import PageRequest
from jurat.infra.translations import in_language
from jurat.knowledge.lifecycle.segment_files import segment_key
from jurat.knowledge.queries import Passage, Query, Route
from jurat.knowledge.readiness import Readiness, ReadinessOutcome, Requirements, Stage
from jurat.knowledge.spec import ModelPair
from jurat.knowledge.views import View, Views
from jurat.models.chat import Usage, UsageContext
from jurat.security import Principal
from jurat.tenancy import AccessControl
from jurat.text.characters import language_to_answer
from jurat.text.omissions import Omission, described, terms_in

MAX_QUERY_CHARACTERS = 4000
_MISSING_SHOWN = PageRequest(limit=20)
_ANSWER_QUOTES = 5
_REPAIR_WAIT_S = 10
_LIST_GOES_ON = "The list goes on in the document."


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


QueryText = Annotated[str, Field(max_length=MAX_QUERY_CHARACTERS), AfterValidator(_not_blank)]
_Name = Annotated[str, Field(max_length=200)]


class ScopedRequest(Scope, frozen=True):
    require: Requirements = Requirements()

    @property
    def scope(self) -> Scope:
        return Scope(documents=self.documents, filter=self.filter)


class SearchRequest(ScopedRequest, frozen=True):
    query: QueryText
    limit: int = Field(default=10, ge=1, le=100)
    routes: frozenset[Route] | None = Field(default=None, min_length=1)
    rerank: bool = True

    @property
    def stage(self) -> Stage:
        return Stage.VECTORS if Route.VECTOR in (self.routes or Route) else Stage.TEXT


class AnswerRequest(ScopedRequest, frozen=True):
    question: QueryText
    mode: Literal["extractive", "generated"] | None = Field(
        default=None, description="By default, generated if the tenant has a chat model."
    )
    stream: bool = False
    party: _Name | Annotated[list[_Name], Field(max_length=50)] | None = Field(
        default=None, description="The party, or the companies of a group, that “we” and “us” stand for."
    )

    @property
    def our_names(self) -> tuple[str, ...]:
        return (self.party,) if isinstance(self.party, str) else tuple(self.party or ())

    def search(self, limit: int) -> SearchRequest:
        return SearchRequest(query=self.question, limit=limit, require=self.require, **dict(self.scope))


class Citation(BaseModel, frozen=True):
    document: str
    version_id: VersionId
    text_hash: str
    start: int
    end: int
    quote: str
    quote_hash: str
    page: int | None
    clause: str | None
    slide: int | None
    cell: str | None
    part: str | None
    draft: bool
    superseded: bool
    """The document has a newer version, which is not read yet or cannot be read."""
    omitted: tuple[Omission, ...] = Field(
        default=(), description="The spans of the quote that are struck through or hidden, and are no terms."
    )
    columns: str | None = Field(default=None, description="For rows of a sheet, the names of its columns.")

    @property
    def terms(self) -> str:
        """The quote without its struck and hidden words."""
        return terms_in(self.quote, self.start, self.omitted)


class NumberedCitation(Citation, frozen=True):
    number: int
    """The citation's number in the answer's text, as in `[2]`."""


class Via(BaseModel, frozen=True):
    """The graph edge that led to a hit, and the span that states it."""

    kind: str
    label: str
    document: str
    version_id: VersionId
    start: int
    end: int


class Hit(Citation, frozen=True):
    score: float
    ranks: dict[Route, int]
    via: Via | None


class RetrievalReply(BaseModel, frozen=True):
    readiness: Readiness
    documents_quoted: int
    searched: list[str] | None = None
    """The documents that the question named, or the few that were read for it. None means the whole scope."""
    notice: str
    """Says how much of the scope the reply quotes, so that nobody takes it for a full review."""


class SearchResult(RetrievalReply, frozen=True):
    hits: list[Hit]


class Answer(RetrievalReply, frozen=True):
    answer: str
    abstained: bool
    mode: Literal["extractive", "generated"]
    citations: list[NumberedCitation]
    findings: list[AnswerFinding] = []
    """What each contract that was read says on the question's subject."""
    summary: str = ""
    """What an extractive answer says before its quotations: the findings, and any part that it left."""
    unsupported: int = 0
    """How many of the model's statements failed their check and were removed."""
    unchecked: int = 0
    """How many are marked "meaning not checked", since the entailment model could not judge them."""
    model: str | None = None
    consulted: list[VersionId] = []
    """Every version that the model was shown. A statement can draw on a passage it does not cite."""
    usage: Usage = Usage()
    fallback: str | None = None
    """Why the answer is extractive, when a generated one was tried."""


class _Found(NamedTuple):
    hits: list[Hit]
    readiness: Readiness
    searched: list[str] | None = None
    retrieved: Retrieved = Retrieved([])
    names: Mapping[VersionId, str] = {}
    """The names of the documents that may still be shown."""

    @property
    def coverage(self) -> dict[str, Any]:
        return coverage_of(self.hits, self.readiness, self.searched, is_sample=bool(self.retrieved.read))


@dataclass
class SearchService:
    """A run passes its `usage_context`, since its query may hold what it has read elsewhere."""

    access: AccessControl
    views: Views
    ingest_progress: IngestProgress
    retriever: Retriever
    rerankers: ModelPair
    remote: RemoteModels

    async def search(
        self,
        principal: Principal,
        collection: str,
        request: SearchRequest,
        usage_context: UsageContext | None = None,
    ) -> SearchResult:
        async def retrieve(asked: ContractQuestion) -> Retrieved:
            return Retrieved(await asked.retriever.search(asked.manifest, asked.query))

        found = await self._find(principal, collection, request, retrieve, usage_context)
        return SearchResult(hits=found.hits, **found.coverage)

    async def passages(
        self,
        principal: Principal,
        collection: str,
        request: AnswerRequest,
        limit: int,
        usage_context: UsageContext | None = None,
    ) -> SearchResult:
        """Returns the passages from which a chat model writes its answer."""
        asked = request.search(limit)
        found = await self._find(
            principal, collection, asked, ContractQuestion.passages, usage_context, request.our_names
        )
        return SearchResult(hits=found.hits, **found.coverage)

    async def answer(
        self,
        principal: Principal,
        collection: str,
        request: AnswerRequest,
        usage_context: UsageContext | None = None,
    ) -> Answer:
        asked = request.search(_ANSWER_QUOTES)
        found = await self._find(
            principal, collection, asked, ContractQuestion.quotations, usage_context, request.our_names
        )
        hits, retrieved = found.hits, found.retrieved
        findings = shown_findings(retrieved, found.names)
        summary = summary_of(request.question, findings, retrieved)
        cut = {(it.version_id, it.start) for it in retrieved.passages if it.cut}
        goes_on = " " + in_language(language_to_answer(request.question), _LIST_GOES_ON)
        quotations = [
            _quotation(number, hit) + (goes_on if (hit.version_id, hit.start) in cut else "")
            for number, hit in enumerate(hits, 1)
        ]
        said = quotations or [abstention(found.readiness, request.question)]
        return Answer(
            answer="\n\n".join(filter(None, [summary, *said])),
            abstained=not hits,
            mode="extractive",
            citations=[NumberedCitation(number=number, **dict(hit)) for number, hit in enumerate(hits, 1)],
            findings=findings,
            summary=summary,
            **found.coverage,
        )

    async def still_readable(self, principal: Principal, collection: str, cited: Sequence[Citation]) -> bool:
        """Whether no cited version has since been deleted or excluded. Raises if access was lost."""
        wanted = {citation.version_id for citation in cited}
        async with self.access.reading(principal) as auth:
            await collections.open_collection(auth, collection)
            return len(await versions.searchable(auth.tx, wanted)) == len(wanted)

    async def _find(
        self,
        principal: Principal,
        name: str,
        request: SearchRequest,
        retrieve: Callable[[ContractQuestion], Awaitable[Retrieved]],
        usage_context: UsageContext | None,
        our_names: tuple[str, ...] = (),
        lost: frozenset[str] = frozenset(),
    ) -> _Found:
        """Retrieves hits, skipping the segments keyed in `lost`. Readiness lists their documents."""
        async with self.access.reading(principal) as auth:
            collection = await collections.open_collection(auth, name)
            view = await self.views.of(auth, collection, request.scope)
            readiness = view.readiness(request.require, _MISSING_SHOWN, request.stage)
            manifest = view.serving and await self.views.manifest(auth.tx, collection, view.serving)
        if request.narrows and request.stage is Stage.VECTORS:
            await self.ingest_progress.hasten(view, view.coverage.awaiting_vectors)
        if not (view.serving and manifest) or readiness.outcome is ReadinessOutcome.BLOCKED:
            return _Found([], readiness)
        if lost:
            kept = (it for it in manifest.segments if segment_key(manifest.tenant_id, it) not in lost)
            manifest = replace(manifest, segments=tuple(kept))
        embedder = view.serving.spec.remote_embedder
        remote = None
        if embedder or collection.reranker:
            remote = RemoteRetriever(
                self.retriever, self.remote, principal, usage_context, collection, embedder
            )
        query = Query(
            text=request.query,
            embedders=self.remote.local_embedders if embedder else view.serving.spec.embedders,
            vector=() if embedder else None,
            rerankers=self.rerankers,
            limit=request.limit,
            routes=request.routes,
            rerank=request.rerank,
            only=view.coverage.searchable if request.narrows else None,
            hidden=manifest.hidden,
        )
        digest = view.serving.digest
        asked = ContractQuestion(
            self.access, remote or self.retriever, principal, manifest, digest, query, our_names
        )
        try:
            retrieved = await retrieve(asked)
            # Finding nothing in one document must not pass for finding nothing in all of them.
            witnesses = retrieved.passages or await self.retriever.search(
                manifest, replace(query, named_only=True)
            )
        except BlobLost as error:
            # Usually a merge or a swap retired the segment after the manifest was read, and this does not
            # wait.
            with suppress(BeingRebuilt):
                await await_repair(on_behalf_of(self.access, principal), error.key, _REPAIR_WAIT_S)
            return await self._find(
                principal, name, request, retrieve, usage_context, our_names, lost | {error.key}
            )
        if remote:
            readiness = readiness.model_copy(update={"warnings": remote.warnings})
        named = retrieved.read or retrieved.named or (witnesses[0].searched if witnesses else None)
        passages = retrieved.passages
        if not request.narrows and request.stage is Stage.VECTORS:
            await self.ingest_progress.hasten(view, named or [it.version_id for it in passages[:1]])
        # The index may have been slow. What was deleted or forbidden meanwhile must not be returned.
        async with self.access.reading(principal) as auth:
            await collections.open_collection(auth, name)
            cited = {it.version_id for it in passages} | {it.via.version_id for it in passages if it.via}
            read = (it.versions for it in retrieved.findings)
            live = await versions.searchable(auth.tx, cited.union(named or (), *read))
        retrieved = replace(retrieved, passages=[it for it in passages if it.version_id in live])
        return _Found(
            [_hit(passage, live, view) for passage in retrieved.passages],
            readiness,
            sorted({live[it].document for it in named if it in live}) if named else None,
            retrieved,
            {version: it.document for version, it in live.items()},
        )


def _hit(passage: Passage, live: dict[VersionId, Version], view: View) -> Hit:
    version, edge = live[passage.version_id], passage.via
    return Hit(
        document=version.document,
        version_id=version.version_id,
        text_hash=passage.text_hash,
        start=passage.start,
        end=passage.end,
        quote=passage.quote,
        quote_hash=hashlib.sha256(passage.quote.encode()).hexdigest(),
        **asdict(passage.location),
        draft=version.version_id in view.coverage.drafts,
        superseded=not version.current,
        omitted=passage.omitted,
        columns=passage.columns,
        score=passage.score,
        ranks=passage.ranks,
        via=Via(document=live[edge.version_id].document, **asdict(edge))
        if edge and edge.version_id in live
        else None,
    )


def _quotation(number: int, cited: Citation) -> str:
    return f"[{number}] “{cited.terms}” ({place_of(cited)})"


def place_of(cited: Citation) -> str:
    places = [
        cited.document,
        cited.part,
        cited.page and f"page {cited.page}",
        cited.slide and f"slide {cited.slide}",
        cited.cell,
        cited.clause,
        cited.columns and f"under the columns “{cited.columns}”",
        f"characters {cited.start}-{cited.end}",
        cited.omitted and f"without its {described(it.kind for it in cited.omitted)}",
        cited.draft and "a draft",
        cited.superseded and "an earlier version",
    ]
    return ", ".join(str(place) for place in places if place)


def abstention(readiness: Readiness, question: str) -> str:
    said = "Jurat found no passage that answers this. That does not show that there is none."
    if readiness.blocked_by:
        said = " ".join(["Jurat cannot answer.", *readiness.blocked_by])
    return in_language(language_to_answer(question), said)


def coverage_of(
    cited: Sequence[Citation], readiness: Readiness, searched: list[str] | None, *, is_sample: bool = False
) -> dict[str, Any]:
    """Returns the fields of a `RetrievalReply` that quotes `cited`.

    `is_sample` says that Jurat chose the documents in `searched`, and the question did not name them.
    """
    quoted = len({it.document for it in cited})
    notice = _notice(quoted, readiness, searched, is_sample)
    return {"readiness": readiness, "documents_quoted": quoted, "searched": searched, "notice": notice}


def _notice(quoted: int, readiness: Readiness, searched: Sequence[str] | None, is_sample: bool) -> str:
    total = readiness.total
    # A search that uses no vectors counts a document that awaits them as read.
    by_keyword = readiness.awaiting_vectors if readiness.stage is Stage.VECTORS else 0
    unread = total - readiness.read - by_keyword
    notice = (
        f"Quotes {quoted} of {total} document{'' if total == 1 else 's'}; this is not an exhaustive review."
    )
    if searched is not None:
        names = ", ".join(f"“{name}”" for name in searched) or "a document that is no longer available"
        notice += (
            f" Jurat read only the contracts that fit the question best: {names}."
            if is_sample
            else f" Going by the question's wording, Jurat searched only {names}."
        )
    if by_keyword:
        notice += f" {by_keyword} can so far be found only by keyword, and not by meaning."
    if unread:
        notice += f" {unread} {'was' if unread == 1 else 'were'} not read in full."
    return " ".join([notice, *readiness.warnings])
