import psycopg
import pytest

from jurat.billing import ledger, settings
from jurat.billing.ledger import CreditGrant
from jurat.billing.settings import BillingSettings
from tests.support.model_tenants import anyio_backend, connected, new_tenant, tenant  # noqa: F401


class Books:
    """The operator's hand on one tenant."""

    def __init__(self, of, url):
        self.tenant, self.id, self._url = of, of.principal.tenant_id, url

    def tx(self):
        return self.tenant.database.tenant(self.id)

    def sql(self, statement):
        with psycopg.connect(self._url) as connection:
            connection.execute(statement)

    async def configure(self, **changes):
        async with self.tenant.database.system() as system:
            await settings.change(system, self.tenant.keyring, BillingSettings(**changes))

    async def grant(self, credits, key=None):
        async with self.tx() as tx:
            await ledger.grant(tx, self.id, None, CreditGrant(credits=credits, reason="Test"), key)

    async def wallet(self):
        async with self.tx() as tx:
            return await ledger.wallet(tx)

    async def entries(self):
        return [
            tuple(it)
            for it in await self.tenant.values(
                "SELECT jsonb_build_array(kind, amount) FROM ledger ORDER BY number"
            )
        ]


@pytest.fixture
def books(tenant, database_url):  # noqa: F811
    yield (made := Books(tenant, database_url))
    made.sql("TRUNCATE billing_settings, prices, operator_models; UPDATE orders SET due_at = NULL")
