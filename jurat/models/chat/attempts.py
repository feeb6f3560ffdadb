"""Wraps each request to a model with its circuit breaker, token budget, credit and usage record."""

import asyncio
import logging
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from jurat.billing import metering
from jurat.billing.metering import NoCredit
from jurat.billing.tariffs import Tariff, Tariffs
from jurat.infra import traces
from jurat.infra.database import Database
from jurat.infra.errors import JuratError
from jurat.infra.ids import TenantId
from jurat.infra.metrics import MODEL_CALLS, MODEL_TOKENS
from jurat.infra.tasks import TaskSet
from jurat.models.chat import breakers
from jurat.models.chat.attempt_log import AttemptLog
from jurat.models.chat.budget import UsageContext
from jurat.models.chat.errors import AccountRefused, AttemptFailed, Declined
from jurat.models.chat.messages import ModelRole, Usage
from jurat.models.chat.providers import Provider
from jurat.models.chat.usage import ModelAttempt, ModelOutcome

log = logging.getLogger(__name__)


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._tariffs = Tariffs(database)
        self._log = AttemptLog(database)
        # Recording runs apart, since a server cancels a departed client's handler at every await.
        self._recording = TaskSet()

    async def preflight(self, tenant: TenantId, provider: Provider) -> None:
        """Raises if the tenant is suspended, or cannot pay for an attempt."""
        await metering.preflight(self._database.lookups(tenant), await self._tariff(tenant, provider))

    async def _tariff(self, tenant: TenantId, provider: Provider) -> Tariff:
        return await self._tariffs.of(tenant, None if provider.tenant_id else provider.name)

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
        tenant, is_probe = attempt.usage_context.tenant_id, provider.breaker != "CLOSED"
        tariff = await self._tariff(tenant, provider)
        if is_probe:
            async with self._database.tenant(tenant) as tx:
                if not await breakers.claim_probe(tx, provider):
                    raise Declined(f"its breaker is open, as {provider.last_failure}")
        try:
            await self._log.start(attempt, tariff, reserved)
        except NoCredit:
            if is_probe:
                async with self._database.tenant(tenant) as tx:
                    await breakers.release_probe(tx, provider)
            raise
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
        await self._log.end(attempt, tariff, outcome, spent)
        if not (fault or provider.failures):
            return
        async with self._database.tenant(attempt.usage_context.tenant_id) as tx:
            if outcome is ModelOutcome.SUCCEEDED:
                await breakers.succeeded(tx, provider)
            elif fault and fault.opens_breaker:
                await breakers.failed(tx, provider, str(fault))
            elif provider.breaker != "CLOSED":
                await breakers.release_probe(tx, provider)

    async def finish(self) -> None:
        await self._recording.join()
