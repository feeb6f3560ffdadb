"""Turns the decisions in the matters that use a playbook into labelled examples."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from jurat.application.review.capability_calls import AdHocAsk
from jurat.application.review.qualification import LoadedExample, answer_of
from jurat.application.review.texts import LoadedText, TextLoader
from jurat.application.review.views import MatterViews
from jurat.capabilities.definitions import Capability
from jurat.capabilities.statement_check.wording import meaning_of
from jurat.capabilities.tasks import FindingStatus
from jurat.evaluation.grades import GivenAnswer
from jurat.infra.errors import NotFound
from jurat.matters import matters
from jurat.matters.content import Entry, item_id_of
from jurat.matters.drafts import Draft
from jurat.security import Principal
from jurat.tenancy import AccessControl

CLAUSES, STATEMENTS = Capability.CLAUSE_REVIEW, Capability.STATEMENT_CHECK

_LEAST_CONTRACTS = 4
"""How many decisions a statement needs before a model of it may take the place of the rules."""
_ANSWERS = (FindingStatus.SUPPORTED, FindingStatus.CONTRADICTED, FindingStatus.NOT_MENTIONED)


@dataclass(frozen=True)
class DecidedExamples:
    clauses: list[LoadedExample]
    statements: list[LoadedExample]
    asks: list[AdHocAsk]
    """The statements that were decided often enough. Those that mean the same in two matters are one."""


@dataclass(frozen=True)
class _Label:
    capability: Capability
    ask: str
    question: str
    entry: Entry
    answer: GivenAnswer


def _label_of(capability: Capability, entry: Entry) -> GivenAnswer | None:
    """Returns the label that a decision implies. Bulk acceptance gives none: it only echoes the provider."""
    decision, status = entry.decision, entry.conclusion.status
    if decision is None or decision.bulk or decision.kind == "ask_more" or entry.flags:
        return None
    if capability is STATEMENTS:
        # A rejection does not say which of the other two answers is right.
        is_answered = decision.confirms and status in _ANSWERS
        return answer_of(STATEMENTS, entry.conclusion) if is_answered else None
    if decision.kind == "reject":
        return GivenAnswer([]) if entry.conclusion.citations else None
    is_settled = status in (FindingStatus.FOUND, FindingStatus.REDACTED, FindingStatus.NOT_FOUND)
    return GivenAnswer(answer_of(CLAUSES, entry.conclusion).spans) if is_settled else None


def _labels_in(draft: Draft, playbook: str) -> dict[UUID, list[_Label]]:
    content, by_row = draft.content(), defaultdict(list)
    columns = {it.id: it for it in content.columns if it.capability in (CLAUSES, STATEMENTS)}
    for entry in content.entries:
        column = columns.get(entry.column)
        if column and entry.row and draft.snapshot.playbooks.get(entry.row) == playbook:
            capability = Capability(column.capability)
            ask = item_id_of(column.id) if capability is CLAUSES else meaning_of(column.question)
            if answer := _label_of(capability, entry):
                by_row[entry.row].append(_Label(capability, ask, column.question, entry, answer))
    return by_row


async def decided_examples(
    access: AccessControl, views: MatterViews, loader: TextLoader, principal: Principal, playbook: str
) -> DecidedExamples:
    """Returns an example for each contract, with its labels from every matter that the principal may read."""
    async with access.reading(principal) as auth:
        names = await matters.using(auth.tx, playbook)
    contracts: dict[object, tuple[list[LoadedText], dict[str, _Label]]] = {}
    for name in names:
        with suppress(NotFound):
            draft = await views.draft(principal, name)
            for row, labels in (await asyncio.to_thread(_labels_in, draft, playbook)).items():
                read = await loader.of_matter_documents(principal, draft.snapshot.families[row].operative)
                # Offsets into a text that the parser has since changed would mark other words.
                texts = frozenset((it.text.name, it.text_hash) for it in read)
                contracts.setdefault(texts, (read, {}))[1].update(
                    (it.ask, it)
                    for it in labels
                    if read and {(q.document, q.text_hash) for q in it.entry.conclusion.citations} <= texts
                )
    stated = [it for _, labels in contracts.values() for it in labels.values() if it.capability is STATEMENTS]
    counts = Counter(it.ask for it in stated)
    asks = {it.ask: it.question for it in stated if counts[it.ask] >= _LEAST_CONTRACTS}

    def examples(capability: Capability) -> list[LoadedExample]:
        each = (
            LoadedExample(
                read,
                {
                    ask: [it.answer]
                    for ask, it in labels.items()
                    if it.capability is capability and (capability is CLAUSES or ask in asks)
                },
            )
            for read, labels in contracts.values()
        )
        return [it for it in each if it.expected]

    statements = [AdHocAsk(id=id, question=question) for id, question in asks.items()]
    return DecidedExamples(examples(CLAUSES), examples(STATEMENTS), statements)
