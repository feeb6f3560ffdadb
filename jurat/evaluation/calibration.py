"""Calibrates a judge's scores to people's labels by isotonic regression, if that improves agreement."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from statistics import mean

from pydantic import BaseModel

from jurat.evaluation.answers import Band, band_of
from jurat.infra.database import Transaction

LEAST_LABELS = 20
MIDDLES: dict[Band, float] = {"ok": 0.875, "warn": 0.625, "poor": 0.25}
_FOLDS = 5

Curve = list[tuple[float, float]]


class Calibration(BaseModel, frozen=True):
    judge: str
    labels: int
    agreement_before: float
    agreement_after: float
    """The cross-validated share of answers that the curve puts in their label's band."""
    adopted: bool
    curve: Curve


def fit(pairs: Sequence[tuple[float, float]]) -> Curve:
    """Fits a monotonic curve by pooling adjacent violators."""
    pools: list[list[tuple[float, float]]] = []
    for _, same in groupby(sorted(pairs), key=lambda it: it[0]):
        pools.append(list(same))
        while len(pools) > 1 and mean(y for _, y in pools[-2]) >= mean(y for _, y in pools[-1]):
            last = pools.pop()
            pools[-1] += last
    points = {x: mean(y for _, y in pool) for pool in pools for x in (pool[0][0], pool[-1][0])}
    # The ends are pinned to 0 and 1, since the labels say nothing of scores beyond their range.
    return sorted(({0.0: 0.0, 1.0: 1.0} | points).items())


def apply(curve: Curve, score: float) -> float:
    if not curve:
        return score
    place = bisect_left(curve, score, key=lambda it: it[0])
    if place in (0, len(curve)):
        return curve[min(place, len(curve) - 1)][1]
    (left, low), (right, high) = curve[place - 1], curve[place]
    return low + (high - low) * (score - left) / (right - left)


def calibrate(judge: str, pairs: Sequence[tuple[float, float]]) -> Calibration:
    """Fits and cross-validates a curve on pairs of the judge's score and the label's."""
    curves = [fit([it for at, it in enumerate(pairs) if at % _FOLDS != fold]) for fold in range(_FOLDS)]
    before = mean(band_of(score) == band_of(label) for score, label in pairs)
    after = mean(
        band_of(apply(curves[at % _FOLDS], score)) == band_of(label)
        for at, (score, label) in enumerate(pairs)
    )
    return Calibration(
        judge=judge,
        labels=len(pairs),
        agreement_before=round(before, 4),
        agreement_after=round(after, 4),
        adopted=after > before,
        curve=fit(pairs) if after > before else [],
    )


async def keep(tx: Transaction, calibration: Calibration) -> None:
    sql = "INSERT INTO calibrations (judge, calibration) VALUES (%(judge)s, %(it)s)"
    await tx.run(sql, judge=calibration.judge, it=calibration.model_dump_json())


async def curve_of(tx: Transaction, judge: str) -> Curve:
    """Returns a judge version's latest curve, or an empty one. Another model or prompt inherits none."""
    sql = "SELECT calibration FROM calibrations WHERE judge = %(judge)s ORDER BY number DESC LIMIT 1"
    stored = await tx.value(sql, judge=judge)
    return Calibration.model_validate_json(stored).curve if stored else []
