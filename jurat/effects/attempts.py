"""An action's attempts, and the one receipt that closes it. The caller holds the action's lock."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from jurat.effects import actions
from jurat.effects.classes import EffectState
from jurat.effects.connectors.connector import AttemptOutcome, AttemptResult
from jurat.effects.definitions import CallPolicy
from jurat.infra.blobs import Blobs
from jurat.infra.database import Transaction
from jurat.infra.ids import RunId, TenantId

RECORDING_S = 2
"""How long after its deadline an attempt's worker has to record how it ended."""
_INLINE_BYTES = 64 * 1024
_OPEN = "(ending IS NULL OR ending = 'MAYBE_SENT')"


@dataclass(frozen=True)
class ActionReceipt:
    result: str | None = None
    blob: str | None = None
    failure: str | None = None
    remote_id: str | None = None


@dataclass(frozen=True)
class AttemptStatus:
    attempts: int
    in_flight: bool
    doubts: int
    """The number of attempts that may have been sent, and of which nothing more is known."""
    doubted_s: float
    """Seconds since the first attempt in doubt began."""
    unsettled_s: float
    """Seconds until the last attempt in doubt can no longer take effect. Negative after that."""
    not_found: int
    was_refused: bool


async def status_of(tx: Transaction, action: UUID, tool: CallPolicy) -> AttemptStatus:
    return await tx.one(
        AttemptStatus,
        f"""
        SELECT count(*) AS attempts, count(*) FILTER (WHERE {_OPEN}) AS doubts,
               coalesce(bool_or(ending IS NULL
                   AND deadline + make_interval(secs => %(grace)s) > clock_timestamp()), false) AS in_flight,
               coalesce(extract(epoch FROM clock_timestamp()
                   - min(started_at) FILTER (WHERE {_OPEN})), 0)::float8 AS doubted_s,
               -- Nothing leaves after an attempt's deadline, or after its worker has seen it end.
               coalesce(extract(epoch FROM max(least(deadline, ended_at)) FILTER (WHERE {_OPEN})
                   - clock_timestamp()) + %(settling)s, 0)::float8 AS unsettled_s,
               count(*) FILTER (WHERE ending = 'NOT_FOUND') AS not_found,
               coalesce(bool_or(ending = 'REFUSED'), false) AS was_refused
        FROM action_attempts WHERE action_id = %(id)s
        """,
        id=action,
        grace=RECORDING_S,
        settling=tool.timeout_s + tool.settle_s,
    )


async def start(tx: Transaction, action: UUID, number: int, tool: CallPolicy) -> None:
    await actions.move(tx, action, EffectState.UNCONFIRMED)
    # Should the worker die, the reconciler finds a write when it falls due.
    await tx.run(
        """
        WITH started AS (
            INSERT INTO action_attempts (action_id, number, deadline)
            VALUES (%(id)s, %(number)s, clock_timestamp() + make_interval(secs => %(seconds)s))
            RETURNING deadline)
        UPDATE actions SET due_at = deadline + make_interval(secs => %(grace)s) FROM started
        WHERE id = %(id)s AND effect_class <> 'READ_ONLY'
        """,
        id=action,
        number=number,
        seconds=tool.timeout_s,
        grace=RECORDING_S,
    )


async def end(tx: Transaction, action: UUID, number: int, outcome: AttemptOutcome) -> None:
    await tx.run(
        "UPDATE action_attempts SET ending = %(ending)s, ended_at = clock_timestamp(), status = %(status)s,"
        " detail = %(detail)s WHERE (action_id, number) = (%(id)s, %(number)s) AND ending IS NULL",
        id=action,
        number=number,
        ending=outcome.ending.value,
        status=outcome.status,
        detail=outcome.detail or None,
    )


async def rule_out(tx: Transaction, action: UUID, up_to: int) -> None:
    await tx.run(
        "UPDATE action_attempts SET ending = 'NOT_FOUND'"
        f" WHERE action_id = %(id)s AND number <= %(n)s AND {_OPEN}",
        id=action,
        n=up_to,
    )


async def note_restore(tx: Transaction, runs: dict[RunId, datetime]) -> None:
    """Marks a restored backup's unfinished runs, which may have gone on after it, and their open writes."""
    await tx.run(
        "INSERT INTO restored_runs (run_id, began_at)"
        " SELECT * FROM unnest(%(runs)s::uuid[], %(at)s::timestamptz[])"
        " ON CONFLICT (tenant_id, run_id) DO UPDATE SET restored_at = now()",
        runs=list(runs),
        at=list(runs.values()),
    )
    # These may never come to an executor again: a denial or a cancel would call them not executed.
    for run in runs:
        for action in await tx.values(
            "SELECT id FROM actions a WHERE run_id = %(run)s AND effect_class <> 'READ_ONLY'"
            " AND NOT withdrawn AND NOT EXISTS (SELECT FROM receipts WHERE action_id = a.id)"
            " FOR NO KEY UPDATE",
            run=run,
        ):
            await doubt_if_restored(tx, action, run)
            await actions.move(tx, action, EffectState.OUTCOME_UNKNOWN)


async def doubt_if_restored(tx: Transaction, action: UUID, run: RunId) -> None:
    """Records, once after a restore, an attempt that may have been sent since the backup was made."""
    if await tx.run(
        """
        INSERT INTO action_attempts (action_id, number, started_at, deadline, ended_at, ending, detail)
        SELECT %(id)s, (SELECT count(*) + 1 FROM action_attempts WHERE action_id = %(id)s), began_at,
               restored_at, restored_at, 'MAYBE_SENT', 'it may have been sent after the backup was made'
        FROM restored_runs WHERE run_id = %(run)s
         AND NOT EXISTS (SELECT FROM action_attempts WHERE action_id = %(id)s AND ended_at >= restored_at)
        """,
        id=action,
        run=run,
    ):
        await actions.move(tx, action, EffectState.UNCONFIRMED)


def receipts_folder(tenant: TenantId, action: UUID) -> str:
    return f"{tenant}/receipts/{action}"


async def receipt_for(
    blobs: Blobs, action: actions.PreparedAction, name: str, outcome: AttemptOutcome
) -> ActionReceipt | None:
    """Builds the receipt of a final outcome, without adding it. A large result goes to the blob `name`."""
    if outcome.ending is AttemptResult.REFUSED:
        return ActionReceipt(failure=f"The tool {action.tool!r} failed: {outcome.detail}.")
    if outcome.ending is not AttemptResult.EXECUTED:
        return None
    if outcome.result is None:
        cause = f"The tool {action.tool!r} ran, but gave no result: {outcome.detail or 'it is too large'}."
        return ActionReceipt(failure=cause, remote_id=outcome.remote_id)
    if len(outcome.result) <= _INLINE_BYTES:
        return ActionReceipt(outcome.result.decode(), remote_id=outcome.remote_id)
    key = f"{receipts_folder(action.tenant_id, action.id)}/{name}"
    await asyncio.to_thread(blobs.write, key, outcome.result)
    return ActionReceipt(blob=key, remote_id=outcome.remote_id)


async def receipt_of(tx: Transaction, action: UUID) -> ActionReceipt | None:
    sql = "SELECT result, blob, failure, remote_id FROM receipts WHERE action_id = %(id)s"
    return await tx.first(ActionReceipt, sql, id=action)


async def add_receipt(tx: Transaction, action: UUID, number: int, receipt: ActionReceipt) -> None:
    await tx.insert("receipts", action_id=action, attempt=number, **vars(receipt))
