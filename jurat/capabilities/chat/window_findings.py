"""The model's findings for one ask in one window, with their quotations verified."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from jurat.capabilities.chat.model_calls import CheckedReply
from jurat.capabilities.chat.reply_schemas import (
    AnswerFinding,
    Answers,
    ClauseFinding,
    Clauses,
    Finding,
    Statements,
)
from jurat.capabilities.chat.windows import TextWindow, WindowedTexts, distinct
from jurat.capabilities.questions.chat_values import value_of
from jurat.capabilities.tasks import Ask, Span, TypedQuestion

ABSENT = ("not_found", "not_mentioned")
UNANSWERED = "unanswered"
UNVERIFIED_VALUE = "The model's answer is not borne out by the passage that it quoted."


@dataclass(frozen=True)
class WindowFinding:
    ask: str
    status: str
    """The status that the model gave. It counts only with a span."""
    spans: tuple[Span, ...] = ()
    value: str | None = None
    position_met: bool | None = None
    summary: str = ""
    fallback: int | None = None
    in_excerpt: bool = False
    """Whether the model was shown only some passages of the document."""

    @property
    def doubtful(self) -> bool:
        """Whether the model gave no verified quotation, and did not report an absence either."""
        return not self.spans and self.status not in ABSENT


def read_findings(
    sources: WindowedTexts, window: TextWindow, asks: Sequence[Ask], reply: Clauses | Answers | Statements
) -> CheckedReply[WindowFinding]:
    checked = CheckedReply[WindowFinding]()
    for ask in asks:
        findings = [it for it in reply.findings if it.ask == ask.id]
        if not findings:
            checked.faults.append(f"There is no finding for {json.dumps(ask.id, ensure_ascii=False)}.")
        checked.kept += [_finding(sources, window, ask, it, checked.faults) for it in findings]
    return checked


def settled(ask: Ask, attempts: Sequence[WindowFinding]) -> list[WindowFinding]:
    """Picks an ask's best findings across attempts. A claim dropped on retry does not prove absence."""
    own = [it for it in attempts if it.ask == ask.id]
    quoted = [it for it in own if it.spans]
    sound = [it for it in quoted if it.summary != UNVERIFIED_VALUE]
    return sound or quoted or own or [WindowFinding(ask.id, UNANSWERED)]


def _finding(
    sources: WindowedTexts, window: TextWindow, ask: Ask, finding: Finding, faults: list[str]
) -> WindowFinding:
    if finding.status in ABSENT:
        return WindowFinding(ask.id, finding.status)
    name = json.dumps(ask.id, ensure_ascii=False)
    located = {quote: sources.locate(window, quote) for quote in finding.quotes}
    faults += [window.misquoted(quote) for quote, span in located.items() if span is None]
    if not located:
        faults.append(f"The finding for {name} needs a quotation.")
    spans = distinct([span for span in located.values() if span])
    value, met, fallback = None, None, None
    if finding.status == "found" and isinstance(finding, ClauseFinding):
        met, fallback = finding.position_met, finding.fallback
    elif finding.status == "found" and isinstance(finding, AnswerFinding):
        question = ask if isinstance(ask, TypedQuestion) else TypedQuestion(id=ask.id, question=ask.question)
        value = value_of(question, finding.value, spans, sources)
        if spans and value is None:
            faults.append(f"The value for {name} must be of type {question.type}, and stated in its quotes.")
            return WindowFinding(ask.id, "unclear", spans, summary=UNVERIFIED_VALUE)
    summary = sources.summary(finding.summary, spans, ask.model_dump_json())
    return WindowFinding(ask.id, finding.status, spans, value, met, summary, fallback)
