"""The states of runs and steps, and the events that move them."""

from enum import StrEnum


class RunStatus(StrEnum):
    CREATED = "CREATED"
    PLANNING = "PLANNING"
    RUNNING = "RUNNING"
    WAITING_APPROVAL = "WAITING_APPROVAL"
    WAITING_INPUT = "WAITING_INPUT"
    WAITING_RECONCILIATION = "WAITING_RECONCILIATION"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"
    ABSTAINED = "ABSTAINED"


ENDED = frozenset({RunStatus.COMPLETED, RunStatus.FAILED, RunStatus.CANCELLED, RunStatus.ABSTAINED})


class StepStatus(StrEnum):
    PENDING = "PENDING"
    RUNNING = "RUNNING"
    ACCEPTED = "ACCEPTED"
    SKIPPED = "SKIPPED"
    WAITING = "WAITING"
    RETRYABLE_FAILURE = "RETRYABLE_FAILURE"
    REPLAN_REQUIRED = "REPLAN_REQUIRED"
    TERMINAL_FAILURE = "TERMINAL_FAILURE"


SETTLED = frozenset({StepStatus.ACCEPTED, StepStatus.SKIPPED, StepStatus.TERMINAL_FAILURE})


class EventKind(StrEnum):
    """An event's `type`. These names and their fields are a stored format."""

    PLAN_ACTIVATED = "plan.activated"
    STEP_STARTED = "step.started"
    STEP_RESUMED = "step.resumed"
    STEP_ACCEPTED = "step.accepted"
    STEP_SKIPPED = "step.skipped"
    STEP_WAITING = "step.waiting"
    STEP_RETRYING = "step.retrying"
    STEP_FAILED = "step.failed"
    CALL_STARTED = "call.started"
    CALL_FINISHED = "call.finished"
    REQUEST_OPENED = "request.opened"
    REQUEST_CLOSED = "request.closed"
    RUN_WAITING = "run.waiting"
    RUN_ENDED = "run.ended"


STEP_STATUS_AFTER = {
    EventKind.STEP_STARTED: StepStatus.RUNNING,
    EventKind.STEP_RESUMED: StepStatus.RUNNING,
    EventKind.STEP_ACCEPTED: StepStatus.ACCEPTED,
    EventKind.STEP_SKIPPED: StepStatus.SKIPPED,
    EventKind.STEP_WAITING: StepStatus.WAITING,
    EventKind.STEP_RETRYING: StepStatus.RETRYABLE_FAILURE,
    EventKind.STEP_FAILED: StepStatus.TERMINAL_FAILURE,
}
