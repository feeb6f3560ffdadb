"""The other actors, as a run worker and the gateway call them."""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from ray.exceptions import RayError

from actors import names
from actors.authorities import Authorities
from actors.faults import passed_on
from actors.named import Named
from actors.shards import Shards
from jurat.application.working import Peers
from jurat.billing.cashier import Subject
from jurat.capabilities.jobs import Bench, Done
from jurat.effects.attempts import Receipt
from jurat.effects.proposals import Proposal
from jurat.infra.errors import Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.settings import Settings
from pipelines.analysis import analyse


class Executors:
    def __init__(self, count: int) -> None:
        self._named = Named(names.effect_executor, "The effect executor", count)

    async def attempt(self, tenant: TenantId, action: UUID) -> Receipt | Proposal:
        verdict: Receipt | Proposal = await self._named.call_or_next(action.int, "attempt", tenant, action)
        return verdict

    async def pursue(self, table: Subject, tenant: TenantId, id: UUID) -> None:
        with suppress(Unavailable):
            await self._named.call_or_next(id.int, "pursue", table, tenant, id)


class Analysts:
    async def run(self, job: Callable[[Bench], Done]) -> Done:
        try:
            done: Done = await analyse.options(name=f"analyse {type(job).__name__}").remote(job)
        except RayError as error:
            raise passed_on(error, "The analysis") from error
        return done


def peers_of(settings: Settings) -> Peers:
    return Peers(
        Shards(settings),
        Authorities(settings.security_authorities),
        Executors(settings.effect_executors),
        Analysts(),
    )
