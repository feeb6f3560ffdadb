"""Real PostgreSQL and Valkey with no Ray, for the owners' own tests."""

from ipaddress import ip_network

import pytest

from tests.support.stores import economize, stores_in


@pytest.fixture(scope="session")
def stores(tmp_path_factory):
    """Settings that name a migrated database, a Valkey and a blob folder, and allow egress to loopback."""
    with stores_in(tmp_path_factory.mktemp("stores")) as settings:
        economize(settings.database_url.get_secret_value(), settings.key_file)
        yield settings.model_copy(update={"egress_allow": (ip_network("127.0.0.1/32"),)})


@pytest.fixture(scope="session")
def database_url(stores):
    """The schema owner's. `database_of(stores)` gives the application's `Database`."""
    return stores.database_url.get_secret_value()
