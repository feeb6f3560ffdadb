"""Two configurations' scores on the same cases, with 95% confidence intervals from a paired bootstrap."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

_RESAMPLES = 2000
_LEAST_GROUPS = 10

Scores = Mapping[str, float]


class Estimate(BaseModel, frozen=True):
    value: float
    low: float
    high: float


class Comparison(BaseModel, frozen=True):
    cases: int
    a: Estimate
    b: Estimate
    difference: Estimate
    """`b` less `a`."""
    higher: Literal["a", "b"] | None
    """None where the interval has zero in it, or the cases are too few to tell."""


def _estimate(values: NDArray[np.float64]) -> Estimate:
    """The first value is of the cases as they are, and the rest of the resamples."""
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return Estimate(value=round(values[0], 4), low=round(low, 4), high=round(high, 4))


def compare(pairs: Sequence[tuple[Scores, Scores]], groups: Sequence[Hashable]) -> dict[str, Comparison]:
    """Cases of one group, such as one contract, are not independent, and are resampled together."""
    places = {group: place for place, group in enumerate(dict.fromkeys(groups))}
    drawn = np.random.default_rng(0).multinomial(len(places), [1 / len(places)] * len(places), _RESAMPLES)
    weights = np.vstack([np.ones(len(places)), drawn])
    means, counts = {}, {}
    for name in sorted({name for a, b in pairs for name in a.keys() & b.keys()}):
        sums = np.zeros((len(places), 3))
        for (a, b), group in zip(pairs, groups, strict=True):
            sums[places[group]] += (a[name], b[name], 1) if name in a and name in b else 0
        totals, counts[name] = weights @ sums, sums[:, 2]
        with np.errstate(invalid="ignore"):
            means[name] = totals[:, :2] / totals[:, 2:]
    if {"cited_right", "abstained_right"} <= means.keys():
        means["balanced"] = (means["cited_right"] + means["abstained_right"]) / 2
        counts["balanced"] = counts["cited_right"] + counts["abstained_right"]
    compared = {}
    for name, both in means.items():
        gap, is_enough = _estimate(both[:, 1] - both[:, 0]), np.count_nonzero(counts[name]) >= _LEAST_GROUPS
        compared[name] = Comparison(
            cases=int(counts[name].sum()),
            a=_estimate(both[:, 0]),
            b=_estimate(both[:, 1]),
            difference=gap,
            higher=None if not is_enough or gap.low <= 0 <= gap.high else "b" if gap.low > 0 else "a",
        )
    return compared
