"""Walks a graph: runs the ready steps in parallel, and skips those that the journal has finished."""

import asyncio
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

from jurat.infra.tasks import stop
from jurat.runtime import steps
from jurat.runtime.context import NodeCode, RunContext, Scope, StepContext, Stopped
from jurat.runtime.inbox import Waiting
from jurat.runtime.plans import ABSTAINED, FAILED, Plan, Step
from jurat.runtime.ready_steps import ReadySteps
from jurat.runtime.states import SETTLED, EventKind, RunStatus, StepStatus


async def walk(run: RunContext, codes: Mapping[str, NodeCode], plan: Plan, prefix: str, scope: Scope) -> Any:
    walker = _Walker(run, codes, plan, prefix, scope)
    try:
        return await walker.walk()
    finally:
        if walker.running:
            await stop(*walker.running)


class _Walker:
    def __init__(
        self, run: RunContext, codes: Mapping[str, NodeCode], plan: Plan, prefix: str, scope: Scope
    ) -> None:
        self._run = run
        self._codes = codes
        self._plan = plan
        self._prefix = prefix
        self._scope = dict(scope)
        self._inner = partial(walk, run, codes)
        self._schedule = ReadySteps(plan)
        self._accepted: set[str] = set()
        self._waiting: dict[Step, Waiting] = {}
        self._signals = run.signals
        self._stopped: Stopped | None = None
        self.running: dict[asyncio.Task[None], Step] = {}

    async def walk(self) -> Any:
        while True:
            ready = await self._ready()
            if len(ready) == 1 and not self.running and not self._waiting:
                # A chain needs no task of its own for each step.
                await self._perform(ready[0])
                continue
            self.running |= {asyncio.create_task(self._perform(step)): step for step in ready}
            if not self.running:
                break
            await self._next_change()
        if self._stopped and not any(
            RunStatus.WAITING_RECONCILIATION in waiting.reasons for waiting in self._waiting.values()
        ):
            if self._waiting:
                await self._run.inbox.withdraw(self._prefix.removesuffix("/") or None)
            raise self._stopped
        if self._stopped:
            # A failure is not reported while a write beside it is in doubt.
            raise Waiting([RunStatus.WAITING_RECONCILIATION])
        if self._waiting:
            raise Waiting(reason for waiting in self._waiting.values() for reason in waiting.reasons)
        return next((self._scope[name] for name in self._plan.results if name in self._accepted), None)

    async def _ready(self) -> list[Step]:
        """Returns the steps to run now. After a failure no new step starts, and running ones finish."""
        ready, states = [], self._run.history.steps
        while self._schedule.decided:
            step = self._schedule.decided.popleft()
            state = states.get(self._prefix + step.node.id)
            if state and state.status in SETTLED:
                await self._settle(step)
            elif not self._schedule.is_skipped(step):
                ready.append(step)
            elif not self._stopped:
                self._run.journal.append(EventKind.STEP_SKIPPED, node=self._prefix + step.node.id)
                await self._settle(step)
        if self._stopped:
            # Replayed after a wait, a step that was in doubt is still looked at.
            return [step for step in ready if self._prefix + step.node.id in states]
        return ready

    async def _perform(self, step: Step) -> None:
        name = step.node.id
        taken = self._schedule.taken.get(name, [])
        ctx = StepContext(self._run, step, self._prefix + name, self._scope, taken, self._inner)
        try:
            async with nullcontext() if step.inner else self._run.share.steps:
                await steps.perform(ctx, self._codes[step.node.kind])
        except Waiting as waiting:
            self._waiting[step] = waiting
        else:
            self._schedule.decided.append(step)

    async def _next_change(self) -> None:
        """Waits until a step ends or waits, or a person answers one that waits while others still run."""
        signal = asyncio.create_task(self._run.signal_after(self._signals)) if self._waiting else None
        try:
            done, _ = await asyncio.wait(
                [*self.running, *filter(None, [signal])], return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            if signal:
                signal.cancel()
        for task in done & self.running.keys():
            del self.running[task]
            task.result()
        if signal in done:
            self._signals = self._run.signals
            woken, self._waiting = self._waiting, {}
            await self._run.inbox.refresh()
            self._schedule.decided += woken

    async def _settle(self, step: Step) -> None:
        name = step.node.id
        state = self._run.history.steps[self._prefix + name]
        label = state.last.get("label")
        if state.status is StepStatus.TERMINAL_FAILURE:
            label, output = FAILED, {"error": state.last["error"]}
        else:
            output = await self._run.values.output_of(state.last)
        self._scope[name] = output
        if state.status is StepStatus.ACCEPTED:
            self._accepted.add(name)
        if label in (FAILED, ABSTAINED) and not any(edge.when == label for edge in step.outgoing):
            if label == FAILED and not (self._stopped and self._stopped.error):
                self._stopped = Stopped(RunStatus.FAILED, f"Node {name!r}: {output['error']}")
            self._stopped = self._stopped or Stopped(RunStatus.ABSTAINED, output=output)
        else:
            self._schedule.settle(step, label, skipped=state.status is StepStatus.SKIPPED)
