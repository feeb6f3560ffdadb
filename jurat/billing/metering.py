"""The preflight before work, and the reservation around each model attempt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from jurat.billing import ledger
from jurat.billing.ledger import Wallet
from jurat.billing.tariffs import Tariff
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import JuratError
from jurat.infra.ids import TenantId
from jurat.infra.queries import Queries

RESERVATIONS_JOB = "reservations"
RESERVED_FOR = timedelta(minutes=15)
_RESERVE = f"""
    INSERT INTO reservations (tenant_id, id, amount, if_lost, note, due_at)
    SELECT *, now() + interval '{RESERVED_FOR.seconds} seconds'
    FROM json_to_recordset({{rows}}) AS (tenant uuid, attempt uuid, amount bigint, if_lost bigint, note text)
"""
_RELEASE = """
    DELETE FROM reservations r USING unnest(%(tenants)s::uuid[], %(attempts)s::uuid[]) AS c(tenant, attempt)
    WHERE (r.tenant_id, r.id) = (c.tenant, c.attempt) RETURNING r.id, r.amount
"""
CHARGED = """
    (SELECT coalesce(-sum(amount), 0) FROM ledger WHERE key IN ('spend:' || a.id, 'lost:' || a.id))
"""
"""The credits that the ledger took for an attempt, in SQL over `model_attempts a`."""


class NoCredit(JuratError):
    status = 402
    code = "no-credit"


class OverBudget(NoCredit):
    code = "over-budget"


@dataclass(frozen=True)
class Reservation:
    """Holds the most that an attempt can cost. `if_lost` is charged if its end is never recorded."""

    tenant: TenantId
    attempt: UUID
    amount: int
    if_lost: int
    note: str


@dataclass(frozen=True)
class Charge:
    tenant: TenantId
    attempt: UUID
    cost: int
    note: str


@dataclass(frozen=True)
class _Reserved:
    tenant_id: TenantId
    id: UUID
    if_lost: int
    note: str


def _check(wallet: Wallet, needed: int) -> None:
    most = f"The next model call may cost up to {needed:,} {'credit' if needed == 1 else 'credits'}"
    if wallet.left_of_budget < needed:
        left = f"this month's budget has {max(wallet.left_of_budget, 0):,} left"
        raise OverBudget(f"{most}, and {left}. An admin can raise it.")
    if wallet.available < needed:
        raise NoCredit(f"{most}, and the tenant has {wallet.available:,} available. Add credit.")


async def preflight(tx: Queries, tariff: Tariff) -> None:
    """Raises unless the tenant can pay for a call. It reserves nothing: each attempt does that."""
    if not tariff.is_charged:
        return
    # No figure is named, since the cost is not known until there is a prompt.
    wallet = replace(await ledger.wallet(tx), reserved=0)
    if wallet.left_of_budget < 1:
        raise OverBudget("This needs a paid model, and this month's budget is spent. An admin can raise it.")
    if wallet.available < 1:
        raise NoCredit("This needs a paid model, and the tenant has no credit. Add credit.")


async def apply(tx: Transaction, changes: Sequence[Reservation | Charge]) -> dict[UUID, NoCredit]:
    """Makes reservations and charges in order, and returns the refusals. The caller locks the wallets."""
    wallets, refusals = await ledger.wallets(tx, list({it.tenant for it in changes})), {}
    held, reserving = await _release(tx, [it for it in changes if isinstance(it, Charge)]), set()
    for change in changes:
        wallet = wallets[change.tenant]
        if isinstance(change, Charge):
            wallets[change.tenant] = await _settle(tx, wallet, change, held.get(change.attempt))
            continue
        try:
            _check(wallet, change.amount)
        except NoCredit as refusal:
            refusals[change.attempt] = refusal
        else:
            tx.defer(_RESERVE, vars(change))
            wallets[change.tenant] = replace(wallet, reserved=wallet.reserved + change.amount)
            reserving.add(change.tenant)
    for tenant in reserving:
        jobs.ensure(tx, RESERVATIONS_JOB, when=RESERVED_FOR, tenant=tenant)
    return refusals


async def _release(tx: Transaction, charges: Sequence[Charge]) -> dict[UUID, int]:
    """Deletes the charges' reservations, and returns the amount of each that was still there."""
    tenants, attempts = [it.tenant for it in charges], [it.attempt for it in charges]
    return await tx.mapping(_RELEASE, tenants=tenants, attempts=attempts) if charges else {}


async def _settle(tx: Transaction, wallet: Wallet, charge: Charge, reserved: int | None) -> Wallet:
    """Replaces a reservation with the actual cost. An overrun never takes credit that is not there."""
    cost, freed = charge.cost, reserved or 0
    if reserved is None:
        cost -= await ledger.spent(tx, charge.tenant, f"lost:{charge.attempt}")
    if cost := min(cost, max(wallet.available + freed, freed)):
        ledger.spend(tx, charge.tenant, f"spend:{charge.attempt}", cost, charge.attempt, charge.note)
    return Wallet(
        wallet.balance - cost, wallet.reserved - freed, wallet.budget, wallet.spent_this_month + cost
    )


async def settle_overdue_reservations(tx: Transaction) -> datetime | None:
    """Charges each reservation whose process died its estimated prompt. Returns when the next one ends."""
    await ledger.lock(tx)
    sql = "DELETE FROM reservations WHERE due_at <= now() RETURNING tenant_id, id, if_lost, note"
    for lost in await tx.rows(_Reserved, sql):
        if lost.if_lost:
            ledger.spend(
                tx, lost.tenant_id, f"lost:{lost.id}", lost.if_lost, lost.id, f"{lost.note}, estimated"
            )
    first: datetime | None = await tx.value("SELECT min(due_at) FROM reservations")
    return first
