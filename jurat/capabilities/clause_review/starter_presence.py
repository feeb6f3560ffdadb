"""The starters' second stage: decides from the sentences' log-odds whether a text has a clause, and which."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.keyword_match import Scores

NOTHING = -12.0
"""The log-odds of a sentence that cannot be a clause, as a heading cannot."""
SIGNS = ("constant", "best", "marked", "ignored", "rival", "second", "third", "neighbours", "marks")
OF_ONE_SENTENCE = SIGNS.index("second")
"""How many of the signs are about the best sentence alone."""

_SURE = 0.5
"""Labels miss many true clauses, so over nine in ten finds above this chance are right."""
_SURE_IF_SHORT = 0.6
_SHORT = 20
"""The number of sentences at which a text stops being judged mostly as a few sentences would be."""
_OFFERED_IF_SHORT = 0.2
_FAINT = -6.0
_MOST_CITED = 5
_CLOSE_SECOND = 2.0
_WORTH_CITING = -2.5
_MOST_LIKELY = 8
_WORTH_CHECKING = -4.0


class ItemScores(NamedTuple):
    """What the first stage says of each sentence for one item."""

    log_odds: Scores
    is_marked: NDArray[np.bool_]
    is_ignored: NDArray[np.bool_]
    rivals: Scores
    """The highest log-odds that another item gives the sentence."""

    def signs(self) -> NDArray[np.float64]:
        """Returns the values of `SIGNS`."""
        at = int(self.log_odds.argmax())
        third, second = np.sort(np.append(self.log_odds, [NOTHING] * 2))[-3:-1].clip(_FAINT)
        around = special.expit(self.log_odds[max(0, at - 2) : at + 3]).sum() - special.expit(
            self.log_odds[at]
        )
        alone = [1, self.log_odds[at] / 2, self.is_marked[at], self.is_ignored[at]]
        rival = special.expit(self.rivals[at] - self.log_odds[at])
        return np.array([*alone, rival, second / 4, third / 4, around, min(self.is_marked.sum(), 3) / 3])

    def best(self, count: int) -> list[int]:
        order: list[int] = np.argsort(-self.log_odds, kind="stable")[:count].tolist()
        return [at for at in order if self.log_odds[at] > NOTHING]

    def cited(self) -> tuple[int, ...]:
        least = min(self.log_odds.max() - _CLOSE_SECOND, _WORTH_CITING)
        return tuple(at for at in self.best(_MOST_CITED) if self.log_odds[at] >= least)


class Calibration(NamedTuple):
    """One item's logistic coefficients for `SIGNS`."""

    short: NDArray[np.float64]
    """That a text of a few sentences has the clause. They are fitted on example sentences."""
    present: NDArray[np.float64]
    """That a whole contract has the clause."""
    first_is_right: NDArray[np.float64]
    """That a whole contract's best sentence is part of the clause."""
    threshold: float
    """The chance from which a whole contract's passage is offered."""

    def decide(self, scores: ItemScores, *, is_amendment: bool = False) -> ClauseCandidate:
        if not (cited := scores.cited()):
            return ClauseCandidate()
        # How often whole contracts have a clause says nothing of an amendment, or of a few sentences.
        brevity = 1 if is_amendment else math.exp(-((len(scores.log_odds) / _SHORT) ** 2))
        signs = scores.signs()
        chance, first_is_right = (
            float(special.expit((brevity * self.short + (1 - brevity) * whole) @ signs))
            for whole in (self.present, self.first_is_right)
        )
        if chance < brevity * _OFFERED_IF_SHORT + (1 - brevity) * self.threshold:
            return ClauseCandidate(nearest=cited[0], chance=chance)
        others = scores.best(len(cited) + _MOST_LIKELY)[len(cited) :]
        likely = tuple(at for at in others if scores.log_odds[at] >= _WORTH_CHECKING)
        is_sure = first_is_right >= brevity * _SURE_IF_SHORT + (1 - brevity) * _SURE
        return ClauseCandidate(cited, is_sure, chance=chance, likely=likely)


def coefficients_of(**weights: float) -> NDArray[np.float64]:
    return np.array([weights.get(sign, 0) for sign in SIGNS], float)


_BEST_ALONE = coefficients_of(best=2)
BY_BEST_SENTENCE = Calibration(_BEST_ALONE, _BEST_ALONE, _BEST_ALONE, _OFFERED_IF_SHORT)
"""Takes the best sentence's chance for the text's."""


def rivals_of(log_odds: Scores) -> Scores:
    """Returns, for each item (a row) and sentence, the highest log-odds of the other items."""
    second, best = np.sort(np.vstack([log_odds, np.full(log_odds.shape[1], NOTHING)]), axis=0)[-2:]
    rivals: Scores = best - (best - second) * (log_odds == best)
    return rivals
