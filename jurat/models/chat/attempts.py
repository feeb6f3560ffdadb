"""What surrounds each request to a model: its breaker, its share of the budget, and its record of usage."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from jurat.infra.database import Database
from jurat.models.chat import breakers, usage
from jurat.models.chat.budget import Reservation, Spender
from jurat.models.chat.errors import AttemptFailed, Declined, RequestRefused
from jurat.models.chat.messages import ModelRole, Usage
from jurat.models.chat.providers import Provider
from jurat.models.chat.usage import Attempt, Outcome


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recording: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def making(
        self,
        spender: Spender,
        provider: Provider,
        role: ModelRole,
        reserved: Reservation,
        used: Callable[[], Usage],
    ) -> AsyncIterator[None]:
        """Settles `reserved` however the block ends. `used` gives the usage so far."""
        attempt = Attempt(uuid.uuid4(), spender, provider.name, provider.tenant_id is None, role)
        try:
            await self._begin(attempt, provider, reserved)
        except BaseException:
            if spender.budget:
                spender.budget.settle(reserved, 0)
            raise
        outcome, fault = Outcome.CANCELLED, None
        try:
            yield
            outcome = Outcome.SUCCEEDED
        except AttemptFailed as error:
            outcome, fault = Outcome.FAILED, error
            raise
        finally:
            spent = Usage() if isinstance(fault, Declined) else used()
            if spender.budget:
                spender.budget.settle(reserved, spent.total)
            # A task of its own, since a server cancels a departed client's handler again at every await.
            recording = asyncio.create_task(self._end(attempt, provider, outcome, fault, spent))
            self._recording.add(recording)
            recording.add_done_callback(self._recording.discard)
            await asyncio.wait([recording])
        recording.result()

    async def _begin(self, attempt: Attempt, provider: Provider, reserved: Reservation) -> None:
        async with self._database.tenant(attempt.spender.tenant_id) as tx:
            if provider.breaker != "CLOSED" and not await breakers.claim_probe(tx, provider):
                raise Declined(f"its breaker is open, as {provider.last_failure}")
            expected = Usage(prompt_tokens=reserved.prompt_tokens, estimated=True)
            await usage.record(tx, attempt, Outcome.STARTED, expected)

    async def _end(
        self,
        attempt: Attempt,
        provider: Provider,
        outcome: Outcome,
        fault: AttemptFailed | None,
        spent: Usage,
    ) -> None:
        async with self._database.tenant(attempt.spender.tenant_id) as tx:
            await usage.record(tx, attempt, outcome, spent)
            if outcome is Outcome.SUCCEEDED:
                await breakers.succeeded(tx, provider)
            elif fault and not isinstance(fault, RequestRefused):
                await breakers.failed(tx, provider, str(fault))
            elif provider.breaker != "CLOSED":
                await breakers.release_probe(tx, provider)

    async def finish(self) -> None:
        await asyncio.gather(*self._recording, return_exceptions=True)
