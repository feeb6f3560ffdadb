"""Trains one starter's model, and for each fold of its texts a model that never saw that fold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from benchmarks.starters.calibration import calibrate, contract_cases, fit_short, sentence_cases
from benchmarks.starters.corpus import Corpus
from benchmarks.starters.rankers import Ranker, fit_ranker, pruned, with_guesses
from benchmarks.starters.texts import FOLDS, items_of, playbook
from jurat.capabilities.clause_review.starter_features import Synonyms
from jurat.capabilities.clause_review.starter_presence import NOTHING, ItemScores, rivals_of
from jurat.capabilities.clause_review.starter_weights import StarterWeights
from jurat.knowledge.indexing.terms import Language


@dataclass(frozen=True)
class TrainedStarter:
    model: StarterWeights
    without_fold: list[StarterWeights]


def train(starter: str, corpus: Corpus, synonyms: Synonyms) -> TrainedStarter:
    items = items_of(starter)
    labels = [corpus.labels_of(starter, item) for item in items]
    taught = [
        it if it.trust[~corpus.is_example].any() else with_guesses(corpus, it, starter) for it in labels
    ]
    folds = [[fit_ranker(corpus, it, corpus.folds != fold) for it in taught] for fold in range(FOLDS)]
    held_out, marks = np.zeros((2, len(items), len(corpus.owners)))
    for fold, rankers in enumerate(folds):
        rows = np.flatnonzero(corpus.folds == fold)
        products = corpus.rows[rows] @ np.stack([it.weights for it in rankers], axis=1)
        held_out[:, rows] = (products + [it.intercept for it in rankers]).T
        marks[:, rows] = [[it.mark] for it in rankers]
    contracts, sentences = [], []
    for place, (item, known, rivals) in enumerate(zip(items, labels, rivals_of(held_out), strict=True)):
        log_odds = np.where(corpus.is_body, held_out[place] + marks[place] * known.is_marked, NOTHING)
        scores = ItemScores(log_odds, known.is_marked, known.is_ignored, rivals)
        contracts += contract_cases(corpus, place, item.id, known, scores) if known is taught[place] else []
        sentences += sentence_cases(corpus, place, known, scores)
    short = fit_short(sentences, len(items))

    def model_of(rankers: Sequence[Ranker], without: int | None) -> StarterWeights:
        return StarterWeights(
            [item.meaning for item in items],
            Language(playbook(starter).language),
            synonyms,
            corpus.hashes,
            sparse.csr_array(np.stack([it.weights for it in rankers])),
            np.array([it.intercept for it in rankers]),
            np.array([it.mark for it in rankers]),
            calibrate([it for it in contracts if it.fold != without], short, [it.id for it in items]),
            [None] * len(items),
        )

    # The mean of the folds' rankers scores as they did, so the second stage fits it too.
    means = [
        Ranker(
            pruned(corpus, np.mean([it.weights for it in each], axis=0)),
            float(np.mean([it.mark for it in each])),
            float(np.mean([it.intercept for it in each])),
        )
        for each in zip(*folds, strict=True)
    ]
    return TrainedStarter(model_of(means, None), [model_of(it, fold) for fold, it in enumerate(folds)])
