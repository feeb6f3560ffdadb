"""Rotating the master key of a release's install. tests/releases runs a rotated one, and finds it whole."""

import asyncio
import re
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest
from pydantic import SecretStr

from cluster.backups import restorer
from cluster.backups.archive import Archive
from cluster.local import key_rotation
from cluster.local.private_files import secret_in
from jurat.billing import codes
from jurat.infra.connections import blobs_of, database_of
from jurat.infra.database import DatabaseRole
from jurat.infra.errors import Conflict, InvalidInput, Misconfigured
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import migrate
from jurat.security import signing_keys
from jurat.security.audit_chain import AuditEntry, Head, Heads, verify, verify_with_history
from jurat.security.audit_signer import AuditSigner
from tests.releases.stored import REVISIONS, Stored


class Install(Stored):
    """Its database belongs to an ordinary role, for whom row-level security holds."""

    def __init__(self, stores, home):
        super().__init__(REVISIONS[-1], stores, home)
        self.sql(f"CREATE ROLE {self.name} LOGIN CREATEROLE PASSWORD 'sesame'")
        self.sql(f"ALTER DATABASE {self.name} OWNER TO {self.name}")
        self.owner_url = re.sub("//.*@", f"//{self.name}:{'sesame'}@", self.url)
        self.settings = self.settings.model_copy(update={"database_url": SecretStr(self.owner_url)})
        restorer.restore(self.settings, Archive(self.files / "backup"), print)
        self.first = self.keyring
        ((self.tenant,),) = self.sql("SELECT tenant_id FROM tenants WHERE name = %s", self.facts["tenant"])

    @property
    def keyring(self):
        return Keyring(self.settings.key_file)

    def rotate(self, to=None, **settings):
        return key_rotation.rotate(self.settings.model_copy(update=settings), to, print)

    def secrets(self, keyring):
        """Opens all that is sealed."""
        return {
            (table, context, keyring.unseal(sealed, context=context))
            for (table, column), context in key_rotation.SEALED.items()
            for sealed, context in self.sql(f"SELECT {column}, {context} FROM {table} WHERE {column} <> ''")
        }

    def all_sealed(self):
        tables = self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        rows = self.sql(" UNION ALL ".join(f"SELECT t::text FROM {table} t" for (table,) in tables))
        return set(re.findall(r"v1:[\w+/]{38,}", str(rows)))

    def work(self, job):
        async def run():
            await (database := database_of(self.settings)).open()
            try:
                return await job(database)
            finally:
                await database.close()

        return asyncio.run(run())

    def audit_log(self):
        async def export(database):
            pieces = AuditSigner(database, blobs_of(self.settings), self.keyring).export(self.tenant)
            return b"".join([it async for it in pieces]).decode().splitlines()

        return self.work(export)

    def audit_key(self, keyring):
        return signing_keys.private_key(keyring, "audit chain", self.tenant)

    def audit_faults(self):
        return " ".join(verify(self.audit_log(), self.audit_key(self.keyring).public_key()).faults)

    def former_keys(self):
        async def read(database):
            async with database.tenant(self.tenant) as tx:
                return [it.audit for it in await signing_keys.former(tx, self.keyring, self.tenant)]

        return self.work(read)


@pytest.fixture
def install(stores, tmp_path):
    return Install(stores, tmp_path)


def test_every_sealed_column_and_every_sealing_module_is_known(database_url):
    with psycopg.connect(database_url) as connection:
        columns = connection.execute(
            "SELECT table_name, column_name FROM information_schema.columns"
            " WHERE table_schema = 'public' AND column_name LIKE '%sealed%'"
        ).fetchall()
    assert set(columns) == key_rotation.SEALED.keys()
    sources = [
        it for folder in ("jurat", "serve") for it in (Path(__file__).parents[3] / folder).rglob("*.py")
    ]
    seals = sum(len(re.findall(r"(?:keyring|new)\.seal\(", it.read_text(encoding="utf-8"))) for it in sources)
    # One call fills both tables of models, and a renamed secret is sealed anew. A login's flow and a cached
    # reply are sealed, and are in no table.
    assert seals == len(key_rotation.SEALED) - 1 + 1 + 2, "list the new sealed value in SEALED"


def test_the_old_key_opens_nothing_after_each_of_two_rotations(install):
    guards = "SELECT count(*) FROM pg_class WHERE relforcerowsecurity"
    guards += " UNION ALL SELECT count(*) FROM pg_trigger WHERE tgenabled = 'O'"
    guarded, formers = install.sql(guards), []
    for _ in range(2):
        old = install.keyring
        secrets, sealed = install.secrets(old), install.all_sealed()
        done = install.rotate()
        assert done.faults == [] and Keyring(done.old_key_file).mark == old.mark != install.keyring.mark
        assert secrets <= install.secrets(install.keyring)
        assert len(sealed) == len(secrets) and not sealed & install.all_sealed()
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(DatabaseRole.of("system", install.url, old).conninfo)
        with pytest.raises(Misconfigured, match="another master key"):
            migrate(install.owner_url, old)
        formers.insert(0, signing_keys.public_hex(old, "audit chain", install.tenant))
        assert install.former_keys() == formers and install.audit_faults() == ""
    assert {table for table, *_ in secrets} == {table for table, _ in key_rotation.SEALED}
    assert install.sql(guards) == guarded and not install.sql("SELECT FROM logins")
    assert sum("master_key.rotated" in it for it in install.audit_log()) == 2
    with pytest.raises(InvalidInput, match="retired"):
        install.rotate(done.old_key_file)


