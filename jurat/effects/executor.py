"""Makes one attempt at a prepared action: pass the gates, commit the attempt, send, commit how it ended."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol
from uuid import UUID

from jurat.documents import recall
from jurat.effects import actions, attempts, proposals, secrets, versions
from jurat.effects.actions import PreparedAction
from jurat.effects.attempts import ActionReceipt, AttemptStatus
from jurat.effects.classes import EffectState
from jurat.effects.connectors import Connectors
from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult, Connector
from jurat.effects.definitions import Definition
from jurat.effects.errors import OutcomeUnknown, Superseded, ToolFailed, ToolUnavailable
from jurat.effects.proposals import ActionProposal
from jurat.infra.blobs import Blobs
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import JuratError, Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.signals import Signals
from jurat.infra.tasks import TaskSet
from jurat.security import EpochMoved, Principal, record
from jurat.security.authority import Authority, Lease, PolicyDecision, ToolUse
from jurat.security.calls import Approval, CallContext, evaluate_call
from jurat.tenancy import AccessControl

DOUBT_TOPIC = "doubts"
MAX_LOST_SENDS = 8
MAX_REPLAYS = 12
_POLL_S = 0.2
_RECORDING_TIMEOUT_S = 120


class Sender(Protocol):
    async def attempt(self, tenant: TenantId, action: UUID) -> ActionReceipt | ActionProposal:
        """Makes one attempt, sending at most once.

        It is safe to repeat after any Unavailable but a tool's.
        """


class _InFlight(JuratError):
    """Another worker's attempt is still within its deadline."""


@dataclass(frozen=True)
class _StartedAttempt:
    action: PreparedAction
    tool: Definition
    number: int
    attempt: Attempt
    connector: Connector
    secrets: dict[str, str]


def may_replay(tool: Definition, status: AttemptStatus) -> bool:
    is_remembered = status.doubted_s + tool.timeout_s < tool.key_lifetime_s
    return tool.drops_repeats and is_remembered and status.doubts <= MAX_REPLAYS and not status.was_refused


def _unknown(action: PreparedAction, cause: str) -> OutcomeUnknown:
    return OutcomeUnknown(f"The tool {action.tool!r} may have executed the action {action.id}: {cause}.")


