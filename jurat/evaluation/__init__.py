"""Owns runs' grades, labelled sets and their measures, experiments, and the record of each evaluation.

It calls nothing: whoever runs the queries hands it their results.
"""

from jurat.evaluation.measures import Result, Span, score
from jurat.evaluation.sets import LabelledSet, SetDocument, SetQuery

__all__ = ["LabelledSet", "Result", "SetDocument", "SetQuery", "Span", "score"]
