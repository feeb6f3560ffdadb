"""Finds clauses with the models that ship with the starters, or by an item's wording where there is none."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

import configs
from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.keyword_match import Scores, fit_of
from jurat.capabilities.clause_review.model_file import load
from jurat.capabilities.clause_review.presence import blended, by_wording, locate_in_amendment
from jurat.capabilities.clause_review.rules import locate_by_wording
from jurat.capabilities.playbooks.schema import PlaybookItem, starters
from jurat.knowledge.indexing.terms import Language

SHIPPED = configs.FOLDER / "playbooks" / "models"

_TO_LOG_ODDS = 4


class ClauseFinder:
    """Finds an item's clause in one text. With no models, it goes by the items' wordings alone."""

    def __init__(self, stored: Sequence[bytes] = ()) -> None:
        self.version = hashlib.sha256(b"".join(stored)).hexdigest()[:12]
        """A digest of the weights."""
        self._models = [load(it) for it in stored]
        self._places = {
            meaning: (number, place)
            for number, model in enumerate(self._models)
            for place, meaning in enumerate(model.meanings)
        }
        self._products: WeakKeyDictionary[ParsedContract, dict[int, Scores]] = WeakKeyDictionary()

    def covers(self, item: PlaybookItem) -> bool:
        """Whether a model has learned the item as it is worded."""
        return item.meaning in self._places

    def recall(self, item: PlaybookItem) -> float | None:
        """Returns the share of the item's clauses that were found in held-out contracts, if measured."""
        return None

    def languages(self, item: PlaybookItem) -> frozenset[Language]:
        """Returns the languages in which a model has seen the item's clause."""
        if not self.covers(item):
            return frozenset()
        number, place = self._places[item.meaning]
        return self._models[number].languages[place]

    def find(
        self, item: PlaybookItem, contract: ParsedContract, *, is_amendment: bool = False
    ) -> ClauseCandidate:
        """Returns the sentences of the item's clause, or the nearest one if the text seems to lack it."""
        if not contract.sentences:
            return ClauseCandidate()
        if not self.covers(item):
            return locate_by_wording(item, contract)
        number, place = self._places[item.meaning]
        model, fit = self._models[number], fit_of(item, contract)
        scores = self.scores(item, contract) / _TO_LOG_ODDS
        if is_amendment:
            return locate_in_amendment(scores, fit)
        return model.judge.locate(place, scores, fit, model.experience[place])

    def scores(self, item: PlaybookItem, contract: ParsedContract) -> Scores:
        """Returns, for each sentence, the log-odds that it is part of the item's clause."""
        if not contract.sentences:
            return np.zeros(0)
        fit = fit_of(item, contract)
        if not self.covers(item):
            return _TO_LOG_ODDS * np.where(contract.is_body, by_wording(item, fit), -2)
        number, place = self._places[item.meaning]
        model, products = self._models[number], self._products.setdefault(contract, {})
        if number not in products:
            products[number] = (model.weights @ model.vocabulary.rows(contract).T).toarray()
        mark, intercept = model.offsets[place]
        learned = products[number][place] + mark * np.minimum(fit.marks, 1) + intercept
        scores = blended(learned, by_wording(item, fit), contract.is_body, model.experience[place])
        return _TO_LOG_ODDS * scores


@cache
def starter_finder(folder: Path | None = None) -> ClauseFinder:
    """Returns a finder with the starters' models: those that ship, or those in `folder`."""
    paths = [(folder or SHIPPED) / f"{name}.npz" for name in starters()]
    return ClauseFinder([path.read_bytes() for path in paths if path.exists()])