@dataclass
class ActionExecutor:
    database: Database
    blobs: Blobs
    keyring: Keyring
    signals: Signals
    authority: Authority
    connectors: Connectors
    points: CommitPoints

    def __post_init__(self) -> None:
        self._access = AccessControl(self.database)
        self._recordings = TaskSet()

    async def attempt(
        self, tenant: TenantId, action: UUID, *, replay: bool = False
    ) -> ActionReceipt | ActionProposal:
        """Sends the action at most once, and returns its receipt, or a proposal if it needs approval.

        Only the reconciler asks for a `replay`: the same key again, while an attempt is in doubt.
        """
        while True:
            with suppress(EpochMoved):
                started = await self._start(tenant, action, replay)
                if not isinstance(started, _InFlight):
                    break
            await asyncio.sleep(_POLL_S)
        verdict = await self._send(started) if isinstance(started, _StartedAttempt) else started
        if isinstance(verdict, OutcomeUnknown) and not replay:
            self.signals.hint([DOUBT_TOPIC])
        if isinstance(verdict, JuratError):
            raise verdict
        return verdict

    async def close(self) -> None:
        await self._recordings.join()

    async def _start(
        self, tenant: TenantId, action_id: UUID, replay: bool
    ) -> _StartedAttempt | ActionReceipt | ActionProposal | JuratError:
        """Checks policy and approval, and commits the start of an attempt.

        An error is returned where raising it would roll back what was learnt.
        """
        async with self.database.tenant(tenant) as tx:
            action = await actions.locked(tx, action_id)
            tool = (await versions.exact(tx, action.tool, action.tool_version)).definition
            if not isinstance(found := await _status_if_clear(tx, action, tool, replay), AttemptStatus):
                return found
        principal = await self._access.holder(tenant, action.key_id)
        decision = await self._decide(principal, action, tool, replay)
        connector = self.connectors.of(tool, action.parsed_arguments, (tenant, action.user_id))
        async with self.database.tenant(tenant) as tx:
            # This holds the epoch of the decision until the attempt is committed.
            opened = await secrets.opened(tx, self.keyring, tenant, decision.lease)
            action = await actions.locked(tx, action_id)
            if not isinstance(found := await _status_if_clear(tx, action, tool, replay), AttemptStatus):
                return found
            detail: dict[str, object] = {"attempt": (number := found.attempts + 1), "hash": action.hash}
            if decision.ruling.approval is not Approval.NONE:
                grant = await proposals.grant_or_proposal(
                    tx, principal, action, tool, decision.ruling, connector
                )
                if isinstance(grant, ActionProposal):
                    return grant
                detail["approval"] = grant.id
            attempt = Attempt(str(action_id), asyncio.get_running_loop().time() + tool.timeout_s)
            await attempts.start(tx, action_id, number, tool)
            if not tool.is_read:
                await record(tx, action.user_id, "action.attempted", action_id, **detail)
        self.points.reached(Point.ATTEMPT_COMMITTED)
        return _StartedAttempt(action, tool, number, attempt, connector, opened)

    async def _decide(
        self, principal: Principal, action: PreparedAction, tool: Definition, replay: bool
    ) -> PolicyDecision:
        use = ToolUse(action.id, "replaying a key" if replay else "tool call", tool.facts, tool.secrets)
        circumstances = CallContext.model_validate_json(action.circumstances)
        if action.draws_on:
            async with self.database.tenant(action.tenant_id) as tx:
                classifications = await recall.classifications(tx, set(action.draws_on))
            circumstances = circumstances.with_classifications(classifications)
        if tool.is_read and not tool.secrets:
            return PolicyDecision(
                evaluate_call(principal, tool.facts, circumstances), Lease(principal.epoch, frozenset())
            )
        return await self.authority.decide_call(principal, use, circumstances)

    async def _send(self, started: _StartedAttempt) -> ActionReceipt | JuratError:
        outcome, attempt = None, started.attempt
        try:
            async with asyncio.timeout_at(attempt.deadline):
                outcome = await started.connector.send(attempt, started.secrets)
            self.points.reached(Point.REQUEST_SENT)
        except TimeoutError:
            outcome = attempt.cut_short(f"there was no answer within {started.tool.timeout_s:g} s")
        finally:
            # A cancelled call still records what it knows, in a task that the cancellation does not reach.
            outcome = outcome or attempt.cut_short("the call was interrupted")
            verdict = await self._recordings.shielded(self._record(started, outcome))
        return verdict

    async def _record(self, started: _StartedAttempt, outcome: AttemptOutcome) -> ActionReceipt | JuratError:
        """Commits the outcome, retrying through a store's outage, since only this process knows it."""
        if started.number > 1 and outcome.status == 409 and not started.tool.is_read:
            # A server answers 409 to a key that it is still working on, or has already executed.
            outcome = replace(outcome, ending=AttemptResult.MAYBE_SENT)
        give_up_at = time.monotonic() + _RECORDING_TIMEOUT_S
        while time.monotonic() < give_up_at:
            with suppress(Unavailable):
                return await self._commit(started, outcome)
            await asyncio.sleep(0.5)
        return await self._commit(started, outcome)

    async def _commit(self, started: _StartedAttempt, outcome: AttemptOutcome) -> ActionReceipt | JuratError:
        action, tool = started.action, started.tool
        receipt = await attempts.receipt_for(self.blobs, action, str(started.number), outcome)
        # Not through the gate: what happened is a fact even if the caller has since lost their role.
        async with self.database.tenant(action.tenant_id) as tx:
            await actions.locked(tx, action.id)
            await attempts.end(tx, action.id, started.number, outcome)
            if outcome.ending is AttemptResult.EXECUTED:
                state = EffectState.CONFIRMED_EXECUTED
            elif tool.is_read or not (await attempts.status_of(tx, action.id, tool)).doubts:
                state = EffectState.CONFIRMED_NOT_EXECUTED
            else:
                # The refusal of a repeat says nothing about the attempt before it.
                state, receipt = EffectState.OUTCOME_UNKNOWN, None
            await actions.move(tx, action.id, state)
            if not tool.is_read:
                await record(
                    tx, action.user_id, "action.ended", action.id, attempt=started.number, state=state
                )
            if earlier := await attempts.receipt_of(tx, action.id):
                receipt = earlier
            elif receipt:
                await attempts.add_receipt(tx, action.id, started.number, receipt)
        self.points.reached(Point.ENDING_COMMITTED)
        if receipt:
            return receipt
        if state is EffectState.OUTCOME_UNKNOWN:
            return _unknown(action, outcome.detail)
        if outcome.ending is AttemptResult.DENIED:
            return ToolFailed(f"The tool {action.tool!r} was stopped: {outcome.detail}.")
        return ToolUnavailable(f"The tool {action.tool!r} is unavailable: {outcome.detail}.")


async def _status_if_clear(
    tx: Transaction, action: PreparedAction, tool: Definition, replay: bool
) -> AttemptStatus | ActionReceipt | JuratError:
    """Returns the attempts' status if a new one may start, or else the receipt or error that bars it."""
    if receipt := await attempts.receipt_of(tx, action.id):
        return receipt
    if not tool.is_read:
        await attempts.doubt_if_restored(tx, action.id, action.run_id)
    status = await attempts.status_of(tx, action.id, tool)
    if status.in_flight and not tool.is_read:
        return _InFlight()
    if replay and not (status.doubts and may_replay(tool, status)):
        return ToolFailed("Its key cannot be replayed.")
    if status.doubts and not (tool.is_read or replay):
        await actions.move(tx, action.id, EffectState.OUTCOME_UNKNOWN)
        return _unknown(action, "an earlier attempt has no receipt")
    if action.withdrawn:
        return ToolFailed("Its run no longer wants the action.")
    if status.not_found >= MAX_LOST_SENDS:
        return ToolFailed(
            f"The tool {action.tool!r} lost the request {MAX_LOST_SENDS} times, and did not execute it."
        )
    if not await versions.is_current(tx, action.tool, action.tool_version):
        if not replay:
            await actions.move(tx, action.id, EffectState.CONFIRMED_NOT_EXECUTED)
        return Superseded(f"The tool {action.tool!r} has changed.")
    return status
