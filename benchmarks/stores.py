"""The embedded PostgreSQL and Valkey with no Ray. Tests of single owners use them too."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import SecretStr

from cluster import ports
from cluster.data_folder import holding
from cluster.embedded.postgres import Postgres
from cluster.embedded.programs import provide
from cluster.embedded.valkey import Valkey
from cluster.private_files import secret_in
from cluster.processes import Ledger
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import migrate
from jurat.infra.settings import Settings


@contextmanager
def stores_in(data: Path) -> Iterator[Settings]:
    """Migrated. `jurat up` can go on with the folder afterwards."""
    with holding(data):
        ledger, block = Ledger(data / "run" / "processes.json"), ports.free_block(2)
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
