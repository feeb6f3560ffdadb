"""A contract with its amendments, and what its questions are answered from: key terms and findings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from jurat.capabilities.clause_review.contract import ParsedContract, parse_contract
from jurat.capabilities.clause_review.findings import items_of, review_with
from jurat.capabilities.clause_review.starter_models import ClauseFinder
from jurat.capabilities.key_terms.contract_types import contract_type_of, playbook_for
from jurat.capabilities.key_terms.extraction import extract_key_terms
from jurat.capabilities.key_terms.terms import KeyTerm, KeyTerms, TermName, TermValue
from jurat.capabilities.matching.prose import one_line
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.questions.parsed_question import PartyNaming
from jurat.capabilities.questions.subjects import Subject
from jurat.capabilities.tasks import Candidate, Span, Task
from jurat.knowledge.indexing.terms import language_of
from jurat.text.sections import opening_section

Review = Callable[[Task], list[Candidate]]
"""Reviews a task's items as the playbook's own columns are reviewed."""


class Statement(NamedTuple):
    document: int
    at: int
    span: Span
    words: str
    """The sentence on one line, after its lead-in and without its number."""


class Family:
    def __init__(
        self,
        task: Task,
        finder: ClauseFinder,
        corrected: Mapping[TermName, TermValue | None] = {},
        review: Review | None = None,
    ) -> None:
        """`corrected` has the key terms that people have corrected in the register."""
        self.task = task
        self.finder = finder
        self.corrected = corrected
        self.playbook = items_of(task.playbook)
        self._review = review or partial(review_with, finder)
        self.contracts = [parse_contract(text.text) for text in task.texts]
        self.naming = PartyNaming(self.contract, task.our_names)
        self._terms: KeyTerms = {}

    @property
    def contract(self) -> ParsedContract:
        """The base agreement."""
        return self.contracts[0]

    @cached_property
    def starter(self) -> str:
        return playbook_for(contract_type_of(self.contract), language_of(self.contract.text[:20_000]))

    def term(self, name: TermName) -> KeyTerm:
        if name not in self._terms:
            self._terms |= extract_key_terms(self.task, self.finder, self.corrected, [name])
        return self._terms[name]

    def item_for(self, subject: Subject) -> PlaybookItem | None:
        return subject.item_among(self.playbook, self.starter) or subject.item_for(self.starter)

    def finding(self, item: PlaybookItem, our_names: tuple[str, ...]) -> Candidate:
        """Returns the finding that a review gives for an item, as those parties see it."""
        # Without its approved wording, which may be found just because it denies the clause.
        [finding] = self._review(replace(self.task, asks=(item.bare(),), our_names=our_names))
        return finding

    def statement(self, document: int, at: int) -> Statement:
        contract = self.contracts[document]
        pieces = contract.whole(at)
        start, end = contract.sentences[pieces[0]].start, contract.sentences[pieces[-1]].end
        words = one_line(contract.statement(at))
        if number := opening_section(words, eager=True):
            words = words[number.end :].strip() or words
        return Statement(document, at, Span(document=document, start=start, end=end), words)

    def statements_in(self, spans: tuple[Span, ...]) -> list[Statement]:
        """Returns the statements that some spans touch, each once and in the spans' order."""
        found: dict[Span, Statement] = {}
        for span in spans:
            contract = self.contracts[span.document]
            for at in range(contract.at(span.start), contract.at(span.end - 1) + 1):
                if contract.is_body[at]:
                    statement = self.statement(span.document, at)
                    found.setdefault(statement.span, statement)
        return list(found.values())
