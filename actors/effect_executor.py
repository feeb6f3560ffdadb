"""Sends writes and payment calls, and reconciles those in doubt. A send outlives its run's worker."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from actors.authorities import AuthorityClient
from actors.background import BackgroundActor
from actors.errors import ActorUnavailable
from jurat.application.container.effects import EffectServices
from jurat.billing.payment_channels import PaymentChannels, Subject
from jurat.billing.payments import Payments
from jurat.effects.attempts import ActionReceipt
from jurat.effects.executor import DOUBT_TOPIC
from jurat.effects.proposals import ActionProposal
from jurat.infra.connections import database_of, signals_of
from jurat.infra.ids import TenantId
from jurat.infra.job_runner import JobRunner
from jurat.infra.keyring import Keyring
from jurat.infra.loops import every, repeat
from jurat.infra.settings import load_settings
from jurat.infra.tasks import until_one_ends


class EffectExecutor(BackgroundActor):
    def __init__(self) -> None:
        settings = load_settings()
        self._database, self._signals = database_of(settings, connections=12), signals_of(settings)
        authority = AuthorityClient(settings.security_authorities)
        self._effects = EffectServices(settings, self._database, self._signals, authority)
        self._payments = Payments(self._database, PaymentChannels(self._database, Keyring(settings.key_file)))
        self._in_flight = 0
        super().__init__(self._database, self._loop)

    async def _loop(self) -> None:
        await until_one_ends(
            repeat(self._effects.reconciler.sweep, self._signals.wakeups(DOUBT_TOPIC)),
            JobRunner(self._database, self._payments.jobs).run(),
        )

    async def attempt(self, tenant: TenantId, action: UUID) -> ActionReceipt | ActionProposal:
        with self._sending():
            return await self._effects.executor.attempt(tenant, action)

    async def advance(self, table: Subject, tenant: TenantId, id: UUID) -> None:
        with self._sending():
            await self._payments.advance(table, tenant, id)

    @contextmanager
    def _sending(self) -> Iterator[None]:
        if self._is_stopping:
            raise ActorUnavailable("The effect executor is making way for another. Try again shortly.")
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1

    async def stop(self) -> None:
        """Refuses new sends and waits for those under way: a write that was cut off would be in doubt."""
        self._is_stopping = True
        async for _ in every(0.1):
            if not self._in_flight:
                return
