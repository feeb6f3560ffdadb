"""Rule-based clause review from an item's keywords and question. It needs no labels and no model."""

import numpy as np

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.findings import review
from jurat.capabilities.clause_review.keyword_match import fit_of, share_of, topic_of, under_heading
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Candidate, Task
from jurat.models import Encoding

_MOST_CITED = 3
_LIKELY = 0.6
_POSSIBLE = 0.4
_CHANCE_IF_SURE = 0.75
_CHANCE_IF_UNSURE = 0.35


def provide(task: Task, encoding: Encoding) -> list[Candidate]:
    readings = [ParsedContract(text.text) for text in task.texts]
    return review(task, readings, lambda item, document: locate_by_wording(item, readings[document]))


def locate_by_wording(item: PlaybookItem, reading: ParsedContract) -> ClauseCandidate:
    fit, named = fit_of(item, reading), under_heading(item, reading)
    is_eligible = reading.is_body & ~fit.ignored
    title = share_of(topic_of(item.title), reading) if topic_of(item.title) else fit.topic
    likeness = (2 * fit.topic + title) / 3
    scores = (np.minimum(fit.marks, 1) + fit.marks / 4 + named / 2 + likeness) * is_eligible
    # A table's cells often have a clause's words without being the clause.
    scores *= np.where(reading.is_row, 0.8, 1)
    if item.look_for:
        # Whoever wrote the keywords knows the clause better than its question or a heading does.
        sure, possible = fit.marks > 0, (named == 1) | (likeness >= _LIKELY)
    else:
        sure, possible = (named == 1) | (likeness >= _LIKELY), likeness + named / 2 >= _POSSIBLE
    for is_sure, fitting in ((True, sure & is_eligible), (False, possible & is_eligible)):
        if fitting.any():
            best = np.argsort(-scores * fitting, kind="stable")[: _MOST_CITED if is_sure else 2]
            kept = [int(at) for at in best if fitting[at] and scores[at] >= 0.7 * scores[best[0]]]
            return ClauseCandidate(
                tuple(kept), is_sure, chance=_CHANCE_IF_SURE if is_sure else _CHANCE_IF_UNSURE
            )
    closeness = (likeness + named + fit.ignored / 10) * reading.is_body
    return ClauseCandidate(nearest=int(closeness.argmax()) if closeness.any() else None)
