"""Clause review by a small model that a playbook learns from labelled contracts."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.findings import items_of, review
from jurat.capabilities.clause_review.keyword_match import fit_of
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
from jurat.models import Encoding

FEWEST_EXAMPLES = 4

_FOLDS = 5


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


def provide(
    model: bytes, task: Task, encoding: Encoding, base: ClauseFinder | None = None
) -> list[Candidate]:
    """Reviews clauses with a learned model. Each ask must be an item that it covers, worded the same."""
    loaded, base = load(model), base or ClauseFinder()
    places = {item.id: loaded.place_of(item) for item in items_of(task.asks)}
    readings = [parse_contract(text.text) for text in task.texts]
    products = [(loaded.weights @ loaded.vocabulary.rows(reading).T).toarray() for reading in readings]

    def locate(item: PlaybookItem, document: int) -> ClauseCandidate:
        place = places[item.id]
        if loaded.corrects[place]:
            correction = products[document][place]
            return base.find(item, readings[document], is_amendment=document > 0, correction=correction)
        fit = fit_of(item, readings[document])
        (mark, intercept), experience = loaded.offsets[place], loaded.experience[place]
        learned = products[document][place] + mark * np.minimum(fit.marks, 1) + intercept
        scores = blended(learned, by_wording(item, fit), readings[document].is_body, experience)
        return (
            locate_in_amendment(scores, fit)
            if document
            else loaded.judge.locate(place, scores, fit, experience)
        )

    return review(task, readings, locate, {id: loaded.languages[place] for id, place in places.items()})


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
