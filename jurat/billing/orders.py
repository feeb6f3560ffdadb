"""Orders. Each is credited once, however late, when its channel says that its exact amount was paid."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from pydantic import TypeAdapter

from jurat.billing import ledger, offers, subscriptions
from jurat.billing.offers import Offer
from jurat.effects import EffectState
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, InvalidInput, NotFound
from jurat.infra.ids import TenantId, id_for
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction, record

ChannelName = Literal["stripe", "wechat"]

ORDER_JOB = "order"
FIRST_FOLLOW_UP = timedelta(seconds=2)
"""The delay of the follow-up job. The request that places an order or a refund makes the first call."""


@dataclass(frozen=True)
class Order:
    tenant_id: TenantId
    tenant: str
    id: UUID
    number: int
    offer: str
    terms: Offer
    channel: ChannelName
    amount: int
    currency: str
    buyer: str
    state: Literal["PENDING", "PAID", "CLOSED", "MISMATCHED"]
    effect: EffectState
    """The state of the call that opens its checkout."""
    detail: str | None
    remote_id: str | None
    url: str | None
    """Where to pay: Stripe's page, or what to show as a QR code for WeChat."""
    payment: str | None
    created_at: datetime
    paid_at: datetime | None
    refunded: int


@dataclass(frozen=True)
class Payment:
    order: UUID
    reference: str
    amount: int
    currency: str


_ORDER = TypeAdapter(Order)
_ORDERS = """
    SELECT to_jsonb(o) || jsonb_build_object('tenant', t.name, 'terms', terms::jsonb, 'refunded', (
        SELECT coalesce(sum(amount), 0) FROM refunds r WHERE r.order_id = o.id AND r.state <> 'FAILED'))
    FROM orders o JOIN tenants t USING (tenant_id)
"""


async def _where(tx: Transaction, condition: str, **params: object) -> list[Order]:
    return [_ORDER.validate_python(it) for it in await tx.values(f"{_ORDERS} WHERE {condition}", **params)]


async def get(tx: Transaction, id: UUID) -> Order:
    if found := await _where(tx, "id = %(id)s", id=id):
        return found[0]
    raise NotFound(f"There is no order {id}.")


async def paid_by(system: Transaction, channel: ChannelName, payment: str) -> Order | None:
    found = await _where(
        system, "(channel, payment) = (%(channel)s, %(payment)s)", channel=channel, payment=payment
    )
    return next(iter(found), None)


async def awaiting_payment(system: Transaction, channel: ChannelName) -> list[Order]:
    """Returns a channel's pending orders that have a checkout, the newest first."""
    which = "(channel, state) = (%(channel)s, 'PENDING') AND remote_id IS NOT NULL"
    return await _where(system, f"{which} ORDER BY number DESC LIMIT 200", channel=channel)


async def listed(tx: Transaction, paging: PageRequest) -> Page[Order]:
    """Lists the orders, the newest first."""
    before = paging.after_number or 2**63 - 1
    found = await _where(
        tx, "number < %(before)s ORDER BY number DESC LIMIT %(limit)s", before=before, **paging.params
    )
    return paging.page(found, lambda row: str(row.number))


async def place(
    auth: AuthorizedTransaction, name: str, channel: ChannelName, currency: str, key: str | None
) -> Order:
    auth.authorize(Action.CONFIGURE)
    id = id_for(auth.principal.tenant_id, key)
    await ledger.lock(auth.tx)
    if not await _where(auth.tx, "id = %(id)s", id=id):
        offer = await offers.get(auth.tx, name)
        if currency not in offer.prices:
            raise InvalidInput(f"{name!r} has no price in {currency}, which is what {channel} takes.")
        await auth.tx.run(
            "INSERT INTO orders (id, offer, terms, channel, amount, currency, buyer, state, effect, due_at)"
            " VALUES (%(id)s, %(name)s, %(terms)s, %(channel)s, %(amount)s, %(currency)s, %(buyer)s,"
            " 'PENDING', 'UNCONFIRMED', now())",
            id=id,
            name=name,
            terms=offer.model_dump_json(),
            channel=channel,
            amount=offer.prices[currency],
            currency=currency,
            buyer=auth.principal.user,
        )
        jobs.enqueue(auth.tx, ORDER_JOB, id, when=FIRST_FOLLOW_UP)
        await auth.audit("order.placed", id)
    order = await get(auth.tx, id)
    if (order.offer, order.channel) != (name, channel):
        raise Conflict("This Idempotency-Key was used for another order. Choose a new one.")
    return order


async def opened(tx: Transaction, id: UUID, remote_id: str, url: str) -> None:
    await tx.run(
        "UPDATE orders SET effect = 'CONFIRMED_EXECUTED', remote_id = %(remote)s, url = %(url)s,"
        " detail = NULL WHERE id = %(id)s AND state = 'PENDING'",
        id=id,
        remote=remote_id,
        url=url,
    )


async def close(tx: Transaction, id: UUID, why: str, effect: EffectState | None = None) -> None:
    await tx.run(
        "UPDATE orders SET state = 'CLOSED', effect = coalesce(%(effect)s, effect), detail = %(why)s,"
        " url = NULL, due_at = NULL WHERE id = %(id)s AND state = 'PENDING'",
        id=id,
        why=why,
        effect=effect and effect.value,
    )


async def pay(tx: Transaction, payment: Payment) -> None:
    await ledger.lock(tx)
    order = await get(tx, payment.order)
    fits = (payment.amount, payment.currency) == (order.amount, order.currency)
    if order.state == "PAID" or (order.state == "MISMATCHED" and not fits):
        return
    await tx.run(
        "UPDATE orders SET state = %(state)s, detail = %(detail)s, payment = %(payment)s, paid_at = now(),"
        " effect = 'CONFIRMED_EXECUTED', url = NULL, due_at = NULL WHERE id = %(id)s",
        id=order.id,
        state="PAID" if fits else "MISMATCHED",
        detail=None if fits else f"{payment.amount} {payment.currency} was paid, and nothing was credited.",
        payment=payment.reference,
    )
    await record(tx, None, "order.paid" if fits else "order.mismatched", order.id)
    if fits and order.terms.period_days:
        await subscriptions.start(tx, order.id, order.offer, order.terms)
    elif fits:
        await ledger.post(tx, f"order:{order.id}", "purchase", order.terms.credits, order.id, order.offer)
