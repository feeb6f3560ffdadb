from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from pydantic import SecretStr

from cluster.local import preparation
from jurat.infra.errors import Misconfigured
from tests.support.platforms import until


def test_a_start_waits_for_a_late_database_only_as_long_as_it_is_told(
    stores, database_url, caplog, monkeypatch
):
    monkeypatch.setattr(preparation, "_PAUSE_S", 0.05)
    late = stores.model_copy(update={"database_url": SecretStr(url := f"{database_url}_late")})
    with pytest.raises(Misconfigured, match="does not exist"):
        preparation.prepare_stores(late.model_copy(update={"store_wait_s": 0.1}))
    caplog.clear()
    with ThreadPoolExecutor(1) as thread, psycopg.connect(database_url, autocommit=True) as owner:
        starting = thread.submit(preparation.prepare_stores, late.model_copy(update={"store_wait_s": 60}))
        until(lambda: "Waiting for a store" in caplog.text, 30)
        owner.execute("CREATE DATABASE jurat_late")
        starting.result()
    with psycopg.connect(url) as owner:
        assert owner.execute("SELECT FROM alembic_version").rowcount == 1
