"""Settles writes in doubt: asks the remote system, replays an idempotency key, or asks a person."""

import asyncio
import logging
from dataclasses import dataclass
from uuid import UUID

from jurat.effects import actions, attempts, secrets, versions
from jurat.effects.actions import PreparedAction
from jurat.effects.attempts import ActionReceipt, AttemptStatus
from jurat.effects.classes import CONFIRMED, IN_DOUBT, EffectState, Guarantee
from jurat.effects.connectors import Connectors
from jurat.effects.connectors.connector import AttemptOutcome, AttemptResult
from jurat.effects.definitions import Definition
from jurat.effects.errors import OutcomeUnknown
from jurat.effects.executor import ActionExecutor, may_replay
from jurat.infra.blobs import Blobs
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import JuratError, Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.tasks import stop
from jurat.security import EpochMoved, record
from jurat.security.authority import Authority, ToolUse

log = logging.getLogger(__name__)

FIRST_PAUSE_S = 0.5
LONGEST_PAUSE_S = 300
PATIENCE_S = 86_400
"""How long an action may stay unknown past its settling time before a person is asked."""
_AT_ONCE_FOR_A_TENANT = 16


@dataclass(frozen=True)
class _DueAction:
    tenant_id: TenantId
    id: UUID


@dataclass(frozen=True)
class _UnknownAction:
    action: PreparedAction
    tool: Definition
    status: AttemptStatus
    """Read before the lookup: a "not found" counts only if the attempts had settled by then."""


async def _reschedule(tx: Transaction, action: UUID, seconds: float, finding: str | None = None) -> None:
    await tx.run(
        "UPDATE actions SET due_at = clock_timestamp() + make_interval(secs => %(seconds)s),"
        " looks = looks + (%(finding)s::text IS NOT NULL)::int, finding = coalesce(%(finding)s, finding)"
        " WHERE id = %(id)s AND due_at IS NOT NULL",
        id=action,
        seconds=seconds,
        finding=finding,
    )


