"""Trains a playbook on labelled examples or decisions, and adopts the model only if it does better."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from uuid import uuid4

from pydantic import BaseModel, Field

from jurat.application.review.capability_calls import CapabilityCaller, CapabilityRequest, CapabilitySession
from jurat.application.review.qualification import (
    LabelledExample,
    LoadedExample,
    QualificationService,
    answer_of,
    cases_of,
    has_learned,
)
from jurat.application.review.texts import TextLoader, conclusion_of
from jurat.application.review.views import MatterViews
from jurat.capabilities import compute_tasks
from jurat.capabilities.compute_tasks import Compute
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import learned_models, versions
from jurat.capabilities.playbooks.learned_models import LearnedModel
from jurat.capabilities.playbooks.schema import PlaybookItem, starters
from jurat.capabilities.providers import version_of
from jurat.capabilities.tasks import Candidate, Example, FindingStatus, Span, TaskLabel
from jurat.documents import recall
from jurat.evaluation import grades
from jurat.evaluation.grades import GivenAnswer, Grade, GradedCase
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Conflict, InvalidInput, JuratError, NotFound
from jurat.matters import matters
from jurat.matters.content import Entry
from jurat.security import Principal
from jurat.tenancy import AccessControl

CLAUSES = Capability.CLAUSE_REVIEW


class TrainingRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    collection: str | None = None
    examples: list[LabelledExample] = Field(default=[], max_length=2000)
    """The examples to learn from. With none, it learns from the decisions in matters that use it."""


class Learning(BaseModel, frozen=True):
    adopted: bool
    contracts: int
    items: list[str]
    grade: Grade
    """The new provider's cross-validated grade: each contract is judged while held out."""
    score: float
    old_score: float
    """The old provider's score, on the same cases as `score` if it had not learned from them."""


def _example(example: LoadedExample) -> Example:
    places = {it.text.name: place for place, it in enumerate(example.texts)}
    labels = {
        ask: TaskLabel(
            spans=tuple(Span(document=places[it.doc_id], start=it.start, end=it.end) for it in answer.spans)
        )
        for ask, (answer,) in example.expected.items()
        if ask
    }
    return Example(tuple(it.text for it in example.texts), labels)


def _label_of(entry: Entry) -> GivenAnswer | None:
    """Returns the label that a decision implies. Bulk acceptance gives none: it only echoes the provider."""
    decision, status = entry.decision, entry.conclusion.status
    if decision is None or decision.bulk or decision.kind == "ask_more" or entry.flags:
        return None
    if decision.kind == "reject":
        return GivenAnswer([]) if entry.conclusion.citations else None
    is_settled = status in (FindingStatus.FOUND, FindingStatus.REDACTED, FindingStatus.NOT_FOUND)
    return GivenAnswer(answer_of(CLAUSES, entry.conclusion).spans) if is_settled else None


def _held_out(example: LoadedExample, candidates: Sequence[Candidate]) -> dict[str | None, GradedCase]:
    return {
        candidate.ask: GradedCase(
            candidate.ask or "",
            example.expected[candidate.ask],
            [answer_of(CLAUSES, conclusion_of(candidate, example.texts))],
        )
        for candidate in candidates
        if candidate.ask in example.expected
    }


