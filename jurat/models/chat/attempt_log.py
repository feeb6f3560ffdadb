"""Writes the start and end of model attempts with their credit. Concurrent ones share a commit."""

from dataclasses import dataclass
from functools import partial
from uuid import UUID
from weakref import WeakValueDictionary

import psycopg

from jurat.billing import ledger, metering
from jurat.billing.metering import Charge, NoCredit, Reservation
from jurat.billing.tariffs import Tariff
from jurat.infra.batcher import Batcher
from jurat.infra.database import Database, Transaction
from jurat.infra.ids import TenantId
from jurat.models.chat import usage
from jurat.models.chat.messages import Usage
from jurat.models.chat.usage import ModelAttempt, ModelOutcome


@dataclass(frozen=True)
class _Entry:
    attempt: ModelAttempt
    tariff: Tariff
    outcome: ModelOutcome
    used: Usage
    cost: int
    credit: Reservation | Charge


class _Left:
    """The result of an entry that the shared commit did not take."""


class AttemptLog:
    """All tenants share a commit that waits for no wallet. What it leaves goes in its own tenant's commit."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._shared = Batcher(self._commit_shared)
        self._own = WeakValueDictionary[TenantId, Batcher[_Entry, NoCredit | None]]()

    async def start(self, attempt: ModelAttempt, tariff: Tariff, reserved: Usage) -> None:
        """Records that an attempt is about to be sent, and reserves its credit or raises `NoCredit`."""
        expected = Usage(prompt_tokens=reserved.prompt_tokens, estimated=True)
        if_lost = tariff.cost(reserved.prompt_tokens, 0)
        most = tariff.cost(reserved.prompt_tokens, reserved.completion_tokens)
        credit = Reservation(attempt.usage_context.tenant_id, attempt.id, most, if_lost, tariff.note)
        await self._write(_Entry(attempt, tariff, ModelOutcome.STARTED, expected, if_lost, credit))

    async def end(self, attempt: ModelAttempt, tariff: Tariff, outcome: ModelOutcome, used: Usage) -> None:
        cost = tariff.cost(used.prompt_tokens, used.completion_tokens)
        credit = Charge(attempt.usage_context.tenant_id, attempt.id, cost, tariff.note)
        await self._write(_Entry(attempt, tariff, outcome, used, cost, credit))

    async def _write(self, entry: _Entry) -> None:
        if isinstance(refusal := await self._shared.submit(entry), _Left):
            tenant = entry.credit.tenant
            own = self._own.setdefault(tenant, Batcher(partial(self._commit_own, tenant)))
            refusal = await own.submit(entry)
        if refusal:
            raise refusal

    async def _commit_shared(self, entries: list[_Entry]) -> list[NoCredit | _Left | None]:
        paying = {it.credit.tenant for it in entries if it.tariff.is_charged}
        try:
            async with self._database.system() as system:
                left = paying - await ledger.lock_free(system, list(paying)) if paying else set()
                refusals = await _record(system, [it for it in entries if it.credit.tenant not in left])
        except psycopg.Error:
            # It was rolled back, and must fail only the tenant that caused it.
            return [_Left()] * len(entries)
        return [_Left() if it.credit.tenant in left else refusals.get(it.attempt.id) for it in entries]

    async def _commit_own(self, tenant: TenantId, entries: list[_Entry]) -> list[NoCredit | None]:
        async with self._database.tenant(tenant, opening=ledger.LOCK) as tx:
            refusals = await _record(tx, entries)
        return [refusals.get(it.attempt.id) for it in entries]


async def _record(tx: Transaction, entries: list[_Entry]) -> dict[UUID, NoCredit]:
    changes = [it.credit for it in entries if it.tariff.is_charged]
    refusals = await metering.apply(tx, changes) if changes else {}
    for it in entries:
        if it.attempt.id not in refusals:
            usage.record(tx, it.attempt, it.outcome, it.used, it.cost, it.tariff.price)
    return refusals
