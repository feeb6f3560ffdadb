"""Finds clauses with the models that ship with the starters, or by an item's wording where there is none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.clause_types import type_of
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.keyword_match import Scores, fit_of, matches_of, under_heading
from jurat.capabilities.clause_review.presence import by_wording
from jurat.capabilities.clause_review.rules import locate_by_wording
from jurat.capabilities.clause_review.starter_presence import BY_BEST_SENTENCE, NOTHING, ItemScores, rivals_of
from jurat.capabilities.clause_review.starter_weights import StarterWeights
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import shipped_models
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.infra.errors import InvalidInput, Misconfigured
from jurat.knowledge.indexing.terms import Language, is_foreign

_WORDING_TO_LOG_ODDS = 4
_MOST_READ = 3
_RULED_OUT = -1.0
_LEAST_CHANCE_IF_NAMED = 0.15
"""A text that has an item's wording or heading is never surely without it, whatever a model thinks."""


class ClauseFinder:
    """Finds an item's clause in one text. With no models, it goes by the items' wordings alone."""

    def __init__(self, models: Sequence[StarterWeights] = ()) -> None:
        self._places = {it: (model, place) for model in models for place, it in enumerate(model.meanings)}
        # A model scores all its items at once, and the result lives as long as the contract's reading.
        self._scored: WeakKeyDictionary[ParsedContract, dict[StarterWeights, tuple[Scores, Scores]]] = (
            WeakKeyDictionary()
        )

    def covers(self, item: PlaybookItem) -> bool:
        """Whether a model has learned the item as it is worded."""
        return item.meaning in self._places

    def recall(self, item: PlaybookItem) -> float | None:
        """Returns the share of the item's clauses that were found in held-out contracts, if measured."""
        model, place = self._places.get(item.meaning, (None, 0))
        return model.recall[place] if model else None

    def languages(self, item: PlaybookItem) -> frozenset[Language]:
        """Returns the languages in which a model has seen the item's clause."""
        model, _ = self._places.get(item.meaning, (None, 0))
        return frozenset([model.language] if model else [])

    def find(
        self,
        item: PlaybookItem,
        contract: ParsedContract,
        *,
        is_amendment: bool = False,
        correction: Scores | None = None,
    ) -> ClauseCandidate:
        """Returns the sentences of the item's clause, or the nearest one if the text seems to lack it.

        `correction` is what a tenant's own model adds to each sentence's log-odds.
        """
        if not contract.sentences:
            return ClauseCandidate()
        model, place = self._model_for(item, contract)
        if model is None and correction is None:
            return locate_by_wording(item, contract)
        scores = self._scores(item, contract)
        if correction is not None:
            scores = scores._replace(log_odds=scores.log_odds + correction * contract.is_body)
        calibration = model.calibrations[place] if model else BY_BEST_SENTENCE
        found = calibration.decide(scores, is_amendment=is_amendment)
        if not (found.is_sure or is_amendment):
            found = _with_a_plain_statement(item, contract, found, scores, correction)
        if found.chance < _LEAST_CHANCE_IF_NAMED:
            named = np.flatnonzero(
                (scores.is_marked | (under_heading(item, contract) == 1)) & contract.is_body
            )
            if len(named):
                nearest = int(named[scores.log_odds[named].argmax()])
                return replace(found, nearest=nearest, chance=_LEAST_CHANCE_IF_NAMED)
        return found

    def scores(self, item: PlaybookItem, contract: ParsedContract) -> Scores:
        """Returns, for each sentence, the log-odds that it is part of the item's clause."""
        return self._scores(item, contract).log_odds if contract.sentences else np.zeros(0)

    def _model_for(self, item: PlaybookItem, contract: ParsedContract) -> tuple[StarterWeights | None, int]:
        """Returns the model that covers an item in the text's language, and the item's place in it."""
        if is_foreign(contract.languages, self.languages(item)):
            return None, 0
        return self._places.get(item.meaning, (None, 0))

    def _scores(self, item: PlaybookItem, contract: ParsedContract) -> ItemScores:
        model, place = self._model_for(item, contract)
        marks, is_ignored = matches_of(item, contract)
        if model is None:
            log_odds = _WORDING_TO_LOG_ODDS * by_wording(item, fit_of(item, contract))
            rivals = np.full(len(marks), NOTHING)
        else:
            scored = self._scored.setdefault(contract, {})
            if model not in scored:
                scored[model] = (every := model.log_odds(contract)), rivals_of(every)
            log_odds, rivals = (it[place] for it in scored[model])
            log_odds = log_odds + model.marks[place] * (marks > 0)
        return ItemScores(np.where(contract.is_body, log_odds, NOTHING), marks > 0, is_ignored, rivals)


def _with_a_plain_statement(
    item: PlaybookItem,
    contract: ParsedContract,
    found: ClauseCandidate,
    scores: ItemScores,
    correction: Scores | None,
) -> ClauseCandidate:
    """Offers first a high-ranking sentence that states the clause outright, unless a tenant ruled it out."""
    kind = type_of(item)
    for at in scores.best(_MOST_READ) if kind.plainly else ():
        is_ruled_out = scores.is_ignored[at] or (correction is not None and correction[at] < _RULED_OUT)
        if not is_ruled_out and kind.is_plainly(contract.statement(at)):
            sentences = (at, *(it for it in found.sentences if it != at))
            return ClauseCandidate(sentences, chance=max(found.chance, 0.5), likely=found.likely)
    return found


@cache
def starter_finder(folder: Path | None = None) -> ClauseFinder:
    """Returns a finder with the starters' models: those that ship, or those in `folder`."""
    models = []
    for manifest in sorted((folder or shipped_models.FOLDER).glob("*.json")):
        described = shipped_models.ShippedModel.model_validate_json(manifest.read_bytes())
        if described.capability is Capability.CLAUSE_REVIEW:
            path = manifest.with_suffix(".npz")
            try:
                models.append(StarterWeights.load(path.read_bytes()))
            except (OSError, InvalidInput) as error:
                raise Misconfigured(
                    f"{path} is missing, damaged or from another release. Install Jurat again, or correct"
                    " JURAT_STARTER_MODELS."
                ) from error
    return ClauseFinder(models)
