"""What falls due with time: reservations whose process died, and subscriptions' next grants."""

from dataclasses import dataclass
from uuid import UUID

from jurat.billing import metering, subscriptions
from jurat.infra.database import Database
from jurat.infra.ids import TenantId


@dataclass(frozen=True)
class _Due:
    tenant_id: TenantId
    id: UUID


async def settle_due(database: Database) -> None:
    for table, step in (("reservations", metering.give_up), ("subscriptions", subscriptions.grant_due)):
        async with database.statement() as system:
            sql = f"SELECT tenant_id, id FROM {table} WHERE due_at <= now() ORDER BY due_at LIMIT 100"
            found = await system.rows(_Due, sql)
        for due in found:
            async with database.tenant(due.tenant_id) as tx:
                await step(tx, due.id)
