"""Calls of tools, through whatever approvals they need.

A call's latest `call.started` says where it stands: its tool's version, how many approvals were answered,
and its `revision`. Edited arguments or a changed tool make the next revision, which is a new action.
"""

import asyncio
from dataclasses import dataclass
from typing import Any

from jurat.effects.proposals import ActionProposal, ApprovalNeeded, with_visible_characters
from jurat.effects.runners.tools import RUNNER_TOOLS
from jurat.infra import traces
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.errors import InvalidInput, Unavailable
from jurat.runtime.context import RunContext, StepContext, StepResult
from jurat.runtime.document_access import basis_of_tool
from jurat.runtime.graphs import WEEK_S, ToolNode
from jurat.runtime.history import REVISION, Event, top_of
from jurat.runtime.inbox import Waiting
from jurat.runtime.nodes.calls import finish
from jurat.runtime.plan_versions import pin_of
from jurat.runtime.plans import ModelText
from jurat.runtime.provenance import sends_model_text
from jurat.runtime.requests import HumanRequest, NewHumanRequest, Question, RequestStatus
from jurat.runtime.states import EventKind, RunStatus
from jurat.security.calls import CallContext
from jurat.tools import OutcomeUnknown, Superseded, Toolbox, ToolContext, ToolFailed, ToolUnavailable

_OUTAGE_PAUSE_S = 0.5
_FILE_READERS = frozenset({"runner_read", "runner_exec"})


@dataclass(frozen=True)
class ToolCallRequest:
    tool: str
    pin: dict[str, Any]
    arguments: dict[str, Any]
    by_model: bool = False
    has_model_arguments: bool = False
    """Whether a model wrote any of the arguments, which can also be so in a `tool` node."""
    must_approve: bool = False
    expires_s: float | None = None
    """How long an approval may wait, if the graph sets that. The tool's own limit applies too."""


class ToolCalls:
    def __init__(self, toolbox: Toolbox, points: CommitPoints) -> None:
        self._toolbox = toolbox
        self._points = points

    async def node(self, node: ToolNode, ctx: StepContext) -> StepResult:
        arguments = ctx.rendered("args", {})
        if not isinstance(arguments, dict):
            raise InvalidInput("`args` must be an object.")
        pin = ctx.run.history.plan["tools"][node.tool]
        takes = ctx.step.takes
        from_model = ctx.run.history.used_model if takes is ModelText.IF_GENERATED else bool(takes)
        call = ToolCallRequest(node.tool, pin, arguments, has_model_arguments=from_model)
        return StepResult(await self.call(ctx.run, ctx.position, call))

    async def call(self, run: RunContext, position: str, call: ToolCallRequest) -> Any:
        if position not in run.history.calls:
            run.journal.append(EventKind.CALL_STARTED, node=position, tool=call.tool, **call.pin)
        while not (done := run.history.finished_call(position)):
            await run.journal.flush()
            self._points.reached(Point.CALL_JOURNALLED)
            try:
                await self._advance(run, position, call)
            except OutcomeUnknown:
                raise Waiting([RunStatus.WAITING_RECONCILIATION]) from None
            except ToolUnavailable:
                raise
            except Unavailable:
                # A part of Jurat is down. That is not the tool's failure, and costs the step no retry.
                await asyncio.sleep(_OUTAGE_PAUSE_S)
        return await run.values.output_of(done)

    async def _advance(self, run: RunContext, position: str, call: ToolCallRequest) -> None:
        """Advances the call by one stage, and journals its result or its new state."""
        started = run.history.calls[position]
        arguments, answered = started.get("arguments", call.arguments), started.get("answered", 0)
        approval_position, new_request = f"{position}/approval-{answered + 1}", None
        # An open question comes first, or a policy that was relaxed meanwhile would overrule its "no".
        if not run.inbox.knows(approval_position):
            context = await _tool_context(run, started, call, arguments)
            try:
                with traces.span("tool", tool=call.tool):
                    result = await self._toolbox.call(context, call.tool, started["version"] or "", arguments)
            except Superseded:
                (spec,) = await self._toolbox.describe(context.principal, [call.tool])
                return _restart(run, started, revise=True, **pin_of(spec))
            except ApprovalNeeded as needed:
                new_request = _approval_request(needed.proposal, arguments, call.expires_s)
            else:
                recorded = basis_of_tool(call.tool, result)
                recorded["versions"][f"tool:{call.tool}"] = started["version"]
                recorded |= {"writes": started["writes"], "untrusted": not started["trusted"]}
                return await finish(run, position, result, tool=call.tool, **recorded)
        return await _apply_answer(run, started, await run.inbox.ask(approval_position, new_request))


