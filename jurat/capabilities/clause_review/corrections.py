"""Learns what to add to a shipped model's log-odds so that it agrees with a tenant's labels."""

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy import special

from jurat.capabilities.clause_review.features import Rows
from jurat.capabilities.clause_review.keyword_match import Scores

_FIRMNESS = 0.05
"""How strongly the correction is pulled to zero. Sentences unlike any that was labelled keep their score."""
_HARD_NEGATIVES = 1500
_MARGIN = 3.0
"""A sentence is offered at well under even odds, so one that is not the clause must score this much lower."""
_TRUST_IF_PRESENT = 0.25
"""The weight of the other sentences of a contract that has the clause, since labellers miss second ones."""


def fit_correction(
    rows: Rows,
    shipped: Scores,
    contracts: NDArray[np.intp],
    positives: NDArray[np.intp],
    negatives: NDArray[np.intp],
) -> NDArray[np.float32]:
    """Fits a logistic model with the `shipped` log-odds as its offset. `contracts` has each row's example."""
    weights = np.zeros(rows.shape[1], np.float32)
    # Only a sentence that scores well, or is like a labelled clause, can become a false find.
    likeness = (rows @ rows[positives].sum(axis=0))[negatives]
    hard = [
        negatives[np.argsort(-it, kind="stable")[:_HARD_NEGATIVES]] for it in (shipped[negatives], likeness)
    ]
    negatives = np.union1d(*hard)
    chosen = np.r_[positives, negatives]
    columns = np.unique(rows[chosen].indices)
    if not len(columns):
        return weights
    truth = np.arange(len(chosen)) < len(positives)
    design, offsets = rows[chosen][:, columns], shipped[chosen] + _MARGIN * ~truth
    importance = np.r_[
        1 / np.bincount(contracts[positives])[contracts[positives]],
        np.where(np.isin(contracts[negatives], contracts[positives]), _TRUST_IF_PRESENT, 1),
    ]
    weights[columns] = fit_offset_model(design, offsets, truth, importance, _FIRMNESS)
    return weights


def fit_offset_model(
    design: Rows, offsets: Scores, truth: NDArray[np.bool_], importance: Scores, firmness: float
) -> Scores:
    """Returns the weights of a logistic model that adds to `offsets`. `firmness` pulls them to zero."""

    def loss(guess: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = offsets + design @ guess
        misfit = importance @ (np.logaddexp(0, logits) - truth * logits) + firmness * guess @ guess / 2
        return misfit, design.T @ (importance * (special.expit(logits) - truth)) + firmness * guess

    found: Scores = scipy.optimize.minimize(
        loss, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B", tol=1e-4
    ).x
    return found
