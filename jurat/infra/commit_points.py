"""Named fault points around commits, at which a test can pause a process and kill it or others."""

import os
import signal
from contextlib import suppress
from enum import StrEnum
from pathlib import Path


class Point(StrEnum):
    RUN_QUEUED = "run-queued"
    CALL_JOURNALLED = "call-journalled"
    ACTION_PREPARED = "action-prepared"
    APPROVAL_GRANTED = "approval-granted"
    DECISION_RECORDED = "decision-recorded"
    ATTEMPT_COMMITTED = "attempt-committed"
    REQUEST_SENT = "request-sent"
    ENDING_COMMITTED = "ending-committed"
    RESULT_RETURNED = "result-returned"
    LOOKUP_ANSWERED = "lookup-answered"
    FINDING_COMMITTED = "finding-committed"
    ROW_READ = "row-read"
    ROW_COMMITTED = "row-committed"
    CITATIONS_VERIFIED = "citations-verified"
    ADMISSION_COMMITTED = "admission-committed"


OF_MATTERS = (Point.ROW_READ, Point.ROW_COMMITTED, Point.CITATIONS_VERIFIED, Point.ADMISSION_COMMITTED)
OF_WRITES = tuple(point for point in Point if point not in OF_MATTERS)


class CommitPoints:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def reached(self, point: Point) -> None:
        """Pauses this process if the folder has a file named for the point, and adds its pid to the name."""
        if self._folder:
            with suppress(FileNotFoundError):
                (self._folder / point).rename(self._folder / f"{point}.{os.getpid()}")
                signal.raise_signal(signal.SIGSTOP)
