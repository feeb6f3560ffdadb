"""The calls to payment channels, which are effects. Only an effect executor makes them.

An attempt and its audit row are committed before it is sent. One that may have arrived is looked up, or
replayed under the same key while the channel still knows that key, and is never sent under a new one.
"""

import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial
from uuid import UUID

from jurat.billing import orders, refunds
from jurat.billing.channels.channel import ChannelRefused
from jurat.billing.orders import Payment
from jurat.billing.payment_channels import TIMEOUT_S, PaymentChannels, Subject
from jurat.effects import EffectState
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import JuratError, Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.job_runner import JobKind
from jurat.infra.jobs import Job
from jurat.security import record

# Longer than a look-up and a send together, so that no earlier attempt is still under way.
_LEASE = timedelta(seconds=30)
_ABANDONED = timedelta(days=30)


async def note_restore(tx: Transaction) -> None:
    """Marks unsent calls as in doubt after a restore, since any may have been made after the backup."""
    for table in ("orders", "refunds"):
        await tx.run(f"UPDATE {table} SET effect = 'OUTCOME_UNKNOWN' WHERE effect = 'UNCONFIRMED'")


class Payments:
    def __init__(self, database: Database, payment_channels: PaymentChannels) -> None:
        self._database = database
        self._payment_channels = payment_channels
        self.jobs = [
            JobKind(orders.ORDER_JOB, partial(self._follow_up, "orders")),
            JobKind(refunds.REFUND_JOB, partial(self._follow_up, "refunds")),
        ]

    async def _follow_up(self, table: Subject, job: Job) -> datetime | None:
        """Finishes a call that was cut short, or looks for a payment whose callback never came."""
        await self.advance(table, job.tenant_id, job.subject)
        async with self._database.tenant(job.tenant_id) as tx:
            due: datetime | None = await tx.value(
                f"SELECT due_at FROM {table} WHERE id = %(id)s", id=job.subject
            )
        return due

    async def advance(self, table: Subject, tenant: TenantId, id: UUID) -> None:
        """Advances an order or a refund by one step, unless another process is doing so."""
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
            if was not in (None, EffectState.CONFIRMED_EXECUTED):
                await record(tx, None, f"{table.removesuffix('s')}.attempted", id)
        if was is None:
            return
        try:
            async with asyncio.timeout(2 * TIMEOUT_S):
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
        channel = await self._payment_channels.channel(order.channel)
        if was is EffectState.CONFIRMED_EXECUTED:
            found = await channel.look_up(order)
            if isinstance(found, Payment):
                return await self._payment_channels.apply_update(order, found)
            if found == "open" and age < _ABANDONED:
                return None
        elif age < timedelta(hours=1):
            # Nobody can pay at a checkout whose address never came back, so giving it up is safe.
            try:
                remote_id, url = await channel.open(order)
            except ChannelRefused as refusal:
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
        channel = await self._payment_channels.channel(order.channel)
        why = "It never reached the payment channel."
        update = None if was is EffectState.UNCONFIRMED else await channel.find_refund(order, refund)
        if update is None and was is EffectState.CONFIRMED_EXECUTED:
            raise Unavailable("The payment channel no longer knows of this refund.")
        if update is None and datetime.now(UTC) < refund.created_at + channel.key_lifetime:
            try:
                update = await channel.refund(order, refund)
            except ChannelRefused as refusal:
                # That a replay was refused says nothing of the attempt before it.
                if was is not EffectState.UNCONFIRMED:
                    raise
                why = str(refusal)
        if update:
            return await self._payment_channels.apply_update(order, update)
        async with self._database.tenant(tenant) as tx:
            return await refunds.advance(tx, id, "FAILED", EffectState.CONFIRMED_NOT_EXECUTED, why)
