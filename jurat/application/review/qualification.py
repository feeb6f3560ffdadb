"""Qualifies a provider: runs it on labelled examples, grades it, and records the result."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from jurat.application.review.capability_calls import CapabilityCaller, CapabilityRequest, CapabilitySession
from jurat.application.review.provider_runner import ProviderOutput
from jurat.application.review.texts import LoadedText, TextLoader
from jurat.capabilities.definitions import DEFINITIONS, Capability
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.providers import CapabilityProvider, as_tried
from jurat.capabilities.tasks import FindingStatus
from jurat.evaluation import controlled, grades
from jurat.evaluation.controlled import ControlledEvaluation
from jurat.evaluation.grades import GivenAnswer, Grade, GradedCase, Measure
from jurat.evaluation.measures import ScoredSpan
from jurat.evaluation.records import Evaluation, Subject
from jurat.infra.errors import Conflict, InvalidInput
from jurat.infra.ids import VersionId
from jurat.matters.columns import OF_LAW
from jurat.matters.content import Conclusion
from jurat.runtime.context import all_of
from jurat.security import Principal
from jurat.tenancy import AccessControl

_AT_ONCE = 4
MEASURES: dict[Capability, Measure] = {
    Capability.CLAUSE_REVIEW: "balanced",
    Capability.QUESTION: "balanced",
    Capability.STATEMENT_CHECK: "accuracy",
    Capability.STATUTES: "cited_right",
    Capability.CASES: "cited_right",
}


class LabelledSpan(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    document: str | None = None
    """The document that the span is in. By default, the example's first."""
    start: int = Field(ge=0)
    end: int = Field(ge=0)


