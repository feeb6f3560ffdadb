"""Runs one step until it ends or waits: attempts, time-outs and retries. This is the one retry layer."""

import asyncio
import logging
import random

from jurat.infra import traces
from jurat.infra.errors import JuratError, TooLarge, Unavailable
from jurat.infra.settings import MEGABYTE
from jurat.runtime.context import NodeCode, StepContext, StepResult
from jurat.runtime.graphs import RetriedNode
from jurat.runtime.history import StepState
from jurat.runtime.inbox import Waiting
from jurat.runtime.states import EventKind, RunStatus, StepStatus

log = logging.getLogger(__name__)

MAX_EVENTS = 200_000
MAX_RUN_MB = 256
# Without this limit, a step that always kills its worker would take other runs down for ever.
MAX_INTERRUPTIONS = 20
FIRST_BACKOFF_S = 0.25
_LONGEST_BACKOFF_S = 30


class TimedOut(Unavailable):
    code = "timeout"


def cause_of(error: Exception) -> tuple[str, str]:
    """Returns an error's code, and a message that the run's user may see."""
    if isinstance(error, JuratError):
        return error.code, str(error).encode(errors="replace").decode()[:4000]
    log.error("A run met a fault in Jurat", exc_info=error)
    return "internal", f"Jurat failed ({type(error).__name__}). The operator's log has the details."


async def perform(ctx: StepContext, code: NodeCode) -> None:
    """Leaves the step accepted or failed in the journal, or raises Waiting."""
    journal = ctx.run.journal
    while True:
        _begin(ctx)
        await journal.flush()
        await ctx.run.share.turn()
        try:
            if await _settles(ctx, code, state := journal.history.steps[ctx.position]):
                return
        except Waiting as waiting:
            journal.append(EventKind.STEP_WAITING, node=ctx.position, reasons=waiting.reasons)
            raise
        backoff = min(FIRST_BACKOFF_S * 2 ** (state.failures - 1), _LONGEST_BACKOFF_S)
        await asyncio.sleep(backoff * random.uniform(0.8, 1.2))


async def _settles(ctx: StepContext, code: NodeCode, state: StepState) -> bool:
    """Makes one attempt, and journals how it went. False if another should follow."""
    journal, position, node = ctx.run.journal, ctx.position, ctx.step.node
    try:
        with traces.span(f"step {node.kind}", node=position, attempt=state.attempts):
            result = await _attempt(ctx, code, state)
        fields = await ctx.run.values.fields_for(result.output)
    except Waiting:
        raise
    except Exception as error:  # noqa: BLE001  Whatever a node's code raises ends that step alone.
        retries = node.retries if isinstance(node, RetriedNode) else 2
        is_final = not (isinstance(error, JuratError) and error.retryable and state.failures < retries)
        kind, message = cause_of(error)
        if is_final:
            message += await ctx.run.give_up_writes(position)
            await ctx.run.inbox.withdraw(position)
        event = EventKind.STEP_FAILED if is_final else EventKind.STEP_RETRYING
        journal.append(event, node=position, code=kind, error=message)
        return is_final
    if result.label:
        fields["label"] = result.label
    journal.append(EventKind.STEP_ACCEPTED, node=position, **fields, **result.recorded)
    return True


def _begin(ctx: StepContext) -> None:
    journal, position = ctx.run.journal, ctx.position
    state = journal.history.steps.get(position)
    if state is None or state.status is not StepStatus.WAITING:
        journal.append(EventKind.STEP_STARTED, node=position, attempt=state.attempts + 1 if state else 1)
    elif ctx.run.inbox.has_answer(position) or RunStatus.WAITING_RECONCILIATION in state.last["reasons"]:
        journal.append(EventKind.STEP_RESUMED, node=position)
    else:
        raise Waiting(state.last["reasons"])


async def _attempt(ctx: StepContext, code: NodeCode, state: StepState) -> StepResult:
    run, node = ctx.run, ctx.step.node
    if run.history.length > MAX_EVENTS or run.journal.size + run.values.stored_bytes > MAX_RUN_MB * MEGABYTE:
        raise TooLarge(f"A run may have at most {MAX_EVENTS:,} events and {MAX_RUN_MB} MB of outputs.")
    # A map is interrupted whenever any of its items is, and mostly gets further each time.
    most = MAX_INTERRUPTIONS * (10 if ctx.step.inner else 1)
    if state.attempts - state.failures - run.history.plan["version"] >= most:
        raise JuratError(f"Its worker stopped {most} times during this step.")
    if not isinstance(node, RetriedNode):
        return await code(node, ctx)
    try:
        async with asyncio.timeout(node.timeout_s) as limit:
            return await code(node, ctx)
    except TimeoutError:
        if not limit.expired():
            raise
        raise TimedOut(f"It timed out after {node.timeout_s:g} s.") from None
