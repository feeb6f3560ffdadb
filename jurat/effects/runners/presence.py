"""Which runner each user has, whether it is connected, and the tenant's policy for them all."""

from dataclasses import dataclass
from uuid import UUID

from pydantic import BaseModel

from jurat.effects.runners.protocol import SILENCE_S, Hello, RunnerPolicy
from jurat.infra.database import Transaction
from jurat.infra.ids import UserId
from jurat.security import Action, AuthorizedTransaction

_FRESH = f"clock_timestamp() + interval '{SILENCE_S} s'"


class RunnerStatus(BaseModel, frozen=True):
    online: bool
    computer: str
    write: bool
    exec: bool
    confined: bool


@dataclass(frozen=True)
class ConnectedRunner:
    connection: UUID
    hello: str
    online: bool

    @property
    def greeting(self) -> Hello:
        return Hello.model_validate_json(self.hello)


async def latest(tx: Transaction, user: UserId) -> ConnectedRunner | None:
    sql = "SELECT connection, hello, online_until > clock_timestamp() AS online FROM runners"
    return await tx.first(ConnectedRunner, f"{sql} WHERE user_id = %(user)s", user=user)


async def of(auth: AuthorizedTransaction) -> RunnerStatus | None:
    auth.authorize(Action.READ)
    found = await latest(auth.tx, auth.principal.user_id)
    return RunnerStatus(online=found.online, **dict(found.greeting)) if found else None


async def connect(auth: AuthorizedTransaction, connection: UUID, hello: Hello) -> None:
    """Registers a runner in place of the user's earlier one, and reconciles its calls in doubt at once."""
    auth.authorize(Action.WRITE)
    await auth.tx.run(
        "INSERT INTO runners (user_id, connection, hello, online_until)"
        f" VALUES (%(user)s, %(connection)s, %(hello)s, {_FRESH}) ON CONFLICT (tenant_id, user_id) DO UPDATE"
        " SET connection = excluded.connection, hello = excluded.hello, online_until = excluded.online_until",
        user=auth.principal.user_id,
        connection=connection,
        hello=hello.model_dump_json(),
    )
    await auth.tx.run(
        "UPDATE actions SET due_at = now(), looks = 0 WHERE due_at IS NOT NULL AND state = 'RECONCILING'"
        " AND user_id = %(user)s AND starts_with(tool, 'runner_')",
        user=auth.principal.user_id,
    )
    await auth.audit("runner.connected", hello.journal, write=hello.write, exec=hello.exec)


async def renew(tx: Transaction, connection: UUID) -> bool:
    """Extends a runner's presence. Returns False if another runner has replaced it."""
    return bool(
        await tx.run(f"UPDATE runners SET online_until = {_FRESH} WHERE connection = %(id)s", id=connection)
    )


async def disconnect(tx: Transaction, connection: UUID) -> None:
    await tx.run("UPDATE runners SET online_until = now() WHERE connection = %(id)s", id=connection)


async def policy(tx: Transaction) -> RunnerPolicy:
    return RunnerPolicy.model_validate_json(await tx.value("SELECT policy FROM runner_policies") or "{}")


async def set_policy(auth: AuthorizedTransaction, new_policy: RunnerPolicy) -> RunnerPolicy:
    auth.authorize(Action.CONFIGURE)
    await auth.tx.upsert("runner_policies", "tenant_id", policy=new_policy.model_dump_json())
    await auth.audit("runner_policy.changed", auth.principal.tenant_id)
    return new_policy
