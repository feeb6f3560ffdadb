"""Chooses, by the local model's ranking, the passages of a contract that a chat model is shown for an ask.

An ask for which the local model has nothing to go on gets no shortlist, and is put to the whole text.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from jurat.capabilities.clause_review.altered_wording import without_number
from jurat.capabilities.clause_review.amendments import sections_in
from jurat.capabilities.clause_review.contract import ParsedContract, parse_contract
from jurat.capabilities.clause_review.findings import items_of, review_with
from jurat.capabilities.clause_review.keyword_match import languages_of, matches_of, under_heading
from jurat.capabilities.clause_review.passages import passages_of, referred_to
from jurat.capabilities.clause_review.starter_models import ClauseFinder
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.questions.family import Family
from jurat.capabilities.questions.router import route_parts
from jurat.capabilities.tasks import Candidate, Shortlist, Span, Task
from jurat.knowledge.indexing.terms import is_foreign
from jurat.models import Encoding

FinderFor = Callable[[PlaybookItem], ClauseFinder]

# These four were chosen with `benchmarks.chat_review`, on other contracts than those it reports on.
_FEWEST, _MOST = 3, 12
_WORTH_SHOWING = -6.0
_LIKELY = -3.0
"""From these log-odds, a sentence is shown with its neighbours."""
_MOST_ITEMS = 20
_MOST_EXPLAINED = 2
_MOST_DEFINITIONS = 3
_LONGEST_DEFINITION = 500
_MOST_CITING = 3


def for_items(task: Task, finder_for: FinderFor) -> dict[str, Shortlist]:
    chooser = _PassageChooser(parse_contract(task.texts[0].text))
    by_finder = defaultdict(list)
    for item in items_of(task.asks):
        if chooser.can_rank(item, finder := finder_for(item)):
            by_finder[finder].append(item)
    return {
        item.id: chooser.shortlist(found, [(item, finder)])
        for finder, items in by_finder.items()
        for item, found in zip(items, review_with(finder, replace(task, asks=tuple(items))), strict=True)
    }


def for_questions(
    family: Family, finder_for: FinderFor, encoding: Encoding, answer: Callable[[Task], list[Candidate]]
) -> dict[str, Shortlist]:
    """Shortlists the questions that plainly ask about known clauses, and about nothing more."""
    chooser, known = _PassageChooser(family.contract), {}
    for ask in family.task.asks:
        routes = [it.route for it in route_parts(ask.question, encoding, neutral=family.naming.neutral)]
        items = [family.item_for(it.subject) for it in routes if it and it.is_sure and not it.extra]
        ranked = [(it, finder_for(it)) for it in items if it and chooser.can_rank(it, finder_for(it))]
        if ranked and len(ranked) == len(routes):
            known[ask.id] = ranked
    asks = tuple(it for it in family.task.asks if it.id in known)
    answers = zip(asks, answer(replace(family.task, asks=asks)), strict=True)
    return {ask.id: chooser.shortlist(found, known[ask.id]) for ask, found in answers}


class _PassageChooser:
    """Chooses passages of a base agreement. Its amendments are always read whole."""

    def __init__(self, contract: ParsedContract) -> None:
        self._contract = contract

    def can_rank(self, item: PlaybookItem, finder: ClauseFinder) -> bool:
        """Whether a model has learned the item in the text's language, or the text has its keywords."""
        if not self._contract.is_body.any():
            return False
        return self._is_learned(item, finder) or bool(self._marked(item))

    def shortlist(self, found: Candidate, ranked: Sequence[tuple[PlaybookItem, ClauseFinder]]) -> Shortlist:
        contract = self._contract
        # The half of a bilingual contract that is in another language cannot be ranked.
        if any(contract.languages - finder.languages(item) - languages_of(item) for item, finder in ranked):
            return Shortlist(found)
        passages = [*(it for it in (*found.spans, *found.nearest) if not it.document), *self._parties]
        for item, finder in ranked:
            passages += self._passages(item, finder, found)
        return Shortlist(found, tuple(dict.fromkeys(passages)))

    def _is_learned(self, item: PlaybookItem, finder: ClauseFinder) -> bool:
        return finder.covers(item) and not is_foreign(self._contract.languages, finder.languages(item))

    def _marked(self, item: PlaybookItem) -> list[int]:
        return np.flatnonzero((matches_of(item, self._contract)[0] > 0) & self._contract.is_body).tolist()

    def _passages(self, item: PlaybookItem, finder: ClauseFinder, found: Candidate) -> list[Span]:
        contract = self._contract
        scores = finder.scores(item, contract)
        best = [int(at) for at in np.argsort(-scores, kind="stable")[:_MOST] if contract.is_body[at]]
        possible = [at for rank, at in enumerate(best) if rank < _FEWEST or scores[at] >= _WORTH_SHOWING]
        if self._is_learned(item, finder):
            likely = [at for at in best if scores[at] >= _LIKELY]
        else:
            likely = self._marked(item)
            possible += np.flatnonzero(under_heading(item, contract) == 1).tolist()
        cited = [contract.at(it.start) for it in found.spans if not it.document]
        likely = list(dict.fromkeys([*cited, *likely]))
        spans = [it.span for it in passages_of(0, contract, likely)]
        spans += self._spans(part for at in (*likely, *possible) for part in self._statement(at))
        for at in likely[:_MOST_EXPLAINED]:
            spans += [it.span for it in referred_to(item, 0, contract, [at])]
            spans += [*self._definitions(at), *self._spans(self._citing(at))]
        return spans

    def _statement(self, at: int) -> list[int]:
        """Returns a sentence with its lead-ins, the items of its list, and the heading that it is under."""
        contract = self._contract
        parts = [*contract.statement_parts(at), *contract.items_of(at)[:_MOST_ITEMS]]
        return parts + self._headings.get(contract.sentences[at].block, [])

    def _definitions(self, at: int) -> Iterable[Span]:
        """Yields the meanings of a sentence's defined terms, the rarest terms first."""
        contract = self._contract
        terms = sorted(contract.terms_in(at), key=lambda it: contract.text.count(it.term))
        for term in terms[:_MOST_DEFINITIONS]:
            sentence = contract.sentences[term.sentence]
            start, end = min(sentence.start, term.start), max(sentence.end, term.end)
            if end - start <= _LONGEST_DEFINITION:
                yield Span(document=0, start=start, end=end)

    def _citing(self, at: int) -> list[int]:
        """Returns sentences elsewhere that cite this one's section, and so may override it."""
        own = self._contract.sentences[at]
        numbers = own.section.split(".")
        sections = (".".join(numbers[:depth]) for depth in range(len(numbers), 0, -1))
        citing = (it for section in sections for it in self._citations.get(section, ()))
        return [it for it in citing if self._contract.sentences[it].block != own.block][:_MOST_CITING]

    def _spans(self, sentences: Iterable[int]) -> list[Span]:
        chosen = (self._contract.sentences[at] for at in set(sentences))
        return [Span(document=0, start=it.start, end=it.end) for it in chosen]

    @cached_property
    def _parties(self) -> list[Span]:
        return self._spans(self._contract.at(it.start) for it in self._contract.parties)

    @cached_property
    def _headings(self) -> dict[int, list[int]]:
        sentences = enumerate(self._contract.sentences)
        return {it.block: [at] for at, it in sentences if it.is_heading and not it.is_furniture}

    @cached_property
    def _citations(self) -> dict[str, list[int]]:
        citing = defaultdict(list)
        for at in np.flatnonzero(self._contract.is_body).tolist():
            for section in sections_in(without_number(self._contract.quote(at))):
                citing[section].append(at)
        return citing
