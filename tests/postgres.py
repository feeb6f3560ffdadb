"""Real PostgreSQL and Valkey with no Ray, for the owners' own tests."""

import pytest

from cluster import ports
from cluster.embedded.postgres import Postgres
from cluster.embedded.programs import provide
from cluster.embedded.valkey import Valkey
from cluster.private_files import secret_in
from cluster.processes import Ledger
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import migrate
from jurat.infra.settings import Settings


@pytest.fixture(scope="session")
def stores(tmp_path_factory):
    """Settings that name a migrated database, a Valkey and a blob folder, and allow egress to loopback."""
    data = tmp_path_factory.mktemp("stores")
    (data / "logs").mkdir()
    ledger, block = Ledger(data / "processes.json"), ports.free_block(2)
    postgres, valkey = Postgres(data, block[0], ledger), Valkey(data, block[1], ledger)
    settings = Settings(
        data=data, database_url=postgres.url, redis_url=valkey.url, egress_allow="127.0.0.1/32"
    )
    secret_in(settings.key_file)
    try:
        for server in (postgres, valkey):
            server.start(provide(server.package, settings.cache))
        migrate(postgres.url, Keyring(settings.key_file))
        yield settings
    finally:
        ledger.stop_all()


@pytest.fixture(scope="session")
def database_url(stores):
    """The schema owner's. `database_of(stores)` gives the application's `Database`."""
    return stores.database_url.get_secret_value()
