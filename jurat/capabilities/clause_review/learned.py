"""Clause review by a small model that a playbook learns from labelled contracts."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import ParsedContract, parse_contract
from jurat.capabilities.clause_review.findings import review, review_with
from jurat.capabilities.clause_review.keyword_match import KeywordFit, Scores, fit_of
from jurat.capabilities.clause_review.model_file import PlaybookModel, dump, load
from jurat.capabilities.clause_review.presence import (
    PresenceClassifier,
    blended,
    by_wording,
    fit_presence,
    locate_in_amendment,
)
from jurat.capabilities.clause_review.starter_models import ClauseFinder
from jurat.capabilities.clause_review.training import Contract, TrainedItem, Trainer
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Candidate, Example, Task
from jurat.infra.errors import InvalidInput
from jurat.knowledge.indexing.terms import Language
from jurat.models import Encoding

FEWEST_EXAMPLES = 4

_FOLDS = 5
# A ranker's score is a margin: -1 for a sentence that is plainly not the clause, and 1 for one that is.
_TO_LOG_ODDS = 12
_EVEN_ODDS = -0.1


@dataclass(frozen=True)
class TrainedPlaybook:
    model: bytes
    items: tuple[str, ...]
    """The ids of the items that it covers: those with any label."""
    held_out: list[list[Candidate]]
    """For each example, results for its labelled items from a model that was not fitted on its labels."""


def learn(
    items: Sequence[PlaybookItem],
    examples: Sequence[Example],
    encoding: Encoding,
    base: ClauseFinder | None = None,
) -> TrainedPlaybook:
    """Trains a model. For an item that `base` covers, it learns only a correction to that."""
    base = base or ClauseFinder()
    covered = [item for item in items if any(item.id in example.labels for example in examples)]
    places = [
        at for at, it in enumerate(examples) if it.texts and any(item.id in it.labels for item in covered)
    ]
    contracts = _contracts([examples[at] for at in places])
    trainer = Trainer(contracts)
    trained = [
        trainer.correct(item, base) if base.covers(item) else trainer.train(place, item)
        for place, item in enumerate(covered)
    ]

    def judge_without(fold: int | None) -> PresenceClassifier:
        trials = [it for each in trained for at, it in each.trials.items() if contracts[at].fold != fold]
        return fit_presence([case for trial in trials for case in trial.cases], len(covered))

    judges = [judge_without(fold) for fold in range(_FOLDS)]
    held_out: list[list[Candidate]] = [[] for _ in examples]
    for at, contract in enumerate(contracts):
        held_out[places[at]] = _held_out(at, contract, covered, trained, judges[contract.fold], base)
    model = PlaybookModel(
        [item.id for item in covered],
        [item.meaning for item in covered],
        trainer.vocabulary,
        sparse.vstack([each.weights for each in trained], "csr"),
        np.array([each.offsets for each in trained]),
        [each.experience for each in trained],
        [each.languages for each in trained],
        judge_without(None),
        [each.corrects for each in trained],
    )
    return TrainedPlaybook(dump(model), tuple(model.ids), held_out)


class LearnedFinder(ClauseFinder):
    """Finds clauses with a learned model. It can be the `base` of another, as the starters' finder can."""

    def __init__(self, model: bytes, base: ClauseFinder | None = None) -> None:
        self._model, self._base = load(model), base or ClauseFinder()
        self._products: WeakKeyDictionary[ParsedContract, Scores] = WeakKeyDictionary()

    def covers(self, item: PlaybookItem) -> bool:
        return item.meaning in self._model.meanings

    def corrects(self, item: PlaybookItem) -> bool:
        """Whether the model has only a correction to its base for an item."""
        return self._model.corrects[self._model.place_of(item)]

    def languages(self, item: PlaybookItem) -> frozenset[Language]:
        return self._model.languages[self._model.place_of(item)]

    def find(
        self,
        item: PlaybookItem,
        contract: ParsedContract,
        *,
        is_amendment: bool = False,
        correction: Scores | None = None,
    ) -> ClauseCandidate:
        if self.corrects(item):
            own = self._product(item, contract)
            return self._base.find(item, contract, is_amendment=is_amendment, correction=own)
        place, fit = self._model.place_of(item), fit_of(item, contract)
        scores = self._ranked(item, contract, fit)
        if correction is not None:
            scores = scores + correction * contract.is_body / _TO_LOG_ODDS
        if is_amendment:
            return locate_in_amendment(scores, fit)
        return self._model.judge.locate(place, scores, fit, self._model.experience[place])

    def scores(self, item: PlaybookItem, contract: ParsedContract) -> Scores:
        if not contract.sentences:
            return np.zeros(0)
        if self.corrects(item):
            return self._base.scores(item, contract) + self._product(item, contract) * contract.is_body
        return _TO_LOG_ODDS * (self._ranked(item, contract, fit_of(item, contract)) - _EVEN_ODDS)

    def _ranked(self, item: PlaybookItem, contract: ParsedContract, fit: KeywordFit) -> Scores:
        place = self._model.place_of(item)
        mark, intercept = self._model.offsets[place]
        learned = self._product(item, contract) + mark * np.minimum(fit.marks, 1) + intercept
        return blended(learned, by_wording(item, fit), contract.is_body, self._model.experience[place])

    def _product(self, item: PlaybookItem, contract: ParsedContract) -> Scores:
        model = self._model
        if contract not in self._products:
            self._products[contract] = (model.weights @ model.vocabulary.rows(contract).T).toarray()
        product: Scores = self._products[contract][model.place_of(item)]
        return product


def provide(
    model: bytes, task: Task, encoding: Encoding, base: ClauseFinder | None = None
) -> list[Candidate]:
    """Reviews clauses with a learned model. Each ask must be an item that it covers, worded the same."""
    return review_with(LearnedFinder(model, base), task)


def _contracts(examples: Sequence[Example]) -> list[Contract]:
    families = [[parse_contract(text.text) for text in example.texts] for example in examples]
    # Copies of one agreement share a fold, or each would be tested on what the other taught.
    digests = [hashlib.sha256("".join(family[0].spelled).encode()).digest() for family in families]
    distinct = {it for it, family in zip(digests, families, strict=True) if family[0].postings}
    if len(distinct) < FEWEST_EXAMPLES:
        raise InvalidInput(
            f"Learning needs labels on at least {FEWEST_EXAMPLES} different contracts, and these are on"
            f" {len(distinct)}. Label more of them."
        )
    folds = {digest: at % _FOLDS for at, digest in enumerate(sorted(set(digests)))}
    return list(map(Contract, examples, families, [folds[digest] for digest in digests]))


def _held_out(
    at: int,
    contract: Contract,
    items: list[PlaybookItem],
    trained: list[TrainedItem],
    judge: PresenceClassifier,
    base: ClauseFinder,
) -> list[Candidate]:
    places = {item.id: place for place, item in enumerate(items) if at in trained[place].trials}

    def locate(item: PlaybookItem, document: int) -> ClauseCandidate:
        trial = trained[places[item.id]].trials[at]
        scores = trial.scores[document]
        if trained[places[item.id]].corrects:
            return base.find(item, contract.readings[document], is_amendment=document > 0, correction=scores)
        fit = trial.fits[document]
        if document:
            return locate_in_amendment(scores, fit)
        return judge.locate(places[item.id], scores, fit, trial.experience)

    asked = tuple(items[place] for place in places.values())
    taught = {id: trained[place].trials[at].languages for id, place in places.items()}
    return review(Task(contract.example.texts, asked), contract.readings, locate, taught)
