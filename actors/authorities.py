"""Calls to the security authorities. A tenant belongs to one."""

import asyncio
from collections.abc import Collection, Sequence
from typing import Any, cast

from actors import names
from actors.handles import ActorGroup
from jurat.infra.errors import Unavailable
from jurat.infra.ids import TenantId, UserId
from jurat.security import Principal
from jurat.security.authority import Lease, ModelFacts, PolicyDecision, Use
from jurat.security.calls import Circumstances
from jurat.security.policies import Policy, PolicyVersion

_PATIENCE_S = 15


class AuthorityClient:
    def __init__(self, count: int) -> None:
        self._named = ActorGroup(names.security_authority, "The security authority", count)

    async def decide_call(
        self, principal: Principal, use: Use, circumstances: Circumstances
    ) -> PolicyDecision:
        return cast(PolicyDecision, await self._ask("decide_call", principal, use, circumstances))

    async def decide_recovery(self, tenant: TenantId, use: Use) -> Lease:
        return cast(Lease, await self._ask("decide_recovery", tenant, use))

    async def decide_lease(self, principal: Principal, use: Use) -> Lease:
        return cast(Lease, await self._ask("decide_lease", principal, use))

    async def decide_approval(self, principal: Principal, use: Use) -> None:
        await self._ask("decide_approval", principal, use)

    async def decide_egress(
        self, tenant: TenantId, user: UserId, models: Sequence[ModelFacts], classifications: Collection[str]
    ) -> list[str | None]:
        return list(await self._ask("decide_egress", tenant, user, models, classifications))

    async def replace_policy(
        self, principal: Principal, policy: Policy, replaces: int | None
    ) -> PolicyVersion:
        return cast(PolicyVersion, await self._ask("replace_policy", principal, policy, replaces))

    async def _ask(self, method: str, whose: Principal | TenantId, *arguments: object) -> Any:
        tenant = whose.tenant_id if isinstance(whose, Principal) else whose
        try:
            async with asyncio.timeout(_PATIENCE_S):
                call = self._named.call if method == "replace_policy" else self._named.call_or_next
                return await call(tenant.int, method, whose, *arguments)
        except TimeoutError:
            raise Unavailable("The security authority does not answer. Try again shortly.") from None
