"""Works out which steps are ready, from a plan and how its steps ended. It has no I/O and no clock."""

from collections import deque

from jurat.runtime.plans import EXCEPTIONS, Plan, Step


def is_taken(when: str | None, label: str | None) -> bool:
    return label not in EXCEPTIONS if when is None else when == label


class ReadySteps:
    """Tracks ready steps. Once all its incoming edges settle, a step runs if one was taken, or it has none.

    It is fed one ending at a time, so that a step costs its edges and not the length of the journal.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._undecided: dict[str, int] = {}
        self.taken: dict[str, list[str]] = {}
        """For each step, the steps whose edges to it were taken."""
        self.decided = deque(step for step in plan.steps.values() if not step.sources)

    def is_skipped(self, step: Step) -> bool:
        return bool(step.sources) and step.node.id not in self.taken

    def settle(self, step: Step, label: str | None, *, skipped: bool = False) -> None:
        for edge in step.outgoing:
            target = self._plan.steps[edge.to]
            if not skipped and is_taken(edge.when, label):
                self.taken.setdefault(edge.to, []).append(edge.source)
            left = self._undecided[edge.to] = self._undecided.get(edge.to, len(target.sources)) - 1
            if not left:
                self.decided.append(target)
