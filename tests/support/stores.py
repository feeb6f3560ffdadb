"""The embedded PostgreSQL and Valkey with no Ray. Tests of single owners use them too."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from psycopg import sql
from pydantic import SecretStr

from cluster.local import ports
from cluster.local.data_folder import holding
from cluster.local.private_files import secret_in
from cluster.local.processes import ProcessTable
from cluster.local.servers.postgres import Postgres
from cluster.local.servers.programs import provide
from cluster.local.servers.valkey import Valkey
from jurat.application.container.effects import EffectServices
from jurat.application.container.services import RemoteServices
from jurat.effects.executor import DOUBT_TOPIC
from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import database_of, signals_of
from jurat.infra.database import DatabaseRole
from jurat.infra.keyring import Keyring
from jurat.infra.loops import repeat
from jurat.infra.migrations import migrate
from jurat.infra.settings import Settings
from jurat.security.authority import LocalAuthority


@contextmanager
def stores_in(data: Path) -> Iterator[Settings]:
    """Migrated. `jurat up` can go on with the folder afterwards."""
    with holding(data):
        ledger, block = ProcessTable(data / "run" / "processes.json"), ports.free_block(2)
        postgres, valkey = Postgres(data, block[0], ledger), Valkey(data, block[1], ledger)
        settings = Settings(data=data, database_url=SecretStr(postgres.url), redis_url=SecretStr(valkey.url))
        secret_in(settings.key_file)
        try:
            for server in (postgres, valkey):
                server.start(provide(server.package, settings.cache))
            migrate(postgres.url, Keyring(settings.key_file))
            yield settings
        finally:
            ledger.stop_all()


def economize(owner_url: str, key_file: Path) -> None:
    """Spares a running PostgreSQL two costs that no test needs: outliving a power cut, and slow logins."""
    with psycopg.connect(owner_url, autocommit=True) as owner:
        owner.execute("ALTER SYSTEM SET fsync = off")
        owner.execute("ALTER SYSTEM SET scram_iterations = 1")
        owner.execute("SELECT pg_reload_conf()")
        owner.execute("SET scram_iterations = 1")
        roles = [DatabaseRole.of(kind, owner_url, Keyring(key_file)) for kind in ("app", "system")]
        for role, password in [
            (owner.info.user, owner.info.password),
            *((it.role, it.password) for it in roles),
        ]:
            owner.execute(sql.SQL("ALTER ROLE {} PASSWORD {}").format(sql.Identifier(role), password))


@asynccontextmanager
async def local_peers(
    settings: Settings, retriever: Any = None, compute: Any = None
) -> AsyncIterator[RemoteServices]:
    """The security authority and an effect executor with its reconciler, in this process."""
    database, signals = database_of(settings, connections=8), signals_of(settings)
    await database.open()
    authority = LocalAuthority(database, CommitPoints(None))
    effects = EffectServices(settings, database, signals, authority)
    reconciling = asyncio.create_task(repeat(effects.reconciler.sweep, signals.wakeups(DOUBT_TOPIC)))
    try:
        yield RemoteServices(retriever, authority, effects.executor, compute)
    finally:
        reconciling.cancel()
        await asyncio.wait([reconciling])
        for part in (effects, signals, database):
            await part.close()
