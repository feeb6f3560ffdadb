"""Calls to the security authorities. A tenant belongs to one."""

import asyncio
from collections.abc import Awaitable, Collection, Sequence
from typing import TYPE_CHECKING, TypeVar

from actors import names
from actors.handles import ActorGroup
from jurat.infra.errors import Unavailable
from jurat.infra.ids import TenantId, UserId
from jurat.security import Principal
from jurat.security.authority import Lease, ModelFacts, PolicyDecision, ToolUse
from jurat.security.calls import CallContext
from jurat.security.policies import Policy, PolicyVersion

if TYPE_CHECKING:
    from actors.security_authority import SecurityAuthority

_TIMEOUT_S = 15

Reply = TypeVar("Reply")


async def _with_timeout(call: Awaitable[Reply]) -> Reply:
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            return await call
    except TimeoutError:
        raise Unavailable("The security authority does not answer. Try again shortly.") from None


class AuthorityClient:
    def __init__(self, count: int) -> None:
        self._actors: ActorGroup[SecurityAuthority] = ActorGroup(
            names.security_authority, "The security authority", count
        )

    def _of(self, tenant: TenantId) -> "SecurityAuthority":
        return self._actors.first_available(tenant.int)

    async def decide_call(
        self, principal: Principal, use: ToolUse, circumstances: CallContext
    ) -> PolicyDecision:
        return await _with_timeout(self._of(principal.tenant_id).decide_call(principal, use, circumstances))

    async def decide_recovery(self, tenant: TenantId, use: ToolUse) -> Lease:
        return await _with_timeout(self._of(tenant).decide_recovery(tenant, use))

    async def decide_lease(self, principal: Principal, use: ToolUse) -> Lease:
        return await _with_timeout(self._of(principal.tenant_id).decide_lease(principal, use))

    async def decide_approval(self, principal: Principal, use: ToolUse) -> None:
        await _with_timeout(self._of(principal.tenant_id).decide_approval(principal, use))

    async def decide_egress(
        self, tenant: TenantId, user: UserId, models: Sequence[ModelFacts], classifications: Collection[str]
    ) -> list[str | None]:
        return await _with_timeout(self._of(tenant).decide_egress(tenant, user, models, classifications))

    async def replace_policy(
        self, principal: Principal, policy: Policy, replaces: int | None
    ) -> PolicyVersion:
        """Replaces the tenant's policy. It is not safe to repeat, so no other authority stands in."""
        authority = self._actors.only(principal.tenant_id.int)
        return await _with_timeout(authority.replace_policy(principal, policy, replaces))
