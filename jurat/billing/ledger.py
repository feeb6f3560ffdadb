"""The append-only ledger, in whole credits, and the wallet that sums it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID, uuid4

from pydantic import BaseModel, Field

from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, InvalidInput
from jurat.infra.ids import TenantId, UserId
from jurat.infra.names import check_reason, check_text
from jurat.infra.pagination import Page, PageRequest
from jurat.infra.queries import Queries
from jurat.security import Action, AuthorizedTransaction, record

Kind = Literal["spend", "grant", "code", "purchase", "period", "refund", "failed_refund"]

MOST_CREDITS = 10**13


@dataclass(frozen=True)
class LedgerEntry:
    number: int
    at: datetime
    kind: Kind
    amount: int
    subject: UUID | None
    """The id of the model attempt, code, order or subscription."""
    note: str


@dataclass(frozen=True)
class Wallet:
    balance: int
    reserved: int
    budget: int | None
    """The most credits to spend in a calendar month, in UTC. None for no limit."""
    spent_this_month: int

    @property
    def available(self) -> int:
        return self.balance - self.reserved

    @property
    def left_of_budget(self) -> int:
        return MOST_CREDITS if self.budget is None else self.budget - self.spent_this_month - self.reserved


class CreditGrant(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    credits: int = Field(ge=-MOST_CREDITS, le=MOST_CREDITS)
    """The credits to add. A negative grant corrects an earlier one."""
    reason: str


LOCK = "INSERT INTO wallets DEFAULT VALUES ON CONFLICT (tenant_id) DO UPDATE SET budget = NULL WHERE false"
_SPEND = """
    INSERT INTO ledger (tenant_id, key, kind, amount, subject, note)
    SELECT tenant_id, key, 'spend', amount, subject, note FROM json_populate_recordset(NULL::ledger, {rows})
    ON CONFLICT DO NOTHING
"""
_ENTRIES = "SELECT number, at, kind, amount, subject, note FROM ledger"
_WALLETS = """
    SELECT coalesce(balance, 0) AS balance, budget,
           (SELECT coalesce(sum(amount), 0)::bigint FROM reservations WHERE tenant_id = t.id) AS reserved,
           CASE WHEN month >= this_month() THEN spent_in_month ELSE 0 END AS spent_this_month
    FROM unnest({tenants}) WITH ORDINALITY AS t(id, place) LEFT JOIN wallets ON tenant_id = t.id
    ORDER BY place
"""


async def wallet(tx: Queries) -> Wallet:
    return await tx.one(Wallet, _WALLETS.format(tenants="ARRAY[current_tenant()]"))


async def wallets(tx: Queries, tenants: list[TenantId]) -> dict[TenantId, Wallet]:
    found = await tx.rows(Wallet, _WALLETS.format(tenants="%(tenants)s::uuid[]"), tenants=tenants)
    return dict(zip(tenants, found, strict=True))


async def lock_free(system: Transaction, tenants: list[TenantId]) -> set[TenantId]:
    """Locks those of the tenants' wallets that nobody holds, and returns whose they are."""
    sql = "SELECT tenant_id FROM wallets WHERE tenant_id = ANY(%(tenants)s) FOR NO KEY UPDATE SKIP LOCKED"
    return set(await system.values(sql, tenants=tenants))


async def lock(tx: Transaction) -> None:
    """Locks the wallet, in a separate statement so that the next sees what the last holder committed."""
    await tx.run(LOCK)


async def post(tx: Transaction, key: str, kind: Kind, amount: int, subject: UUID | None, note: str) -> bool:
    """Appends an entry, or returns False if its key was posted before. The caller locks the wallet."""
    written = await tx.insert(
        "ledger", on_conflict="DO NOTHING", key=key, kind=kind, amount=amount, subject=subject, note=note
    )
    return bool(written)


def spend(tx: Transaction, tenant: TenantId, key: str, credits: int, subject: UUID, note: str) -> None:
    """Appends a spend at the commit, unless its key was posted before. The caller locks the wallet."""
    tx.defer(_SPEND, {"tenant_id": tenant, "key": key, "amount": -credits, "subject": subject, "note": note})


async def spent(tx: Transaction, tenant: TenantId, key: str) -> int:
    """Returns the credits that were spent under a key, or 0."""
    sql = "SELECT -amount FROM ledger WHERE (tenant_id, key) = (%(tenant)s, %(key)s)"
    return await tx.value(sql, tenant=tenant, key=key) or 0


async def entry_of(tx: Transaction, key: str) -> LedgerEntry | None:
    return await tx.first(LedgerEntry, f"{_ENTRIES} WHERE key = %(key)s", key=key)


async def grant(
    tx: Transaction, tenant: TenantId, by: UserId | None, request: CreditGrant, key: str | None
) -> LedgerEntry:
    key = f"grant:{check_text('An Idempotency-Key', key, 255) if key else uuid4()}"
    await lock(tx)
    if await post(tx, key, "grant", request.credits, None, check_reason("A grant", request.reason)):
        if request.credits < 0 and (await wallet(tx)).available < 0:
            raise InvalidInput("The tenant does not have that many credits to take away.")
        await record(tx, by, "credits.granted", tenant, credits=request.credits)
    entry = await entry_of(tx, key)
    if not entry or (entry.amount, entry.note) != (request.credits, request.reason):
        raise Conflict("This Idempotency-Key was used for another grant. Choose a new one.")
    return entry


async def set_budget(auth: AuthorizedTransaction, credits: int | None) -> None:
    auth.authorize(Action.CONFIGURE)
    await lock(auth.tx)
    await auth.tx.run("UPDATE wallets SET budget = %(credits)s", credits=credits)
    await auth.audit("budget.changed", auth.principal.tenant_id, credits=credits)


async def listed(tx: Transaction, paging: PageRequest) -> Page[LedgerEntry]:
    """Lists the ledger's entries, the newest first."""
    sql = f"{_ENTRIES} WHERE number < %(before)s ORDER BY number DESC LIMIT %(limit)s"
    rows = await tx.rows(LedgerEntry, sql, before=paging.after_number or 2**63 - 1, **paging.params)
    return paging.page(rows, lambda row: str(row.number))
