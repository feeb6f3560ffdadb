"""The operator's payment channels, and the handling of their callbacks."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Protocol
from uuid import UUID

from jurat.billing import offers, orders, prices, refunds, settings
from jurat.billing.channels.channel import Channel
from jurat.billing.channels.stripe import StripeChannel
from jurat.billing.channels.wechat import WeChatChannel
from jurat.billing.orders import ChannelName, Order, Payment
from jurat.billing.refunds import Refund, RefundUpdate
from jurat.billing.settings import BillingSettings
from jurat.infra.database import Database
from jurat.infra.errors import NotFound
from jurat.infra.http_transport import operators_client
from jurat.infra.ids import TenantId, UserId
from jurat.infra.keyring import Keyring

TIMEOUT_S = 10

Subject = Literal["orders", "refunds"]


class Payer(Protocol):
    async def advance(self, table: Subject, tenant: TenantId, id: UUID) -> None:
        """Makes the next call for an order or a refund. If it cannot, a job does so later."""


@dataclass(frozen=True)
class Catalogue:
    prices: list[prices.Price]
    offers: list[offers.NamedOffer]
    channels: dict[str, str]
    """The currency that each channel takes, by its name."""


class PaymentChannels:
    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self._keyring = keyring
        # The operator chose these addresses, so the guard on tenants' addresses does not apply.
        self._http = operators_client(timeout=TIMEOUT_S)

    async def close(self) -> None:
        await self._http.aclose()

    async def settings(self) -> BillingSettings:
        async with self._database.statement() as system:
            return await settings.current(system, self._keyring)

    async def channels(self) -> dict[ChannelName, Channel]:
        accounts = await self.settings()
        found: dict[ChannelName, Channel] = {}
        if accounts.stripe:
            found["stripe"] = StripeChannel(self._http, accounts.stripe)
        if accounts.wechat:
            found["wechat"] = WeChatChannel(self._http, accounts.wechat)
        return found

    async def channel(self, name: ChannelName) -> Channel:
        if found := (await self.channels()).get(name):
            return found
        raise NotFound(f"The operator has not set up payment through {name}.")

    async def catalogue(self) -> Catalogue:
        channels = {str(name): it.currency for name, it in (await self.channels()).items()}
        async with self._database.statement() as system:
            return Catalogue(await prices.current(system), await offers.listed(system), channels)

    async def handle_callback(self, name: ChannelName, headers: Mapping[str, str], body: bytes) -> None:
        channel = await self.channel(name)
        update, order = channel.read_callback(headers, body), None
        if isinstance(update, RefundUpdate):
            order = await self._refunded(name, channel, update.payment)
        elif update:
            with suppress(NotFound):
                async with self._database.statement() as system:
                    order = await orders.get(system, update.order)
        if update and order and order.channel == name:
            await self.apply_update(order, update)

    async def _refunded(self, name: ChannelName, channel: Channel, payment: str) -> Order | None:
        """Finds a refunded payment's order. The refund's callback can arrive before the payment's."""
        async with self._database.statement() as system:
            if order := await orders.paid_by(system, name, payment):
                return order
            pending = await orders.awaiting_payment(system, name)
        for order in pending:
            if isinstance(found := await channel.look_up(order), Payment):
                await self.apply_update(order, found)
                if found.reference == payment:
                    return order
        async with self._database.statement() as system:
            return await orders.paid_by(system, name, payment)

    async def apply_update(self, order: Order, update: Payment | RefundUpdate) -> None:
        async with self._database.tenant(order.tenant_id) as tx:
            if isinstance(update, RefundUpdate):
                await refunds.apply_update(tx, order.id, update)
            elif update.order == order.id:
                await orders.pay(tx, update)


async def issue_refund(
    database: Database,
    payer: Payer,
    by: UserId | None,
    order: UUID,
    request: refunds.RefundRequest,
    key: str | None,
) -> Refund:
    async with database.statement() as system:
        tenant = (await orders.get(system, order)).tenant_id
    async with database.tenant(tenant) as tx:
        refund = await refunds.request(tx, by, order, request, key)
    await payer.advance("refunds", tenant, refund.id)
    async with database.tenant(tenant) as tx:
        return await refunds.find(tx, refund.id) or refund
