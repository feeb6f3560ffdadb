"""Short queries outside any transaction. Concurrent ones share a round trip, each under its own tenant."""

import asyncio
import pickle
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg.rows import AsyncRowFactory

from jurat.infra.batcher import Batcher
from jurat.infra.errors import Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.pools import Connection
from jurat.infra.queries import Params, Queries

PATIENCE_S = 10
# A pipeline is one transaction, so the settings end with it. A lookup goes by key, and needs no new plan.
_AS_TENANT = "SELECT set_config('jurat.tenant', %s, true), set_config('plan_cache_mode', 'auto', true)"


@dataclass(frozen=True)
class _Query:
    tenant: TenantId
    sql: str
    params: Params
    factory: AsyncRowFactory[Any]

    @property
    def key(self) -> Hashable:
        return self.tenant, self.sql, pickle.dumps(self.params), id(self.factory)


_QueryError = psycopg.Error | UnicodeError
_Result = list[Any] | _QueryError


class LookupPipeline:
    """Sends the waiting lookups of all tenants together, and equal ones once.

    A lookup joins only a batch that has not been sent, so it sees whatever was committed before it was made.
    """

    def __init__(self, connect: Callable[[], AbstractAsyncContextManager[Connection]]) -> None:
        self._connect = connect
        self._batcher = Batcher(self._answer, most=64)

    async def fetch(self, query: _Query) -> list[Any]:
        if isinstance(result := await self._batcher.submit(query), _QueryError):
            raise result
        return list(result)

    async def _answer(self, queries: list[_Query]) -> list[_Result]:
        keys = [query.key for query in queries]
        distinct = dict(zip(keys, queries, strict=True))
        try:
            found = await self._send(distinct)
        except TimeoutError as error:
            raise Unavailable("PostgreSQL did not complete the request. Try again shortly.") from error
        except (psycopg.Error, UnicodeError) as error:
            if len(distinct) == 1:
                return [error] * len(queries)
            # One bad query ends the pipeline, and must fail only its own caller.
            return [(await self._answer([query]))[0] for query in queries]
        return [found[key] for key in keys]

    async def _send(self, queries: dict[Hashable, _Query]) -> dict[Hashable, list[Any]]:
        by_tenant = defaultdict[TenantId, dict[Hashable, _Query]](dict)
        for key, query in queries.items():
            by_tenant[query.tenant][key] = query
        async with self._connect() as connection:
            cursors = {}
            # Every later lookup waits for these, so a lock or a lost server must not hold them for good.
            async with asyncio.timeout(PATIENCE_S), connection.pipeline():
                for tenant, own in by_tenant.items():
                    await connection.execute(_AS_TENANT, [str(tenant)])
                    for key, query in own.items():
                        cursor = cursors[key] = connection.cursor(row_factory=query.factory)
                        await cursor.execute(query.sql, query.params)
            return {key: await cursor.fetchall() for key, cursor in cursors.items()}


class Lookups(Queries):
    """One tenant's lookups. They hold up other tenants', so each must be quick, and take no lock."""

    def __init__(self, pipeline: LookupPipeline, tenant: TenantId) -> None:
        self._pipeline = pipeline
        self._tenant = tenant

    async def _fetch(self, sql: str, params: Params, factory: AsyncRowFactory[Any]) -> list[Any]:
        return await self._pipeline.fetch(_Query(self._tenant, sql, params, factory))
