"""The operator's way in: a tenant, a member and a key."""

from jurat.infra.database import Database, Transaction
from jurat.infra.ids import TenantId, UserId
from jurat.infra.names import check_name
from jurat.security import Lock, Role, current_epoch, start_epoch
from jurat.tenancy import keys, members, spaces


async def enrol(database: Database, tenant: str, user: str | None, role: Role | None) -> str:
    """Makes the tenant and the user if new, and returns a new key of theirs.

    With no `role` a new member is an owner and an existing one keeps theirs. With no `user` each role has
    a user of its own, so that asking for a viewer's key leaves the owner's keys as they were.
    """
    tenant = check_name("tenant", tenant)
    if user is None:
        role = role or Role.OWNER
        user = f"{role}@{tenant}"
    else:
        check_name("user", user)
    async with database.system() as system:
        await system.run("INSERT INTO tenants (name) VALUES (%(name)s) ON CONFLICT DO NOTHING", name=tenant)
        await system.run("INSERT INTO users (name) VALUES (%(name)s) ON CONFLICT DO NOTHING", name=user)
        tenant_id = TenantId(await system.value("SELECT tenant_id FROM tenants WHERE name = %(n)s", n=tenant))
        user_id = UserId(await system.value("SELECT id FROM users WHERE name = %(n)s", n=user))
    async with database.tenant(tenant_id) as tx:
        await start_epoch(tx)
        await current_epoch(tx, Lock.EXCLUSIVE)
        await spaces.ensure_everyone(tx)
        await members.assign(tx, None, user_id, role or await members.role_of(tx, user_id) or Role.OWNER)
        key = keys.random_key()
        await keys.store(tx, None, user_id, "operator", key)
    return key


async def all_tenants(system: Transaction) -> list[TenantId]:
    return await system.values("SELECT tenant_id FROM tenants")
