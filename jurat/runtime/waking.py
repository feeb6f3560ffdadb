"""Wakes the runs whose writes in doubt have been confirmed."""

from jurat.effects import actions
from jurat.infra import outbox
from jurat.infra.database import Database
from jurat.infra.ids import RunId
from jurat.infra.signals import Signals
from jurat.runtime import runs

_AT_ONCE = 500


async def wake_settled(database: Database, signals: Signals) -> None:
    async with database.statement() as system:
        tenants = await outbox.tenants_with_news(system, actions.SETTLED)
    for tenant in tenants:
        async with database.tenant(tenant) as tx:
            settled = await outbox.take(tx, actions.SETTLED, _AT_ONCE)
            for run in sorted(set(settled)):
                await runs.signal(tx, RunId(run))
        signals.hint([runs.SIGNAL_TOPIC, runs.QUEUE_TOPIC])