class LabelledAsk(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    ask: str | None = None
    spans: list[LabelledSpan] = []
    """The passages to cite. None means that the documents do not have what is asked."""
    answer: str | None = None
    """The right value. For a statement or for evidence, the right status."""


class LabelledExample(BaseModel, frozen=True, extra="forbid"):
    documents: list[str] = Field(default=[], max_length=1000)
    labels: list[LabelledAsk] = Field(min_length=1)


class QualificationRequest(CapabilityRequest, frozen=True):
    examples: list[LabelledExample] = Field(min_length=1, max_length=2000)


class ProviderAnswer(BaseModel, frozen=True):
    ask: str | None
    status: FindingStatus
    value: str | None
    spans: list[ScoredSpan]


class QualificationResult(BaseModel, frozen=True):
    grade: Grade
    evaluations: list[Evaluation]
    """One evaluation for each provider that took part, on the examples it was not trained on."""
    trained_on: int
    """How many examples a provider had been trained on. They inflate `grade`, and qualify nothing."""
    results: list[list[ProviderAnswer]]
    """What the providers gave for each example."""


@dataclass(frozen=True)
class LoadedExample:
    texts: Sequence[LoadedText]
    expected: Mapping[str | None, list[GivenAnswer]]
    labelled_versions: Mapping[str, VersionId] = field(default_factory=dict)
    """The documents that its labels point into. A statute is not among an example's `texts`."""


def answer_of(capability: Capability, conclusion: Conclusion) -> GivenAnswer:
    spans = [ScoredSpan(doc_id=it.document, start=it.start, end=it.end) for it in conclusion.citations]
    return GivenAnswer(spans, conclusion.value if DEFINITIONS[capability].values else conclusion.status)


def cases_of(
    capability: Capability, example: LoadedExample, provided: Mapping[str | None, ProviderOutput]
) -> dict[str | None, GradedCase]:
    return {
        ask: GradedCase(ask or "", expected, [answer_of(capability, it) for it in provided[ask].conclusions])
        for ask, expected in example.expected.items()
    }


def _answers(capability: Capability, provided: Mapping[str | None, ProviderOutput]) -> list[ProviderAnswer]:
    return [
        ProviderAnswer(
            ask=ask, status=found.status, value=found.value, spans=answer_of(capability, found).spans
        )
        for ask, output in provided.items()
        for found in output.conclusions
    ]


def has_learned(provider: CapabilityProvider, texts: Sequence[LoadedText]) -> bool:
    return any(it.text_hash in provider.trained_on for it in texts)


def _labelled(
    session: CapabilitySession, example: LabelledExample, read: Mapping[str, LoadedText]
) -> LoadedExample:
    expected: dict[str | None, list[GivenAnswer]] = defaultdict(list)
    is_list = session.capability not in MEASURES
    if not (example.documents or session.capability in OF_LAW):
        raise InvalidInput("Each example needs its `documents`.")
    for label in example.labels:
        if label.ask not in (session.asks or [None]):
            raise InvalidInput(f"A label is for {label.ask!r}, which is not asked.")
        if label.ask in expected and not is_list:
            raise InvalidInput(f"An example has two labels for {label.ask!r}. Give one, with all its spans.")
        spans = []
        for span in label.spans:
            name = span.document or next(iter(example.documents), "")
            if name not in (example.documents or read) or not span.start < span.end <= len(
                read[name].text.text
            ):
                raise InvalidInput(
                    f"The span {span.start}-{span.end} is not in a document {name!r} of its example."
                )
            spans.append(ScoredSpan(doc_id=name, start=span.start, end=span.end))
        expected[label.ask] += [GivenAnswer(spans, label.answer)] if spans or not is_list else []
    labelled = [answer for answers in expected.values() for answer in answers]
    labelled_versions = {
        span.doc_id: read[span.doc_id].version_id for answer in labelled for span in answer.spans
    }
    return LoadedExample(
        [read[name] for name in dict.fromkeys(example.documents)], expected, labelled_versions
    )


@dataclass
class QualificationService:
    access: AccessControl
    text_loader: TextLoader
    capability_caller: CapabilityCaller

    async def load(
        self, session: CapabilitySession, collection: str, examples: Sequence[LabelledExample]
    ) -> list[LoadedExample]:
        names = {name for it in examples for name in it.documents}
        names |= {
            span.document for it in examples for label in it.labels for span in label.spans if span.document
        }
        if len(names) > 5000:
            raise InvalidInput("Examples may draw on 5,000 documents.")
        read = await self.text_loader.of_documents(session.by.principal, collection, names)
        return [_labelled(session, example, read) for example in examples]

    async def run(
        self, session: CapabilitySession, examples: Sequence[LoadedExample]
    ) -> list[dict[str | None, ProviderOutput]]:
        slots = asyncio.Semaphore(_AT_ONCE)

        async def one(example: LoadedExample) -> dict[str | None, ProviderOutput]:
            async with slots:
                asks = [session.asks[it] for it in example.expected if it]
                return await session.provide(example.texts, asks)

        return await all_of(map(one, examples))

    async def evaluate(
        self, principal: Principal, capability: Capability, request: QualificationRequest
    ) -> QualificationResult:
        session = await self.capability_caller.open(principal, capability, request)
        examples = await self.load(session, request.collection, request.examples)
        outcomes, measure = await self.run(session, examples), MEASURES.get(capability, "f1")
        providers: dict[object, CapabilityProvider] = {
            (it.kind, it.version): it for it in session.selector.providers
        }
        everything: list[GradedCase] = []
        shares: dict[tuple[str, str], list[tuple[LoadedExample, GradedCase]]] = defaultdict(list)
        trained_on = set()
        for at, (example, provided) in enumerate(zip(examples, outcomes, strict=True)):
            for ask, case in cases_of(capability, example, provided).items():
                by = provided[ask].provenance
                if (provider := providers.get((by.provider, by.version))) is None:
                    raise Conflict(provided[ask].conclusions[0].summary)
                everything.append(case)
                if has_learned(provider, example.texts):
                    trained_on.add(at)
                else:
                    shares[provider.kind, provider.version].append((example, case))
        evaluations = [
            await self.record(session, request.task, *by, cases, {it.ask for _, it in cases})
            for by, cases in shares.items()
        ]
        grade, results = grades.grade(measure, everything), [_answers(capability, it) for it in outcomes]
        return QualificationResult(
            grade=grade, evaluations=evaluations, trained_on=len(trained_on), results=results
        )

    async def record(
        self,
        session: CapabilitySession,
        task: str,
        kind: str,
        version: str,
        cases: Sequence[tuple[LoadedExample, GradedCase]],
        asks: set[str],
    ) -> Evaluation:
        subject = Subject(capability=session.capability, task=task, provider=kind, provider_version=version)
        items = {
            id: as_tried(it) for id, it in session.asks.items() if id in asks and isinstance(it, PlaybookItem)
        }
        marked = [
            controlled.ControlCase(
                ask.question if (ask := session.asks.get(case.ask)) else session.capability,
                case,
                {**{it.text.name: it.version_id for it in example.texts}, **example.labelled_versions},
            )
            for example, case in cases
        ]
        trial = await ControlledEvaluation.of(MEASURES.get(session.capability, "f1"), marked)
        async with self.access.writing(session.by.principal) as auth:
            return await trial.record(auth, subject, items)