def _has_read_document(run: RunContext, tool: str) -> bool:
    """Counts a file from the user's computer as a document, except on its way back there.

    Sessions and memory record only that such text was untrusted, so any such text counts in a run that can
    read files.
    """
    reads_files = tool not in RUNNER_TOOLS and not _FILE_READERS.isdisjoint(run.history.plan.get("tools", ()))
    return run.has_read_untrusted if reads_files else run.has_read_document


async def _tool_context(
    run: RunContext, started: Event, call: ToolCallRequest, arguments: dict[str, Any]
) -> ToolContext:
    place = started["node"]
    if revision := started.get("revision"):
        place += f"{REVISION}{revision}"
    if not started["writes"]:
        # A read that is replanned must not be answered from its old receipt.
        place += f"@{run.history.rounds.get(top_of(place), 1)}"
    circumstances = CallContext(
        proposed_by_model=call.by_model,
        sends_model_text=call.has_model_arguments and await sends_model_text(run, call.tool, arguments),
        read_document=_has_read_document(run, call.tool),
        read_untrusted=run.has_read_untrusted,
        must_approve=call.must_approve or "answered" in started,
    )
    principal, approver = await run.principal(), started.get("approved_by")
    return ToolContext(
        principal,
        run.claim.id,
        run.session_id,
        place,
        circumstances,
        approver,
        run.spec.compensates,
        frozenset(run.read),
        run.journal.check_fence,
        run.usage_context,
    )


def _approval_request(
    proposal: ActionProposal, arguments: dict[str, Any], expires_s: float | None
) -> NewHumanRequest:
    question = Question(
        prompt=f"May the run call {proposal.tool.name}?",
        tool=proposal.tool.name,
        version=proposal.version,
        arguments=arguments,
        effect_class=proposal.tool.effect_class,
        why=proposal.why,
        action=proposal.action,
        hash=proposal.hash,
        sends=proposal.sends and with_visible_characters(proposal.sends),
    )
    seconds = min(filter(None, [proposal.expires_s, expires_s]), default=WEEK_S)
    return NewHumanRequest("approval", question, seconds, proposal.approvers)


async def _apply_answer(run: RunContext, started: Event, request: HumanRequest) -> None:
    answer, answered = request.answer, started.get("answered", 0) + 1
    if answer is None:
        raise ToolFailed("The call was not made. Nobody approved it in time.")
    if request.status is RequestStatus.DENIED:
        raise ToolFailed(f"The call was not made. {answer.by} denied it. {answer.reason}".strip())
    if request.status is RequestStatus.EDITED:
        # After a restore, the action that was edited may have been sent all the same.
        if executed := await run.give_up_writes(started["node"]):
            raise ToolFailed(f"The edited call was not made.{executed}")
        _restart(run, started, revise=True, answered=answered, arguments=answer.value)
    else:
        # Also when it was revoked: only the executor knows whether that came before a send.
        _restart(run, started, answered=answered, approved_by=answer.by)


def _restart(run: RunContext, started: Event, *, revise: bool = False, **changes: Any) -> None:
    kept = {name: it for name, it in started.items() if name not in ("type", "at")}
    if revise:
        kept |= {"revision": started.get("revision", 0) + 1, "approved_by": None}
    run.journal.append(EventKind.CALL_STARTED, **kept | changes)
