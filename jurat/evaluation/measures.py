"""The measures of search and answers on a labelled set."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import mean

from pydantic import BaseModel

from jurat.evaluation.sets import Label

_READING_BUDGETS = (2000, 8000)


class ScoredSpan(BaseModel, frozen=True):
    doc_id: str
    start: int
    end: int


class QueryResult(BaseModel, frozen=True):
    query_id: str
    hits: list[ScoredSpan]
    abstained: bool | None = None
    """Whether the answer abstained. None for a search."""


def _characters(spans: Iterable[ScoredSpan | Label], first: int | None = None) -> set[tuple[str, int]]:
    met = ((span.doc_id, offset) for span in spans for offset in range(span.start or 0, span.end or 0))
    return set(islice(met, first))


def _of_search(hits: Sequence[ScoredSpan], labels: Sequence[Label]) -> dict[str, float]:
    relevant = {label.doc_id for label in labels}
    if not relevant:
        return {}
    is_relevant = [document in relevant for document in dict.fromkeys(hit.doc_id for hit in hits)]
    discounts = [1 / math.log2(rank + 1) for rank in range(1, 11)]
    gain = sum(discount for discount, found in zip(discounts, is_relevant, strict=False) if found)
    values = {
        "ndcg@10": gain / sum(discounts[: len(relevant)]),
        "recall@5": sum(is_relevant[:5]) / len(relevant),
    }
    if wanted := _characters(labels):
        for budget in _READING_BUDGETS:
            values[f"span_recall@{budget}"] = len(wanted & _characters(hits, budget)) / len(wanted)
    return values


def _of_answer(result: QueryResult, labels: Sequence[Label]) -> dict[str, float]:
    if not labels:
        return {"abstained_right": float(bool(result.abstained))}
    return {"cited_right": float(touches(result.hits, labels) and not result.abstained)}


def touches(hits: Iterable[ScoredSpan], labels: Sequence[ScoredSpan | Label]) -> bool:
    """Whether the first 2,000 characters that the hits quote overlap a label."""
    left = _READING_BUDGETS[0]
    for hit in hits:
        end = min(hit.end, hit.start + left)
        left -= end - hit.start
        for label in labels:
            if label.doc_id == hit.doc_id and max(hit.start, label.start or 0) < min(end, label.end or 0):
                return True
    return False


def score(results: Sequence[QueryResult], labels: Iterable[Label]) -> dict[str, float]:
    by_query = defaultdict(list)
    for label in labels:
        by_query[label.query_id].append(label)
    values = defaultdict(list)
    for result in results:
        own = by_query[result.query_id]
        measured = _of_search(result.hits, own) if result.abstained is None else _of_answer(result, own)
        for name, value in measured.items():
            values[name].append(value)
    means = {name: mean(each) for name, each in values.items()}
    if "cited_right" in means and "abstained_right" in means:
        means["balanced"] = mean([means["cited_right"], means["abstained_right"]])
    return {"queries": len(results), **{name: round(means[name], 4) for name in sorted(means)}}
