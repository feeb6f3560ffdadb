"""Compares two configurations on the same cases, with 95% confidence intervals from a paired bootstrap."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

_RESAMPLES = 2000
_LEAST_GROUPS = 10

Scores = Mapping[str, float]
_Array = NDArray[Any]


class Estimate(BaseModel, frozen=True):
    value: float
    low: float
    high: float


class Comparison(BaseModel, frozen=True):
    cases: int
    a: Estimate
    b: Estimate
    difference: Estimate
    """The score of `b` minus that of `a`."""
    higher: Literal["a", "b"] | None
    """The side that scores higher. None if the interval includes zero, or the cases are too few."""


def _estimate(values: _Array) -> Estimate:
    """Returns the first value, with the 95% interval of the rest, which are from the resamples."""
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return Estimate(value=round(values[0], 4), low=round(low, 4), high=round(high, 4))


def compare(pairs: Sequence[tuple[Scores, Scores]], groups: Sequence[Hashable]) -> dict[str, Comparison]:
    """Compares each measure. A group's cases, such as one contract's, are resampled together.

    They are not independent of each other.
    """
    places = {group: place for place, group in enumerate(dict.fromkeys(groups))}
    chance = np.random.default_rng(0)
    drawn = chance.multinomial(len(places), [1 / len(places)] * len(places), _RESAMPLES)
    weights, signs = np.vstack([np.ones(len(places)), drawn]), chance.choice([-1, 1], drawn.shape)
    sums = {name: np.zeros((len(places), 3)) for a, b in pairs for name in a.keys() & b.keys()}
    for (a, b), group in zip(pairs, groups, strict=True):
        for name in a.keys() & b.keys():
            sums[name][places[group]] += a[name], b[name], 1
    parts = {name: [it] for name, it in sorted(sums.items())}
    if {"cited_right", "abstained_right"} <= sums.keys():
        parts["balanced"] = [sums["cited_right"], sums["abstained_right"]]
    return {name: _compared(each, weights, signs) for name, each in parts.items()}


def _compared(parts: Sequence[_Array], weights: _Array, signs: _Array) -> Comparison:
    """Compares the mean of some measures. Each has, by group, the sums of `a` and `b` and their count."""
    with np.errstate(invalid="ignore"):
        means = np.mean([(weights @ it[:, :2]) / (weights @ it[:, 2:]) for it in parts], axis=0)
    gap = _estimate(means[:, 1] - means[:, 0])
    # With few cases a bootstrap is overconfident, so the gap must also pass a permutation test.
    shares = np.sum([(it[:, 1] - it[:, 0]) / it[:, 2].sum() for it in parts], axis=0)
    is_rare = np.mean(np.abs(signs @ shares) >= abs(shares.sum()) - 1e-12) < 0.05
    is_shown = is_rare and min(np.count_nonzero(it[:, 2]) for it in parts) >= _LEAST_GROUPS
    return Comparison(
        cases=int(sum(it[:, 2].sum() for it in parts)),
        a=_estimate(means[:, 0]),
        b=_estimate(means[:, 1]),
        difference=gap,
        higher=None if not is_shown or gap.low <= 0 <= gap.high else "b" if gap.low > 0 else "a",
    )
