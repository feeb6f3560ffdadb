"""Lists actions for people to inspect, and records a person's resolution of one in doubt."""

import json
import math
from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.effects import actions, attempts, versions
from jurat.effects.attempts import ActionReceipt
from jurat.effects.classes import IN_DOUBT, EffectClass, EffectState
from jurat.effects.values import encoded_result
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound
from jurat.infra.ids import RunId
from jurat.infra.names import check_reason, check_text
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction


class Resolved(BaseModel, frozen=True):
    executed: bool
    author: str
    reason: str
    created_at: datetime


class Effect(BaseModel, frozen=True):
    id: UUID
    """The action's id, which is also the Idempotency-Key that was sent."""
    run: RunId
    position: str
    tool: str
    tool_version: str
    effect_class: EffectClass
    hash: str
    state: EffectState
    attempts: int
    status: int | None
    detail: str | None
    finding: str | None
    """What reconciliation last found."""
    remote_id: str | None
    resolution: Resolved | None
    compensates: UUID | None
    created_at: datetime


class EffectWithArguments(Effect, frozen=True):
    arguments: dict[str, Any]


class Resolution(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    executed: bool = Field(strict=True)
    reason: str
    attempts: int | None = None
    """The effect's `attempts` when you looked. It keeps this resolution from applying to a later attempt."""
    remote_id: str | None = None
    result: Any = None
    """What the run gets as the tool's result, if it was executed."""
    resend: bool = True
    """If it was not executed, whether the run may send it again. Otherwise its step fails."""


_EFFECTS = """
    SELECT a.id, a.run_id AS run, a.position, a.tool, a.tool_version, a.effect_class, a.hash, a.state,
           a.finding, a.compensates, a.created_at, coalesce(last.number, 0) AS attempts, last.status,
           last.detail, (SELECT remote_id FROM receipts WHERE action_id = a.id),
           (SELECT to_json(r) FROM resolutions r WHERE action_id = a.id ORDER BY attempt DESC LIMIT 1)
               AS resolution
    FROM actions a
    LEFT JOIN LATERAL (SELECT * FROM action_attempts WHERE action_id = a.id ORDER BY number DESC LIMIT 1)
        last ON true
"""
_VISIBLE = "(%(is_admin)s OR a.user_id = %(user)s)"


def _viewer(auth: AuthorizedTransaction) -> dict[str, Any]:
    auth.authorize(Action.READ)
    return {"user": auth.principal.user_id, "is_admin": auth.principal.is_admin}


async def listed(
    auth: AuthorizedTransaction, run: RunId | None, paging: PageRequest, state: EffectState | None = None
) -> Page[Effect]:
    """Lists the caller's actions or, for an owner or admin, the tenant's, oldest first."""
    rows = await auth.tx.rows(
        Effect,
        f"""{_EFFECTS}
        WHERE {_VISIBLE} AND (%(run)s::uuid IS NULL OR a.run_id = %(run)s)
          AND (%(state)s::text IS NULL OR a.state = %(state)s)
          AND (%(after)s = ''
               OR (a.created_at, a.id) > (SELECT created_at, id FROM actions WHERE id = %(cursor)s))
        ORDER BY a.created_at, a.id LIMIT %(limit)s
        """,
        run=run,
        state=state and state.value,
        cursor=paging.after_id,
        **_viewer(auth),
        **paging.params,
    )
    return paging.page(rows, lambda effect: str(effect.id))


async def get(tx: Transaction, action: UUID) -> Effect:
    return await tx.one(Effect, f"{_EFFECTS} WHERE a.id = %(id)s", id=action)


async def open_effect(auth: AuthorizedTransaction, action: UUID) -> EffectWithArguments:
    arguments = await auth.tx.value(
        f"SELECT arguments FROM actions a WHERE id = %(id)s AND {_VISIBLE}", id=action, **_viewer(auth)
    )
    if arguments is None:
        raise NotFound(f"There is no effect {action}.")
    return EffectWithArguments(**dict(await get(auth.tx, action)), arguments=json.loads(arguments))


async def resolve(auth: AuthorizedTransaction, action_id: UUID, outcome: Resolution) -> Effect:
    """Records a person's resolution of an action in doubt. Repeating it is a no-op."""
    tx = auth.tx
    await open_effect(auth, action_id)
    auth.authorize(Action.RECONCILE)
    check_reason("Recording an outcome", outcome.reason)
    action, shown = await actions.locked(tx, action_id), await get(tx, action_id)
    earlier, is_open = shown.resolution, action.state in IN_DOUBT
    if not is_open or outcome.attempts not in (None, shown.attempts):
        if earlier and (earlier.executed, earlier.reason) == (outcome.executed, outcome.reason):
            return shown
        raise Conflict(
            f"The effect is now {action.state}, after {shown.attempts} attempts. Look at it again."
        )
    if earlier and outcome.attempts is None:
        raise Conflict(
            "It was sent again since it was last resolved."
            f" Look again, and give `attempts`: {shown.attempts}."
        )
    tool = (await versions.exact(tx, action.tool, action.tool_version)).definition
    status = await attempts.status_of(tx, action_id, tool)
    if status.in_flight:
        raise Conflict("A replay of its key is under way. Look again when that has ended.")
    if not outcome.executed and status.unsettled_s > 0:
        raise Conflict(
            f"The request can still take effect for {math.ceil(status.unsettled_s)} s. Look again then."
        )
    await tx.insert(
        "resolutions",
        action_id=action_id,
        attempt=status.attempts,
        executed=outcome.executed,
        author=auth.principal.user,
        reason=outcome.reason,
    )
    if outcome.executed:
        remote_id = outcome.remote_id and check_text("A remote id", outcome.remote_id, 500)
        receipt = ActionReceipt(encoded_result(outcome.result).decode(), remote_id=remote_id)
        await attempts.add_receipt(tx, action_id, status.attempts, receipt)
    else:
        await attempts.rule_out(tx, action_id, status.attempts)
        if not outcome.resend:
            failure = f"{auth.principal.user} found that the call was not executed. {outcome.reason}"
            await attempts.add_receipt(tx, action_id, status.attempts, ActionReceipt(failure=failure))
    state = EffectState.CONFIRMED_EXECUTED if outcome.executed else EffectState.CONFIRMED_NOT_EXECUTED
    await actions.move(tx, action_id, state)
    await auth.audit("action.resolved", action_id, state=state)
    return await get(tx, action_id)
