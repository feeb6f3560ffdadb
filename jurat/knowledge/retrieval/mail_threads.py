"""Puts an email's reply before the older text that it quotes, which often matches a question better."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jurat.infra.ids import VersionId
from jurat.knowledge.extraction import QUOTED_MESSAGE
from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.terms import content_terms
from jurat.knowledge.retrieval.scope import Scores
from jurat.text.amounts import find_amounts
from jurat.text.dates import find_dates
from jurat.text.periods import find_periods

_QUOTED = re.compile(rf"(?:(.+), )?{QUOTED_MESSAGE} (\d+)")
_HEADER = re.compile(
    r"(?im)^[> ]*(?:(?:from|to|cc|bcc|date|sent|subject|[发收]件人|发送时间|主题) ?[:：].*"
    r"|.{0,300}(?:wrote|写道)[:：]\s*)$"
)
_LEAD = 0.001
_HITS = 16
_MOST_CHUNKS = 40


class MailText(NamedTuple):
    version_id: VersionId
    part: str | None
    text: str
    score: float

    @property
    def thread(self) -> tuple[VersionId, str | None]:
        quoted = _QUOTED.fullmatch(self.part or "")
        return self.version_id, quoted[1] if quoted else self.part

    @property
    def age(self) -> int:
        """0 for a reply and for any text that is no email, 1 for the message that it quotes, and so on."""
        quoted = _QUOTED.fullmatch(self.part or "")
        return int(quoted[2]) if quoted else 0


def scores_with_replies_first(texts: Sequence[MailText], question: str) -> list[float]:
    """Returns the scores, with the best of each later message just above any quoted text that it bears on."""
    scores, asked = [it.score for it in texts], set(content_terms(question))
    for quoted in (it for it in texts if it.age):
        best: dict[int, int] = {}
        for at, later in sorted(enumerate(texts), key=lambda pair: -pair[1].score):
            is_later = later.thread == quoted.thread and later.age < quoted.age
            if is_later and later.age not in best and _bears_on(later.text, quoted.text, asked):
                best[later.age] = at
        for age, at in best.items():
            scores[at] = max(scores[at], quoted.score + _LEAD * (quoted.age - age))
    return scores


def replies_first(index: Index, scores: Scores, question: str, limit: int) -> Scores:
    """Reorders ranked chunks. A reply is added if it was not found, as "Make it £45,000" may not be."""
    best = list(scores)[: max(limit, _HITS)]
    quoted = [hit for hit in best if _QUOTED.fullmatch(index.chunk(hit).location.part or "")]
    if not quoted:
        return scores
    openings = (ChunkId(it) for hit in quoted for it in index.siblings(hit)[:_MOST_CHUNKS])
    chunks = {hit: index.chunk(hit) for hit in dict.fromkeys([*quoted, *openings])}
    unranked = min(scores.values()) - 1
    texts = [
        MailText(index.entry(hit).version_id, chunk.location.part, chunk.terms, scores.get(hit, unranked))
        for hit, chunk in chunks.items()
    ]
    raised = zip(chunks, scores_with_replies_first(texts, question), strict=True)
    merged = {**scores, **{hit: score for hit, score in raised if score > scores.get(hit, unranked + 0.5)}}
    return dict(sorted(merged.items(), key=lambda pair: -pair[1]))


def _bears_on(later: str, quoted: str, asked: set[str]) -> bool:
    """Whether a later text has a word of the question, or a figure of a kind that the quoted text has."""
    later, quoted = _HEADER.sub("", later), _HEADER.sub("", quoted)
    return not asked.isdisjoint(content_terms(later)) or any(
        find(quoted) and find(later) for find in (find_amounts, find_dates, find_periods)
    )
