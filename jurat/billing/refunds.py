"""Refunds. The credits are taken back first, and returned only if the refund certainly failed."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID, uuid4, uuid5

from pydantic import BaseModel, Field

from jurat.billing import ledger, orders, subscriptions
from jurat.billing.orders import FIRST_FOLLOW_UP, Order
from jurat.effects import EffectState
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.infra.ids import UserId
from jurat.infra.names import check_reason, check_text
from jurat.security import record

State = Literal["PENDING", "SUCCEEDED", "FAILED"]

# Updates come in any order. A bank can still send back a refund that had succeeded.
_PROGRESS: list[State] = ["PENDING", "SUCCEEDED", "FAILED"]

REFUND_JOB = "refund"


class RefundRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    amount: int | None = Field(default=None, ge=1, le=10**10)
    """The amount to refund, in the currency's smallest unit. By default, all that is left."""
    reason: str


@dataclass(frozen=True)
class Refund:
    id: UUID
    order_id: UUID
    amount: int
    credits: int
    reason: str
    state: State
    effect: EffectState
    detail: str | None
    created_at: datetime


@dataclass(frozen=True)
class RefundUpdate:
    """What a channel says of a refund."""

    payment: str
    remote_id: str
    ours: UUID | None
    """Jurat's id for the refund. None for one that was made at the channel itself."""
    amount: int
    state: State
    detail: str | None = None


_REFUNDS = "SELECT id, order_id, amount, credits, reason, state, effect, detail, created_at FROM refunds"


async def find(tx: Transaction, id: UUID | None) -> Refund | None:
    return await tx.first(Refund, f"{_REFUNDS} WHERE id = %(id)s", id=id)


async def of_order(tx: Transaction, order: UUID) -> list[Refund]:
    return await tx.rows(Refund, f"{_REFUNDS} WHERE order_id = %(id)s ORDER BY created_at", id=order)


async def _fit_plan(tx: Transaction, id: UUID) -> None:
    order = await orders.get(tx, id)
    await subscriptions.set_periods(
        tx, id, order.terms.periods * (order.amount - order.refunded) // order.amount
    )


async def _add(tx: Transaction, order: Order, id: UUID, amount: int, reason: str) -> Refund:
    """Takes back the credits that the rest of the payment does not cover, and shortens any subscription."""
    credited = await tx.value(
        "SELECT coalesce(sum(amount), 0)::bigint FROM ledger WHERE subject = %(id)s AND kind <> 'spend'",
        id=order.id,
    )
    still_paid_for = order.terms.credits * order.terms.periods * (order.amount - order.refunded - amount)
    credits = max(credited - max(still_paid_for, 0) // order.amount, 0)
    await tx.run(
        "INSERT INTO refunds (id, order_id, amount, credits, reason, state, effect, due_at)"
        " VALUES (%(id)s, %(order)s, %(amount)s, %(credits)s, %(reason)s, 'PENDING', 'UNCONFIRMED', now())",
        id=id,
        order=order.id,
        amount=amount,
        credits=credits,
        reason=reason,
    )
    jobs.enqueue(tx, REFUND_JOB, id, when=FIRST_FOLLOW_UP)
    await ledger.post(tx, f"refund:{id}", "refund", -credits, order.id, order.offer)
    await _fit_plan(tx, order.id)
    refund = await find(tx, id)
    assert refund
    return refund


async def request(
    tx: Transaction, by: UserId | None, order_id: UUID, asked: RefundRequest, key: str | None
) -> Refund:
    await ledger.lock(tx)
    order = await orders.get(tx, order_id)
    id = uuid5(order.id, f"key {check_text('An Idempotency-Key', key, 255)}") if key else uuid4()
    if earlier := await find(tx, id):
        if asked.amount not in (None, earlier.amount) or asked.reason != earlier.reason:
            raise Conflict("This Idempotency-Key was used for another refund. Choose a new one.")
        return earlier
    left = order.amount - order.refunded if order.state == "PAID" else 0
    if not 0 < (amount := asked.amount or left) <= left:
        raise Conflict(f"This order is {order.state}, and {left} of it can be refunded.")
    refund = await _add(tx, order, id, amount, check_reason("A refund", asked.reason))
    if refund.credits and (short := -(await ledger.wallet(tx)).available) > 0:
        raise Conflict(
            f"The tenant has spent or reserved {short:,} of the credits that this would take back."
        )
    await record(tx, by, "refund.requested", refund.id, amount=amount)
    return refund


async def apply_update(tx: Transaction, order_id: UUID, update: RefundUpdate) -> None:
    await ledger.lock(tx)
    order, theirs = await orders.get(tx, order_id), uuid5(order_id, f"remote {update.remote_id}")
    ours = await find(tx, update.ours)
    # One that was given up, and has happened after all, counts as the channel's own.
    refund = ours if ours and ours.effect != EffectState.CONFIRMED_NOT_EXECUTED else await find(tx, theirs)
    if refund is None and order.state == "PAID":
        # The money has gone whatever the balance is, so this alone can make it negative.
        refund = await _add(tx, order, theirs, update.amount, "It was made at the payment channel.")
        await tx.run("UPDATE refunds SET due_at = NULL WHERE id = %(id)s", id=theirs)
    if refund and (refund.order_id, refund.amount) == (order.id, update.amount):
        await advance(tx, refund.id, update.state, EffectState.CONFIRMED_EXECUTED, update.detail)


async def advance(tx: Transaction, id: UUID, state: State, effect: EffectState, detail: str | None) -> None:
    await ledger.lock(tx)
    before = await find(tx, id)
    assert before
    is_denied_late = (
        effect is EffectState.CONFIRMED_NOT_EXECUTED and before.effect == EffectState.CONFIRMED_EXECUTED
    )
    if is_denied_late or _PROGRESS.index(state) < _PROGRESS.index(before.state):
        return
    await tx.run(
        "UPDATE refunds SET state = %(state)s, effect = %(effect)s, detail = %(detail)s,"
        " due_at = CASE WHEN %(state)s = 'PENDING' THEN due_at END WHERE id = %(id)s",
        id=id,
        state=state,
        effect=effect.value,
        detail=detail,
    )
    if state != before.state:
        await record(tx, None, f"refund.{state.lower()}", id)
    if state == "FAILED" and await ledger.post(
        tx, f"failed:{id}", "failed_refund", before.credits, before.order_id, ""
    ):
        await _fit_plan(tx, before.order_id)
