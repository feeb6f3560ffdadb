"""Owns runs' grades, labelled sets and their measures, experiments, and the record of each evaluation.

It calls nothing: whoever runs the queries hands it their results.
"""

from jurat.evaluation.measures import QueryResult, ScoredSpan, score
from jurat.evaluation.sets import LabelledSet, SetDocument, SetQuery

__all__ = ["LabelledSet", "QueryResult", "ScoredSpan", "SetDocument", "SetQuery", "score"]