@dataclass
class PlaybookTrainer:
    database: Database
    access: AccessControl
    blobs: Blobs
    text_loader: TextLoader
    matter_views: MatterViews
    capability_caller: CapabilityCaller
    qualification_service: QualificationService
    compute: Compute

    async def learn(self, principal: Principal, playbook: str, request: TrainingRequest) -> Learning:
        if bool(request.examples) != (request.collection is not None):
            raise InvalidInput("Give both `collection` and `examples`, or neither.")
        call = CapabilityRequest(collection="", task=playbook)
        session = await self.capability_caller.open(principal, CLAUSES, call)
        # The provider to beat is the one that it would replace, which is never a chat model.
        providers = [it for it in session.selector.providers if it.kind != "chat"]
        session.selector = replace(session.selector, providers=providers)
        if request.collection is None:
            examples = await self._decided(principal, playbook)
        else:
            examples = await self.qualification_service.load(session, request.collection, request.examples)
        # A contract given twice would be in the training set while it is held out.
        examples = list(
            {tuple(it.text_hash for it in example.texts): example for example in examples}.values()
        )
        items = [it for it in session.asks.values() if isinstance(it, PlaybookItem)]
        weights, covered, candidates = await self.compute.run(
            partial(compute_tasks.learn, items, list(map(_example, examples)))
        )
        held_out = await asyncio.to_thread(lambda: list(map(_held_out, examples, candidates)))
        grade = grades.grade("balanced", [case for cases in held_out for case in cases.values()])
        if grade.qualifies is None or grade.score is None:
            raise InvalidInput(
                f"Learning needs {grades.LEAST_CASES} labels, of which {grades.LEAST_OF_A_KIND} mark a clause"
                f" and {grades.LEAST_OF_A_KIND} its absence. There are {grade.cases}."
            )
        score, old_score = await self._compare(session, examples, held_out, grade.score)
        if score > old_score:
            read = [it for example in examples for it in example.texts]
            model = LearnedModel(
                uuid4(),
                playbook,
                {it.id: it.meaning for it in items if it.id in covered},
                [it.version_id for it in read],
                [it.text_hash for it in read],
                grade.score,
            )
            await self._adopt(principal, model, weights)
            graded = [
                (example, it)
                for example, cases in zip(examples, held_out, strict=True)
                for it in cases.values()
            ]
            await self.qualification_service.record(
                session, playbook, "learned", version_of(CLAUSES, "learned", model.id), graded, {*covered}
            )
        return Learning(
            adopted=score > old_score,
            contracts=len(examples),
            items=list(covered),
            grade=grade,
            score=score,
            old_score=old_score,
        )

    async def _compare(
        self,
        session: CapabilitySession,
        examples: list[LoadedExample],
        held_out: list[dict[str | None, GradedCase]],
        score: float,
    ) -> tuple[float, float]:
        choices = filter(None, (session.by.choose(session.selector, ask) for ask in session.asks.values()))
        in_use = {choice.provider.version: choice.provider for choice in choices}.values()
        fresh = [at for at, it in enumerate(examples) if not any(has_learned(by, it.texts) for by in in_use)]
        new = grades.grade("balanced", [case for at in fresh for case in held_out[at].values()])
        if new.qualifies is None or new.score is None:
            return score, max(it.model.score for it in in_use if it.model)
        outcomes = await self.qualification_service.run(session, [examples[at] for at in fresh])
        cases = [
            case
            for at, provided in zip(fresh, outcomes, strict=True)
            for ask, case in cases_of(CLAUSES, examples[at], provided).items()
            if ask in held_out[at]
        ]
        return new.score, grades.grade("balanced", cases).score or 0

    async def _adopt(self, principal: Principal, model: LearnedModel, weights: bytes) -> None:
        key = learned_models.key_of(principal.tenant_id, model.id)
        await asyncio.to_thread(self.blobs.write, key, weights)
        try:
            async with self.access.writing(principal) as auth:
                await versions.current(auth.tx, model.playbook)
                if len(await recall.recallable(auth, model.versions)) < len({*model.versions}):
                    raise Conflict("A document was withdrawn while the playbook was learning from it.")
                await learned_models.adopt(auth, model)
        except JuratError as error:
            # After a temporary error the row may have been committed all the same.
            if not error.retryable:
                await asyncio.to_thread(self.blobs.delete, key)
            raise
        await learned_models.remove_retired(self.database, self.blobs, principal.tenant_id)

    async def _decided(self, principal: Principal, playbook: str) -> list[LoadedExample]:
        async with self.access.reading(principal) as auth:
            names = await matters.using(auth.tx, playbook)
        examples = []
        for name in names:
            with suppress(NotFound):
                examples += await self._decided_in(principal, name)
        if not examples:
            raise InvalidInput(
                "No finding of this playbook has been decided one by one, so there is nothing to learn."
            )
        return examples

    async def _decided_in(self, principal: Principal, name: str) -> list[LoadedExample]:
        draft = await self.matter_views.draft(principal, name)
        by_row = defaultdict(list)
        for entry in (await asyncio.to_thread(draft.content)).entries:
            if entry.row and ":" not in entry.column and (answer := _label_of(entry)):
                by_row[entry.row].append((entry, answer))
        examples = []
        for row, labels in by_row.items():
            operative = draft.snapshot.families[row].operative
            read = await self.text_loader.of_matter_documents(principal, operative)
            # Offsets into a text that the parser has since changed would mark other words.
            texts = {(it.text.name, it.text_hash) for it in read}
            expected: dict[str | None, list[GivenAnswer]] = {
                entry.column: [answer]
                for entry, answer in labels
                if all((it.document, it.text_hash) in texts for it in entry.conclusion.citations)
            }
            examples += [LoadedExample(read, expected)] if read and expected else []
        return examples

    async def forget(self, principal: Principal, playbook: str) -> None:
        async with self.access.writing(principal) as auth:
            await versions.delete(auth, playbook)
            if await matters.using(auth.tx, playbook) and playbook not in starters():
                raise Conflict("A matter uses this playbook. Give that matter another first.")
        await learned_models.remove_retired(self.database, self.blobs, principal.tenant_id)