def test_a_rotation_that_is_cut_short_changes_nothing_or_is_finished_by_the_next(install, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    def cut_short_at(step):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(key_rotation, step, interrupt)
            install.rotate()

    secrets, sealed = install.secrets(install.first), install.all_sealed()
    cut_short_at("_retire_signing_keys")
    assert install.all_sealed() == sealed and install.audit_faults() == ""
    for step in ("_change_other_stores", "_install"):
        cut_short_at(step)
        with pytest.raises(Misconfigured, match="`jurat rotate-key` was interrupted"):
            migrate(install.owner_url, install.keyring)
    assert install.rotate().resealed is None
    assert secrets <= install.secrets(install.keyring)
    assert install.audit_faults() == "" and len(install.former_keys()) == 1
    assert sum("master_key.rotated" in it for it in install.audit_log()) == 1


def test_named_keys_are_only_read_and_a_running_platform_or_a_poor_key_is_refused(install, tmp_path):
    async def issue(database):
        async with database.system() as system:
            return await codes.issue(system, install.keyring, codes.Batch(credits=1), "once")

    install.work(issue)
    named, sealed = {"master_key_file": install.settings.key_file}, install.all_sealed()
    (short := tmp_path / "short").write_text("short")
    secret_in(new := tmp_path / "new")
    for to, cause in ((None, "--to"), (short, "32 random"), (install.settings.key_file, "same key")):
        with pytest.raises((InvalidInput, Misconfigured), match=cause):
            install.rotate(to, **named)
    running = psycopg.connect(DatabaseRole.of("app", install.url, install.first).conninfo)
    with running, pytest.raises(Conflict, match="is running"):
        install.rotate(new, **named)
    assert install.all_sealed() == sealed
    install.rotate(new, **named)
    assert install.keyring.mark == install.first.mark and install.secrets(Keyring(new))
    install.settings = install.settings.model_copy(update={"master_key_file": new})
    with pytest.raises(Conflict, match="cannot be shown again"):
        install.work(issue)


def test_neither_the_old_key_nor_a_planted_one_can_forge_a_log(install, tmp_path):
    exported = install.audit_log()
    install.rotate()
    secret_in(tmp_path / "planted")
    planted = Keyring(tmp_path / "planted")
    for sealer in (planted, install.first):
        record = signing_keys.seal_former(planted, sealer, install.tenant, datetime.now(UTC))
        install.sql("INSERT INTO former_keys (tenant_id, sealed) VALUES (%s, %s)", install.tenant, record)
    assert install.former_keys() == [install.facts["audit_key"]]

    def faults(lines):
        keys = [install.audit_key(it).public_key() for it in (install.keyring, install.first)]
        return " ".join(verify_with_history(lines, keys[0], keys[1:], install.audit_log).faults)

    before, last = map(AuditEntry.model_validate_json, exported[-2:])
    last = last.model_copy(update={"event": "nothing"})
    last = last.model_copy(update={"hash": last.hash_after(before.hash)})
    head = Head(tenant=str(install.tenant), position=last.position, hash=last.hash)
    head = head.signed(install.audit_key(install.first))
    forged = [Heads(heads=[head]).model_dump_json(), *exported[1:-1], last.model_dump_json()]
    assert faults(exported) == "" and "does not confirm it" in faults(forged)
    install.sql(
        "UPDATE audit_heads SET head = %s WHERE tenant_id = %s", head.model_dump_json(), install.tenant
    )
    assert "signature is wrong" in install.audit_faults()

    left = " ".join(install.rotate().faults)
    assert "did not sign the audit log of the tenant alder" in left and "does not open former_keys" in left
    assert "signature is wrong" in install.audit_faults() and len(install.former_keys()) == 2


def test_a_backup_asks_for_the_key_of_its_time(stores, tmp_path):
    stored = Stored(REVISIONS[-1], stores, tmp_path)
    secret_in(later := tmp_path / "later")
    settings = stored.settings.model_copy(update={"master_key_file": later})
    with pytest.raises(Misconfigured, match=r"needs the key of \d{4}.*rotated.*backup/master\.key"):
        restorer.restore(settings, Archive(stored.files / "backup"), print)
    assert not stored.sql("SELECT FROM pg_tables WHERE schemaname = 'public'")
