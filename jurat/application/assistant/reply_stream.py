"""Streams a turn's reply. Tokens can be lost in transit, so the journal's text is final."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing
from typing import Any

from jurat.application.assistant.graphs import SPEAKER
from jurat.application.runs.event_stream import RunEventStream
from jurat.application.runs.service import RunService
from jurat.assistant.events import OpenView, Pause, TextDelta, TextReset, TurnEnded
from jurat.infra.ids import RunId
from jurat.runtime.history import Event
from jurat.runtime.messages import text_of
from jurat.runtime.states import EventKind, RunStatus
from jurat.runtime.views import RunView
from jurat.security import Principal

_UNFINISHED = {
    RunStatus.WAITING_APPROVAL: "That needs an approval first. It is waiting in the inbox.",
    RunStatus.WAITING_INPUT: "That needs an answer first. It is waiting in the inbox.",
    RunStatus.WAITING_RECONCILIATION: "I cannot tell yet whether that was done. I will say when I know.",
    RunStatus.CANCELLED: "That was cancelled.",
}

Piece = TextDelta | TextReset | Pause | OpenView


def result_of(view: RunView) -> str:
    if view.status is RunStatus.FAILED:
        return f"That failed. {view.error or ''}".strip()
    output: Any = view.output
    is_retrieval = isinstance(output, dict) and "readiness" in output
    if is_retrieval and output.get("notice") and not output.get("abstained"):
        is_whole = output["readiness"]["outcome"] == "READY"
        return text_of(output) + ("" if is_whole else f"\n\n{output['notice']}")
    return _UNFINISHED.get(view.status) or text_of(output)


class _Draft:
    """The texts of the turn's model calls, one after another."""

    def __init__(self) -> None:
        self._calls: dict[str, str] = {}
        self.latest = ""

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, self._calls.values()))

    def becomes(self, call: str, text: str) -> Iterator[Piece]:
        self.latest = call
        if not text.startswith(self._calls.get(call, "")):
            del self._calls[call]
            yield TextReset(text=self.text)
        before = len(self.text)
        self._calls[call] = text
        if added := self.text[before:]:
            yield TextDelta(text=added)

    def take(self, event: Event) -> Iterator[Piece]:
        call, output = event.get("node", ""), event.get("output")
        if call.rpartition("/")[0] != SPEAKER:
            return
        if event["type"] == "token":
            yield from self.becomes(call, self._calls.get(call, "") + event["text"])
        elif event["type"] == "reset":
            yield from self.becomes(call, "")
        elif event["type"] == EventKind.CALL_FINISHED and "finish_reason" in event:
            yield from self.becomes(call, output.get("content", "") if output else self._calls.get(call, ""))
            yield Pause()
        elif event["type"] == EventKind.CALL_FINISHED and event["tool"] == "jurat_open_view" and output:
            yield OpenView(view=output["view"])


async def reply_of(
    run_service: RunService, event_stream: RunEventStream, principal: Principal, run: RunId
) -> AsyncGenerator[Piece | TurnEnded, None]:
    draft = _Draft()
    async with aclosing(event_stream.events(principal, run)) as events:
        async for event in events:
            for piece in draft.take(event):
                yield piece
            if await run_service.waits_for_person(principal, run, event):
                break
    view = await run_service.view(principal, run)
    for piece in draft.becomes(draft.latest if view.status is RunStatus.COMPLETED else "", result_of(view)):
        yield piece
    yield TurnEnded(run=run, status=view.status, reply=draft.text)
