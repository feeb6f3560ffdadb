"""Makes the calls to payment channels as effects, hears their callbacks, and sweeps for what never came.

An attempt is committed before it is sent. One that may have arrived is looked up, or replayed under the same
key while the channel still knows that key, and is never sent under a new one.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal
from uuid import UUID

import httpx

from jurat.billing import metering, orders, refunds, settings, subscriptions
from jurat.billing.channels.channel import Channel, Refused
from jurat.billing.channels.stripe import StripeChannel
from jurat.billing.channels.wechat import WeChatChannel
from jurat.billing.orders import ChannelName, Order, Payment
from jurat.billing.refunds import News, Refund
from jurat.billing.settings import BillingSettings
from jurat.effects import EffectState
from jurat.infra.database import Database
from jurat.infra.errors import JuratError, NotFound, Unavailable
from jurat.infra.ids import TenantId, UserId
from jurat.infra.keyring import Keyring

_TIMEOUT_S = 10
# Longer than a look-up and a send together, so that no earlier attempt is still under way.
_LEASE = timedelta(seconds=30)
_ABANDONED = timedelta(days=30)
_AT_ONCE = 8

_Table = Literal["orders", "refunds", "reservations", "subscriptions"]


@dataclass(frozen=True)
class _Due:
    kind: _Table
    tenant_id: TenantId
    id: UUID


class Cashier:
    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self._keyring = keyring
        # The operator chose these addresses, so the guard on tenants' does not apply.
        self._http = httpx.AsyncClient(timeout=_TIMEOUT_S)

    async def close(self) -> None:
        await self._http.aclose()

    async def settings(self) -> BillingSettings:
        async with self._database.statement() as system:
            return await settings.current(system, self._keyring)

    async def channels(self) -> dict[ChannelName, Channel]:
        given = await self.settings()
        found: dict[ChannelName, Channel] = {}
        if given.stripe:
            found["stripe"] = StripeChannel(self._http, given.stripe)
        if given.wechat:
            found["wechat"] = WeChatChannel(self._http, given.wechat)
        return found

    async def channel(self, name: ChannelName) -> Channel:
        if found := (await self.channels()).get(name):
            return found
        raise NotFound(f"The operator has not set up payment through {name}.")

    async def refund(self, by: UserId | None, order: UUID, asked: refunds.Request, key: str | None) -> Refund:
        async with self._database.statement() as system:
            tenant = (await orders.get(system, order)).tenant_id
        async with self._database.tenant(tenant) as tx:
            made = await refunds.request(tx, by, order, asked, key)
        await self.pursue("refunds", tenant, made.id)
        async with self._database.tenant(tenant) as tx:
            return await refunds.find(tx, made.id) or made

    async def hear(self, name: ChannelName, headers: Mapping[str, str], body: bytes) -> None:
        channel = await self.channel(name)
        news, order = channel.read_callback(headers, body), None
        if isinstance(news, News):
            order = await self._refunded(name, channel, news.payment)
        elif news:
            with suppress(NotFound):
                async with self._database.statement() as system:
                    order = await orders.get(system, news.order)
        if news and order and order.channel == name:
            await self._take_in(order, news)

    async def _refunded(self, name: ChannelName, channel: Channel, payment: str) -> Order | None:
        """Word of a refund can overtake word of its payment."""
        async with self._database.statement() as system:
            if order := await orders.paid_by(system, name, payment):
                return order
            pending = await orders.awaiting_payment(system, name)
        for order in pending:
            if isinstance(found := await channel.look_up(order), Payment):
                await self._take_in(order, found)
                if found.reference == payment:
                    return order
        async with self._database.statement() as system:
            return await orders.paid_by(system, name, payment)

    async def _take_in(self, order: Order, news: Payment | News) -> None:
        async with self._database.tenant(order.tenant_id) as tx:
            if isinstance(news, News):
                await refunds.hear(tx, order.id, news)
            elif news.order == order.id:
                await orders.pay(tx, news)

    async def sweep(self) -> None:
        async with self._database.statement() as system:
            found = await system.rows(
                _Due,
                " UNION ALL ".join(
                    f"(SELECT '{it}' AS kind, tenant_id, id FROM {it}"
                    " WHERE due_at <= now() ORDER BY due_at LIMIT 100)"
                    for it in ("reservations", "subscriptions", "refunds", "orders")
                ),
            )
        turns = asyncio.Semaphore(_AT_ONCE)

        async def one(due: _Due) -> None:
            async with turns:
                if due.kind in ("orders", "refunds"):
                    await self.pursue(due.kind, due.tenant_id, due.id)
                    return
                step = metering.give_up if due.kind == "reservations" else subscriptions.grant_due
                async with self._database.tenant(due.tenant_id) as tx:
                    await step(tx, due.id)

        await asyncio.gather(*map(one, found))

    async def pursue(self, table: _Table, tenant: TenantId, id: UUID) -> None:
        """Takes an order or a refund one step on, unless another process is at it."""
        async with self._database.tenant(tenant) as tx:
            was = await tx.value(
                f"""
                WITH due AS (
                    SELECT effect AS was FROM {table} WHERE id = %(id)s AND due_at <= now() FOR UPDATE)
                UPDATE {table} SET effect = CASE was WHEN 'UNCONFIRMED' THEN 'OUTCOME_UNKNOWN' ELSE was END,
                       due_at = now() + least(greatest((now() - created_at) / 10, %(lease)s), '1 hour')
                FROM due WHERE id = %(id)s RETURNING was
                """,
                id=id,
                lease=_LEASE,
            )
        if was is None:
            return
        try:
            async with asyncio.timeout(2 * _TIMEOUT_S):
                await (self._checkout if table == "orders" else self._refund)(tenant, id, EffectState(was))
        except (JuratError, TimeoutError) as error:
            async with self._database.tenant(tenant) as tx:
                await tx.run(
                    f"UPDATE {table} SET detail = %(why)s WHERE id = %(id)s AND state = 'PENDING'",
                    id=id,
                    why=str(error) or "The payment channel gave no answer in time.",
                )

    async def _checkout(self, tenant: TenantId, id: UUID, was: EffectState) -> None:
        async with self._database.tenant(tenant) as tx:
            order = await orders.get(tx, id)
        age, effect, why = datetime.now(UTC) - order.created_at, None, "It was not paid in time."
        channel = await self.channel(order.channel)
        if was is EffectState.CONFIRMED_EXECUTED:
            found = await channel.look_up(order)
            if isinstance(found, Payment):
                return await self._take_in(order, found)
            if found == "open" and age < _ABANDONED:
                return None
        elif age < timedelta(hours=1):
            # Nobody can pay at a checkout whose address never came back, so giving it up is safe.
            try:
                remote_id, url = await channel.open(order)
            except Refused as refusal:
                why = str(refusal)
                effect = EffectState.CONFIRMED_NOT_EXECUTED if was is EffectState.UNCONFIRMED else None
            else:
                async with self._database.tenant(tenant) as tx:
                    return await orders.opened(tx, id, remote_id, url)
        async with self._database.tenant(tenant) as tx:
            return await orders.close(tx, id, why, effect)

    async def _refund(self, tenant: TenantId, id: UUID, was: EffectState) -> None:
        async with self._database.tenant(tenant) as tx:
            refund = await refunds.find(tx, id)
            assert refund
            order = await orders.get(tx, refund.order_id)
        channel, why = await self.channel(order.channel), "It never reached the payment channel."
        news = None if was is EffectState.UNCONFIRMED else await channel.find_refund(order, refund)
        if news is None and was is EffectState.CONFIRMED_EXECUTED:
            raise Unavailable("The payment channel no longer knows of this refund.")
        if news is None and datetime.now(UTC) < refund.created_at + channel.key_lifetime:
            try:
                news = await channel.refund(order, refund)
            except Refused as refusal:
                # That a replay was refused says nothing of the attempt before it.
                if was is not EffectState.UNCONFIRMED:
                    raise
                why = str(refusal)
        if news:
            return await self._take_in(order, news)
        async with self._database.tenant(tenant) as tx:
            return await refunds.advance(tx, id, "FAILED", EffectState.CONFIRMED_NOT_EXECUTED, why)
