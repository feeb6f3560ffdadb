"""A run's state, folded from its journal's events. The worker and the API share this code.

A *position* names a place in a run, whatever the attempt or the plan version: `pay`, `each/3/pay` for a
map's fourth item, `helper/2.0` for the first tool call of an agent's third turn.
"""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from jurat.infra.ids import VersionId
from jurat.runtime.states import SETTLED, STEP_STATUS_AFTER, EventKind, StepStatus

Event = dict[str, Any]

REVISION = "/revision-"
"""Joins a call's position and a revision number, in the position of each of its actions but the first."""


def top_of(position: str) -> str:
    return position.partition("/")[0]


def is_within(position: str, outer: str) -> bool:
    return position == outer or position.startswith(f"{outer}/")


@dataclass(slots=True)
class StepState:
    status: StepStatus = StepStatus.PENDING
    attempts: int = 0
    failures: int = 0
    last: Event = field(default_factory=dict)


class History:
    def __init__(self) -> None:
        self.length = 0
        self.plan: Event = {}
        self.steps: dict[str, StepState] = {}
        self.calls: dict[str, Event] = {}
        """The latest `call.started` or `call.finished` at each position."""
        self.requests: dict[str, Event] = {}
        """The latest `request.opened` or `request.closed` at each position."""
        self.assumed: dict[str, dict[str, str]] = {}
        """For each top-level node, the versions of all that it and its inner steps used."""
        self.wrote: set[str] = set()
        """The top-level nodes under which a write may have been sent."""
        self.rounds: dict[str, int] = {}
        """The plan version from which each replanned top-level node was done anew."""
        self.sources: dict[str, list[dict[str, Any]]] = {}
        self.untrusted = False
        """Whether any step has taken in text that an outsider could have written."""
        self.ending: Event = {}

    @property
    def read(self) -> set[VersionId]:
        names = (name.partition(":") for versions in self.assumed.values() for name in versions)
        return {VersionId(UUID(subject)) for kind, _, subject in names if kind in ("document", "recall")}

    @property
    def used_model(self) -> bool:
        return any(name.startswith("model:") for versions in self.assumed.values() for name in versions)

    def finished_call(self, position: str) -> Event | None:
        call = self.calls.get(position)
        return call if call and call["type"] == EventKind.CALL_FINISHED else None

    def apply(self, event: Event) -> None:
        self.length += 1
        kind = event["type"]
        # An error can quote a tool's reply.
        if "error" in event and self.calls.get(event.get("node", ""), {}).get("trusted") is False:
            self.untrusted = True
        if status := STEP_STATUS_AFTER.get(kind):
            state = self.steps.get(event["node"]) or self.steps.setdefault(event["node"], StepState())
            state.status, state.last = status, event
            if kind == EventKind.STEP_STARTED:
                state.attempts += 1
            elif kind == EventKind.STEP_RETRYING:
                state.failures += 1
        elif kind in (EventKind.CALL_STARTED, EventKind.CALL_FINISHED):
            self.calls[event["node"]] = event
            if event.get("writes"):
                self.wrote.add(top_of(event["node"]))
        elif kind in (EventKind.REQUEST_OPENED, EventKind.REQUEST_CLOSED):
            self.requests[event["node"]] = event
        elif kind == EventKind.PLAN_ACTIVATED:
            self._activate(event)
        elif kind == EventKind.RUN_ENDED:
            self._end(event)
        if "versions" in event:
            self.assumed.setdefault(top_of(event["node"]), {}).update(event["versions"])
        if "sources" in event:
            self.sources[event["node"]] = event["sources"]
        if event.get("untrusted"):
            self.untrusted = True

    def _activate(self, plan: Event) -> None:
        self.plan = plan
        redone = set(plan.get("redo", ()))
        self.rounds |= dict.fromkeys(redone, plan["version"])
        for recorded in (self.steps, self.calls, self.requests, self.assumed, self.sources) if redone else ():
            for position in [position for position in recorded if top_of(position) in redone]:
                if recorded is self.steps and position in redone:
                    attempts = self.steps[position].attempts
                    self.steps[position] = StepState(StepStatus.REPLAN_REQUIRED, attempts)
                else:
                    del recorded[position]

    def _end(self, ending: Event) -> None:
        self.ending = ending
        for state in self.steps.values():
            if state.status not in SETTLED:
                state.status = StepStatus.TERMINAL_FAILURE
                state.last = {"error": "It was stopped unfinished."}
