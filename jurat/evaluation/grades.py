"""Grades a provider on labelled cases, and says whether that qualifies it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Literal

from pydantic import BaseModel

from jurat.evaluation.measures import ScoredSpan, touches

Measure = Literal["balanced", "accuracy", "cited_right", "f1"]

PASS_MARK = 0.75
LEAST_CASES = 20
LEAST_OF_A_KIND = 5


@dataclass(frozen=True)
class GivenAnswer:
    spans: Sequence[ScoredSpan]
    answer: str | None = None


@dataclass(frozen=True)
class GradedCase:
    ask: str
    expected: Sequence[GivenAnswer]
    given: Sequence[GivenAnswer]
    """The provider's answers. One that cites nothing says that the documents do not have it."""


class Grade(BaseModel, frozen=True):
    cases: int
    measure: Measure
    score: float | None
    """The value of `measure`. None if the cases lack a kind that the measure needs."""
    measures: dict[str, float]
    qualifies: bool | None
    """Whether the score reaches the pass mark. None if the cases are too few to tell."""
    recall: dict[str, float]
    """The recall of each ask that has enough positive cases."""


def _agree(given: GivenAnswer, expected: GivenAnswer) -> bool:
    return expected.answer is None or (given.answer or "").casefold() == expected.answer.casefold()


def _fits(given: GivenAnswer, expected: GivenAnswer) -> bool:
    return touches(given.spans, expected.spans) and _agree(given, expected)


def grade(measure: Measure, cases: Sequence[GradedCase]) -> Grade:
    marks: dict[str, list[bool]] = defaultdict(list)
    recalled: dict[str, list[bool]] = defaultdict(list)
    for case in cases:
        if measure == "f1":
            marks["recall"] += [any(_fits(it, wanted) for it in case.given) for wanted in case.expected]
            marks["precision"] += [any(_fits(it, wanted) for wanted in case.expected) for it in case.given]
            continue
        (expected,) = case.expected
        given = GivenAnswer(
            [span for it in case.given for span in it.spans], next((it.answer for it in case.given), None)
        )
        if expected.answer is not None:
            marks["accuracy"].append(_agree(given, expected))
        if expected.spans:
            marks["cited_right"].append(_fits(given, expected))
            recalled[case.ask].append(_fits(given, expected))
        else:
            marks["abstained_right"].append(not given.spans)
    measures = {name: mean(map(float, each)) for name, each in marks.items() if each}
    if {"cited_right", "abstained_right"} <= measures.keys():
        measures["balanced"] = (measures["cited_right"] + measures["abstained_right"]) / 2
    if "recall" in measures:
        recall, precision = measures["recall"], measures.get("precision", 0)
        measures["f1"] = 2 * recall * precision / (recall + precision or 1)
    kinds = {"balanced": ("cited_right", "abstained_right"), "f1": ("recall",)}.get(measure, (measure,))
    counts = [len(marks[kind]) for kind in kinds]
    is_enough = sum(counts) >= LEAST_CASES and min(counts) >= LEAST_OF_A_KIND
    measures = {name: round(value, 4) for name, value in sorted(measures.items())}
    return Grade(
        cases=sum(len(case.expected) for case in cases),
        measure=measure,
        score=measures.get(measure),
        measures=measures,
        qualifies=measures[measure] >= PASS_MARK if is_enough else None,
        recall={
            ask: round(mean(map(float, it)), 2) for ask, it in recalled.items() if len(it) >= LEAST_OF_A_KIND
        },
    )
