"""Wraps each request to a model with its circuit breaker, token budget, credit and usage record."""

import asyncio
import logging
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from jurat.billing import metering
from jurat.billing.metering import Tariff
from jurat.infra import traces
from jurat.infra.database import Database
from jurat.infra.errors import JuratError
from jurat.infra.metrics import MODEL_CALLS, MODEL_TOKENS
from jurat.infra.tasks import TaskSet
from jurat.models.chat import breakers, usage
from jurat.models.chat.budget import UsageContext
from jurat.models.chat.errors import AccountRefused, AttemptFailed, Declined
from jurat.models.chat.messages import ModelRole, Usage
from jurat.models.chat.providers import Provider
from jurat.models.chat.usage import ModelAttempt, ModelOutcome

log = logging.getLogger(__name__)


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Recording runs apart, since a server cancels a departed client's handler at every await.
        self._recording = TaskSet()

    @asynccontextmanager
    async def recorded(
        self,
        usage_context: UsageContext,
        provider: Provider,
        role: ModelRole,
        reserved: Usage,
        used: Callable[[], Usage],
    ) -> AsyncIterator[None]:
        """Records one attempt, and settles `reserved` however the block ends. `used` gives usage so far."""
        attempt = ModelAttempt(uuid.uuid4(), usage_context, provider.name, provider.tenant_id is None, role)
        beginning = asyncio.create_task(self._begin(attempt, provider, reserved))
        try:
            tariff = await asyncio.shield(beginning)
        except BaseException:
            self._recording.start(self._withdraw(beginning, attempt, provider))
            if usage_context.budget:
                usage_context.budget.settle(reserved, 0)
            raise
        outcome, fault = ModelOutcome.CANCELLED, None
        try:
            with traces.span("model", model=provider.name, role=role):
                yield
            outcome = ModelOutcome.SUCCEEDED
        except AttemptFailed as error:
            outcome, fault = ModelOutcome.FAILED, error
            if attempt.operators and isinstance(error, AccountRefused):
                log.warning(
                    "The model %s refused the operator's account: %s", provider.name, error.said[:1000]
                )
            raise
        finally:
            spent = Usage() if isinstance(fault, Declined) else used()
            MODEL_CALLS.add(1, role, outcome)
            MODEL_TOKENS.add(spent.prompt_tokens, role, "prompt")
            MODEL_TOKENS.add(spent.completion_tokens, role, "completion")
            if usage_context.budget:
                usage_context.budget.settle(reserved, spent.total)
            recording = self._recording.start(self._end(attempt, provider, tariff, outcome, fault, spent))
            await asyncio.wait([recording])
        recording.result()

    async def _withdraw(
        self, beginning: Awaitable[Tariff], attempt: ModelAttempt, provider: Provider
    ) -> None:
        """Closes an attempt whose caller left while its start was being recorded. Nothing was sent."""
        with suppress(JuratError):
            await self._end(attempt, provider, await beginning, ModelOutcome.CANCELLED, None, Usage())

    async def _begin(self, attempt: ModelAttempt, provider: Provider, reserved: Usage) -> Tariff:
        async with self._database.tenant(attempt.usage_context.tenant_id) as tx:
            tariff = await metering.tariff_of(tx, provider.name if attempt.operators else None)
            if provider.breaker != "CLOSED" and not await breakers.claim_probe(tx, provider):
                raise Declined(f"its breaker is open, as {provider.last_failure}")
            expected = Usage(prompt_tokens=reserved.prompt_tokens, estimated=True)
            if_lost = tariff.cost(reserved.prompt_tokens, 0)
            await usage.record(tx, attempt, ModelOutcome.STARTED, expected, if_lost, tariff.price)
            # Last, since it holds the tenant's wallet until the commit.
            if tariff.is_charged:
                most = tariff.cost(reserved.prompt_tokens, reserved.completion_tokens)
                await metering.reserve(tx, attempt.id, most, if_lost, tariff.note)
        return tariff

    async def _end(
        self,
        attempt: ModelAttempt,
        provider: Provider,
        tariff: Tariff,
        outcome: ModelOutcome,
        fault: AttemptFailed | None,
        spent: Usage,
    ) -> None:
        async with self._database.tenant(attempt.usage_context.tenant_id) as tx:
            cost = tariff.cost(spent.prompt_tokens, spent.completion_tokens)
            await usage.record(tx, attempt, outcome, spent, cost, tariff.price)
            if outcome is ModelOutcome.SUCCEEDED:
                await breakers.succeeded(tx, provider)
            elif fault and fault.opens_breaker:
                await breakers.failed(tx, provider, str(fault))
            elif provider.breaker != "CLOSED":
                await breakers.release_probe(tx, provider)
            if tariff.is_charged:
                await metering.settle(tx, attempt.id, cost, tariff.note)

    async def finish(self) -> None:
        await self._recording.join()
