"""The learned model's first stage: a linear score of each sentence for an item. Zero is the boundary."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from jurat.capabilities.clause_review.features import Rows
from jurat.capabilities.clause_review.keyword_match import Scores

_HARD_NEGATIVES = 300
_OTHER_NEGATIVES = 700
_MARK = 0.3
_TRUST_IN_ABSENCE = 4
"""The extra weight of negatives from contracts labelled absent, since labellers miss second passages."""


@dataclass(frozen=True)
class Ranker:
    weights: NDArray[np.float32]
    mark: float
    """The weight of a match with the item's `look_for`."""
    intercept: float


class Corpus:
    def __init__(self, rows: Rows, contracts: NDArray[np.intp]) -> None:
        self.rows = rows
        self.contracts = contracts
        """The example that each row is from."""
        self._mean = rows.mean(axis=0)
        self._frequency = (np.bincount(rows.indices, minlength=rows.shape[1]) + 1) / (rows.shape[0] + 2)

    def fit(
        self, wording: Rows, marks: Scores, positives: NDArray[np.intp], negatives: NDArray[np.intp]
    ) -> Ranker:
        if not len(negatives):
            return Ranker(np.zeros(self.rows.shape[1], np.float32), 0, 0)
        examples = sparse.vstack([self.rows[positives], wording], "csr")
        likeness = self.rows @ (examples.mean(axis=0) - self._mean)
        negatives = _sample(negatives, likeness + 10 * marks)
        rows = sparse.vstack([examples, self.rows[negatives]], "csr")
        columns, indices = np.unique(rows.indices, return_inverse=True)
        count = examples.shape[0]
        # Terms are stretched by how much more or less often the clause has them than other text does.
        frequency = self._frequency[columns]
        within = (np.bincount(indices[: examples.nnz], minlength=len(columns)) + 5 * frequency) / (count + 5)
        stretch = np.sqrt(np.abs(np.log(within / frequency)) + 0.3)
        values = rows.data * stretch[indices]
        scale = np.sqrt(count / max((values[: examples.nnz] ** 2).sum(), 1))
        narrow = sparse.csr_array((values * scale, indices.astype(np.int32), rows.indptr.astype(np.int32)))
        marked = _MARK * np.r_[marks[positives], 1, marks[negatives]]
        has_clause = np.isin(self.contracts[negatives], self.contracts[positives])
        importance = np.r_[
            np.r_[self._shares(positives, likeness), 1] * np.sqrt(len(negatives) / count),
            np.where(has_clause, 1 / _TRUST_IN_ABSENCE, _TRUST_IN_ABSENCE),
        ]
        machine = LinearSVC(C=0.4, dual=True, tol=0.01, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            machine.fit(
                sparse.hstack([narrow, sparse.csr_array(marked[:, None])], "csr"),
                np.arange(rows.shape[0]) < count,
                importance,
            )
        weights = np.zeros(self.rows.shape[1], np.float32)
        weights[columns] = machine.coef_[0, :-1] * stretch * scale
        return Ranker(weights, _MARK * float(machine.coef_[0, -1]), float(machine.intercept_[0]))

    def _shares(self, positives: NDArray[np.intp], likeness: Scores) -> Scores:
        """Weights the positives so that contracts count about equally, each by its most typical sentence."""
        if not len(positives):
            return np.zeros(0)
        contracts, alike = self.contracts[positives], np.maximum(likeness[positives], 1e-6)
        best = np.zeros(contracts.max() + 1)
        np.maximum.at(best, contracts, alike)
        shares: Scores = (alike / best[contracts]) ** 3 * np.bincount(contracts)[contracts] ** -0.7
        shares /= shares.mean()
        return shares


def _sample(negatives: NDArray[np.intp], likeness: Scores) -> NDArray[np.intp]:
    """Samples negatives: those most like the clause, and an even spread of the rest."""
    ordered = negatives[np.argsort(-likeness[negatives], kind="stable")]
    rest = ordered[_HARD_NEGATIVES:]
    spread = np.linspace(0, len(rest) - 1, min(len(rest), _OTHER_NEGATIVES)).astype(np.intp)
    return np.concatenate([ordered[:_HARD_NEGATIVES], rest[spread]])