@dataclass
class Reconciler:
    """Finds due actions in doubt and settles them. Any number of reconcilers may run.

    Each check first moves the action's due time past the check's own end, which serves as its lease.
    """

    database: Database
    blobs: Blobs
    keyring: Keyring
    authority: Authority
    connectors: Connectors
    executor: ActionExecutor
    points: CommitPoints

    def __post_init__(self) -> None:
        self._checks: dict[_DueAction, asyncio.Task[None]] = {}

    async def sweep(self) -> None:
        async with self.database.statement() as system:
            found = await system.rows(
                _DueAction,
                "SELECT tenant_id, id FROM (SELECT tenant_id, id, row_number() OVER (PARTITION BY tenant_id"
                " ORDER BY due_at) AS place FROM actions WHERE due_at <= now()) due WHERE place <= %(most)s",
                most=_AT_ONCE_FOR_A_TENANT,
            )
        for due in found:
            busy = sum(it.tenant_id == due.tenant_id for it in self._checks)
            if due not in self._checks and busy < _AT_ONCE_FOR_A_TENANT:
                self._checks[due] = asyncio.create_task(self._check(due))

    async def close(self) -> None:
        await stop(*self._checks.values())

    async def _check(self, due: _DueAction) -> None:
        try:
            if case := await self._claim(due):
                await self._settle(case)
        except Unavailable as error:
            log.warning("Reconciling %s is put off: %s", due.id, error)
        except Exception:
            log.exception("Reconciling %s failed", due.id)
        finally:
            del self._checks[due]

    async def _claim(self, due: _DueAction) -> _UnknownAction | None:
        async with self.database.tenant(due.tenant_id) as tx:
            action = await actions.locked(tx, due.id)
            if not action.is_due:
                return None
            if action.state in (*CONFIRMED, EffectState.MANUAL_RECONCILIATION):
                await tx.run("UPDATE actions SET due_at = NULL WHERE id = %(id)s", id=action.id)
                return None
            tool = (await versions.exact(tx, action.tool, action.tool_version)).definition
            status = await attempts.status_of(tx, action.id, tool)
            if status.in_flight:
                await _reschedule(tx, action.id, 1)
                return None
            await actions.move(tx, action.id, EffectState.OUTCOME_UNKNOWN)
            if tool.guarantee is not Guarantee.ONCE:
                finding = "its tool gives Jurat no way to find out"
                await actions.move(tx, action.id, EffectState.MANUAL_RECONCILIATION, finding)
                return None
            await actions.move(tx, action.id, EffectState.RECONCILING)
            await _reschedule(tx, action.id, tool.timeout_s + attempts.RECORDING_S)
        return _UnknownAction(action, tool, status)

    async def _settle(self, case: _UnknownAction) -> None:
        action, tool, status = case.action, case.tool, case.status
        try:
            found = await self._look_up(case)
        except (Unavailable, EpochMoved) as error:
            return await self._retry_later(case, str(error))
        except JuratError as error:
            return await self._escalate(action, str(error))
        if found and (
            found.ending is AttemptResult.EXECUTED
            or (found.ending is AttemptResult.NOT_FOUND and (found.is_final or status.unsettled_s <= 0))
        ):
            return await self._conclude(case, found)
        finding, can_go_on = found.detail if found else "its key can no longer be replayed", found is not None
        if may_replay(tool, status) and not action.withdrawn:
            try:
                replayed = await self.executor.attempt(action.tenant_id, action.id, replay=True)
                if isinstance(replayed, ActionReceipt):
                    return None
                finding = "a replay needs an approval that no longer stands"
            except (OutcomeUnknown, Unavailable) as error:
                finding, can_go_on = str(error), True
            except JuratError as error:
                finding = str(error)
        if can_go_on and status.unsettled_s > -PATIENCE_S:
            return await self._retry_later(case, finding)
        return await self._escalate(action, finding)

    async def _look_up(self, case: _UnknownAction) -> AttemptOutcome | None:
        """Looks the action up, or returns None if its tool cannot. Raises if policy leaves it to a person."""
        action, tool = case.action, case.tool
        use = ToolUse(action.id, "reconciliation", tool.facts, tool.secrets)
        lease = await self.authority.decide_recovery(action.tenant_id, use)
        if not tool.supports_lookup:
            return None
        async with self.database.tenant(action.tenant_id) as tx:
            opened = await secrets.opened(tx, self.keyring, action.tenant_id, lease)
        found = await self.connectors.look_up(tool, action, opened)
        self.points.reached(Point.LOOKUP_ANSWERED)
        return found

    async def _conclude(self, case: _UnknownAction, found: AttemptOutcome) -> None:
        action, number = case.action, case.status.attempts
        receipt = await attempts.receipt_for(self.blobs, action, f"{number}-found", found)
        async with self.database.tenant(action.tenant_id) as tx:
            is_open = (await actions.locked(tx, action.id)).state in IN_DOUBT
            # That it was executed is a fact, whatever a person has concluded meanwhile.
            if receipt:
                state = EffectState.CONFIRMED_EXECUTED
                if not await attempts.receipt_of(tx, action.id):
                    await attempts.add_receipt(tx, action.id, number, receipt)
            else:
                state = EffectState.CONFIRMED_NOT_EXECUTED
                await attempts.rule_out(tx, action.id, number)
                if not is_open or (await attempts.status_of(tx, action.id, case.tool)).doubts:
                    return
            await actions.move(tx, action.id, state, "the remote system was asked")
            await record(tx, None, "action.reconciled", action.id, state=state)
        self.points.reached(Point.FINDING_COMMITTED)

    async def _retry_later(self, case: _UnknownAction, finding: str) -> None:
        pause = min(FIRST_PAUSE_S * 2 ** min(case.action.looks, 20), LONGEST_PAUSE_S)
        if case.status.unsettled_s > 0:
            pause = min(pause, case.status.unsettled_s)
        async with self.database.tenant(case.action.tenant_id) as tx:
            await _reschedule(tx, case.action.id, pause, finding.removesuffix("."))

    async def _escalate(self, action: PreparedAction, finding: str) -> None:
        async with self.database.tenant(action.tenant_id) as tx:
            await actions.move(tx, action.id, EffectState.MANUAL_RECONCILIATION, finding.removesuffix("."))
