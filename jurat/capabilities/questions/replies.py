"""The answer to one part of a question, before it becomes a column's cell or a line of an answer."""

from dataclasses import dataclass

from jurat.capabilities.questions.parsed_question import ParsedQuestion
from jurat.capabilities.questions.summaries import say
from jurat.capabilities.tasks import FindingStatus, Span


@dataclass(frozen=True)
class Reply:
    status: FindingStatus
    value: str | None = None
    summary: str = ""
    spans: tuple[Span, ...] = ()
    nearest: tuple[Span, ...] = ()
    is_quotation: bool = False
    """Whether the value is only the words of the first span."""


def found(value: str, spans: tuple[Span, ...], summary: str = "") -> Reply:
    return Reply(FindingStatus.FOUND, value[:2000], summary, tuple(dict.fromkeys(spans)))


def unclear(question: ParsedQuestion, reason: str, *spans: Span) -> Reply:
    return Reply(FindingStatus.UNCLEAR, summary=say(question.language, reason), spans=spans)
