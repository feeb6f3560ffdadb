"""A tenant's policy, in versions that never change. The newest is in force."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.infra.names import check_text
from jurat.infra.operators_settings import changed
from jurat.infra.pagination import Page, PageRequest
from jurat.security import cedar


class Guardrails(BaseModel, frozen=True, extra="forbid"):
    rules: bool = True
    model: bool = False
    """Also ask the model that has the role `judge`."""


class Policy(BaseModel, frozen=True, extra="forbid"):
    """A tenant's security policy. In an update, a field that is left out keeps its value."""

    rules: Annotated[
        str | None, AfterValidator(lambda text: text and check_text("A policy", text, cedar.MAX_CHARACTERS))
    ] = Field(default=None, description="Cedar `forbid` rules. Null follows each release's defaults.")
    guardrails: Guardrails = Guardrails()
    exempt_tools: tuple[Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")], ...] = Field(
        default=(),
        max_length=1000,
        description="Tools that may be sent a model's words without approval, whatever the run has read.",
    )

    @property
    def in_force(self) -> str:
        return cedar.DEFAULT if self.rules is None else self.rules


DEFAULT_POLICY = Policy()
STORED = """
    (SELECT policy FROM policies p WHERE p.tenant_id = e.tenant_id ORDER BY version DESC LIMIT 1) AS policy
"""
"""A column for a query over `security_epochs e`, so that a policy is read together with its epoch."""


def policy_of(stored: str | None) -> Policy:
    return DEFAULT_POLICY if stored is None else Policy.model_validate_json(stored)


class PolicyVersion(BaseModel, frozen=True):
    version: int
    """0 until an owner sets a policy."""
    rules: str
    guardrails: Guardrails
    exempt_tools: tuple[str, ...] = ()
    author: str | None = None
    created_at: datetime | None = None


@dataclass(frozen=True)
class _Row:
    version: int
    policy: str
    author: str
    created_at: datetime

    def shown(self) -> PolicyVersion:
        policy = policy_of(self.policy)
        return PolicyVersion(**vars(self) | dict(policy) | {"rules": policy.in_force})


_VERSIONS = "SELECT version, policy, author, created_at FROM policies"
_LATEST = f"{_VERSIONS} ORDER BY version DESC LIMIT 1"


async def current(tx: Transaction) -> PolicyVersion:
    row = await tx.first(_Row, _LATEST)
    return row.shown() if row else PolicyVersion(version=0, rules=cedar.DEFAULT, guardrails=Guardrails())


async def history(tx: Transaction, paging: PageRequest) -> Page[PolicyVersion]:
    rows = await tx.rows(
        _Row,
        f"{_VERSIONS} WHERE lpad(version::text, 10, '0') > %(after)s ORDER BY version LIMIT %(limit)s",
        **paging.params,
    )
    return paging.page([row.shown() for row in rows], lambda policy: f"{policy.version:010}")


async def add(tx: Transaction, author: str, change: Policy, replaces: int | None) -> PolicyVersion:
    """Stores the policy in force, with the fields that `change` sets, as the next version.

    The caller holds the epoch exclusively.
    """
    row = await tx.first(_Row, _LATEST)
    latest, earlier = (row.version, policy_of(row.policy)) if row else (0, DEFAULT_POLICY)
    policy = changed(earlier, change)
    if replaces not in (None, latest):
        raise Conflict(f"The policy is now at version {latest}. Read it again before you change it.")
    await tx.insert("policies", version=latest + 1, policy=policy.model_dump_json(), author=author)
    return await current(tx)
