"""Backpressure: a limit on how much work of one kind a tenant may have queued."""

import asyncio
import time
from collections import Counter

from jurat.infra.database import Database
from jurat.infra.errors import JuratError
from jurat.infra.ids import TenantId

_KEPT_S = 1


class Overloaded(JuratError):
    status = 429
    code = "overloaded"
    retryable = True


class BacklogLimit:
    """Refuses work once a tenant's queue is full.

    It counts the queue once a second, and adds what this process has admitted since.
    """

    def __init__(self, database: Database, waiting: str, limit: int, what: str) -> None:
        self._database = database
        self._sql = f"SELECT count(*) FROM (SELECT FROM {waiting} LIMIT {limit}) waiting"
        self._limit = limit
        self._what = what
        self._counting: dict[TenantId, asyncio.Task[int]] = {}
        self._admitted: Counter[TenantId] = Counter()
        self._counted_at = 0.0

    async def admit(self, tenant: TenantId) -> None:
        if time.monotonic() > self._counted_at + _KEPT_S:
            self._counting = {whose: it for whose, it in self._counting.items() if not it.done()}
            self._admitted, self._counted_at = Counter(), time.monotonic()
        if not (counting := self._counting.get(tenant)):
            counting = self._counting[tenant] = asyncio.create_task(self._count(tenant))
        if await asyncio.shield(counting) + self._admitted[tenant] >= self._limit:
            raise Overloaded(f"This tenant has {self._limit:,} {self._what}. Try again when there are fewer.")
        self._admitted[tenant] += 1

    async def _count(self, tenant: TenantId) -> int:
        async with self._database.tenant(tenant) as tx:
            return int(await tx.value(self._sql))
