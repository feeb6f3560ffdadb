import shutil
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from cluster.local.private_files import secret_in
from jurat.infra import migrations
from jurat.infra.errors import Misconfigured
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import migrate
from tests.support.platforms import until


@pytest.fixture
def keyring(tmp_path):
    secret_in(tmp_path / "key")
    return Keyring(tmp_path / "key")


def tables(url):
    with psycopg.connect(url) as connection:
        return {
            name
            for (name,) in connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        }


def with_migration(folder, statement):
    shutil.copytree(migrations.FOLDER, folder)
    last = max(path.name[:4] for path in (folder / "versions").glob("*.py"))
    (folder / "versions" / "next.py").write_text(
        f"from jurat.infra.migrations import execute\nrevision, down_revision = 'next', {last!r}\n"
        f"def upgrade(): execute({statement!r})"
    )
    return folder


def test_a_migration_waits_for_the_lock(platform, keyring):
    url = platform.new_database()
    with ThreadPoolExecutor(1) as pool, psycopg.connect(url) as other:
        other.execute("SELECT pg_advisory_xact_lock(%s)", [migrations.LOCK])
        running = pool.submit(migrate, url, keyring)
        until(lambda: platform.sql("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"))
        assert tables(url) == set()
        other.commit()
        running.result()
    assert "documents" in tables(url)


def test_a_failed_migration_changes_nothing(platform, keyring, tmp_path):
    url = platform.new_database()
    with pytest.raises(Misconfigured, match="division by zero"):
        migrate(url, keyring, scripts=with_migration(tmp_path / "scripts", "SELECT 1 / 0"))
    assert tables(url) == set()


def test_a_newer_releases_database_is_refused(platform, keyring, tmp_path):
    url = platform.new_database()
    migrate(url, keyring, scripts=with_migration(tmp_path / "scripts", "SELECT 1"))
    with pytest.raises(Misconfigured, match="newer release"):
        migrate(url, keyring)


def test_another_master_key_is_refused(platform, keyring):
    with pytest.raises(Misconfigured, match="another master key"):
        migrate(platform.owner_url(), keyring)
    assert platform.is_ready()
