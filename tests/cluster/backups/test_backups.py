"""Backups of a live platform, and `jurat doctor`."""

import psycopg
import pytest

from cluster.backups import tables
from jurat.infra.database import BACKUP_LOCK
from tests.matters.deals import BOTH, admitted, opened
from tests.runtime.graphs import finished, graph, node
from tests.support.damage import file_of, flip
from tests.support.platforms import PlatformWithoutRay, fill, problem, until

# Restoring adds to these, and the platform's upkeep moves them on.
MOVING = {"audit_log", "audit_heads", "restored_runs", "outbox", "jobs", "dispatches", "matters"}


@pytest.fixture(scope="module")
def platform(tmp_path_factory):
    """One of its own, since a backup and the doctor also see what other tests have damaged."""
    running = PlatformWithoutRay(tmp_path_factory.mktemp("backups"))
    try:
        yield running.start()
    finally:
        running.stop()


def rows_of(url, tenant):
    with psycopg.connect(url) as connection:
        (id,) = connection.execute("SELECT tenant_id FROM tenants WHERE name = %s", [tenant]).fetchone()
        query = "SELECT t::text FROM {} t WHERE t::text LIKE %s ORDER BY 1"
        names = set(tables.names(connection)) - MOVING
        return {it: connection.execute(query.format(it), [f"%{id}%"]).fetchall() for it in names}


def test_a_backup_restores_every_row_and_a_damaged_one_nothing(platform, jurat, tenant_name, tmp_path):
    admitted(opened(jurat, BOTH, provider="rules"))
    waiting = finished(jurat, graph(node("ok", "approval")))
    backup, data, url = tmp_path / "backup", tmp_path / "data", platform.new_database()
    elsewhere = {"JURAT_DATABASE_URL": platform.owner_url()}
    elsewhere["JURAT_MASTER_KEY_FILE"] = platform.instance.key_file
    assert "The blob store has none" in platform.run("backup", backup, status=1, **elsewhere).stderr
    platform.run("backup", backup)
    assert "not an empty folder" in platform.run("backup", backup, status=1).stderr

    def restore(status):
        return platform.run("restore", backup, "--data", data, status=status, JURAT_DATABASE_URL=url).stderr

    blob = next(it for it in (backup / "blobs").rglob("*") if it.is_file())
    sound = blob.read_bytes()
    blob.write_bytes(sound + b" ")
    assert "is damaged" in restore(1)
    blob.write_bytes(sound)
    restore(0)
    assert (rows := rows_of(url, tenant_name)) == rows_of(platform.owner_url(), tenant_name) and rows[
        "findings"
    ]
    assert (data / "blobs" / blob.relative_to(backup / "blobs")).read_bytes() == sound
    with psycopg.connect(url) as restored:
        assert restored.execute("SELECT FROM restored_runs WHERE run_id = %s", [waiting.id]).rowcount
        guards = "SELECT count(*) FROM pg_class WHERE relforcerowsecurity"
        guards += " UNION ALL SELECT count(*) FROM pg_trigger"
        assert restored.execute(guards + " WHERE tgenabled = 'O'").fetchall() == platform.sql(guards)
    assert "not empty" in restore(1)


def test_lost_files_are_named_by_the_doctor_and_left_out_of_a_backup_that_restores(
    platform, jurat, tenant_name, tmp_path
):
    texts = {
        "gone.txt": "The rent is due.",
        "bent.txt": "The dog stays.",
        "fine.txt": "The garden is shared.",
    }
    versions = fill(deals := jurat.collection("deals"), texts)
    file_of(platform, versions["gone.txt"], "original").unlink()
    flip(bent := file_of(platform, versions["bent.txt"], "original"))
    finished(jurat, graph(node("in", "input")), {"long": "x" * 40_000, "stored": {"sha256": "0" * 64}})
    tenant = bent.parents[2]
    flip(result := next(tenant.glob("runs/*/*")))
    try:
        listed = platform.run("backup", tmp_path / "backup", status=1).stderr
        assert "lacks 3 files" in listed and "gone.txt" in listed and "bent.txt" in listed
        assert [it.document for it in deals.readiness().missing] == ["bent.txt", "gone.txt"]
        assert not (tmp_path / "backup" / bent.relative_to(platform.data)).exists()
        restore = ("restore", tmp_path / "backup", "--data", tmp_path / "data")
        assert "gone.txt" in platform.run(*restore, JURAT_DATABASE_URL=platform.new_database()).stderr

        def faults(*options):
            checks = platform.json("doctor", *options, status=1)["checks"]
            return [it["detail"] for it in checks if (it["check"], it["verdict"]) == ("Files", "fault")]

        assert sum(f"{tenant_name}/deals: The original of" in it for it in faults()) == 2
        assert any(result.name in it for it in faults("--deep"))
    finally:
        flip(result)
        fill(deals, texts)
    assert deals.readiness().outcome == "READY"


def test_no_blob_is_deleted_while_a_backup_is_taken(platform, api, jurat):
    version = fill(deals := jurat.collection("deals"), {"a.txt": "The rent is due."})["a.txt"]
    (folder,) = (platform.data / "blobs").glob(f"*/*/{version}")
    run = finished(jurat, graph(node("in", "input")))
    with psycopg.connect(platform.owner_url(), autocommit=True) as backup:
        backup.execute("SELECT pg_advisory_lock(%s)", [BACKUP_LOCK])
        purge = api.post(
            "/v1/purges", json={"collection": "deals", "document": "a.txt", "reason": "Asked"}
        ).json()
        problem(api.delete(f"/v1/runs/{run.id}"), 503, "backup")
        until(lambda: "a backup to end" in api.get(f"/v1/purges/{purge['id']}").text)
        assert folder.exists() and not deals.search("rent").hits
    until(lambda: not folder.exists())


def test_the_doctor_names_what_is_wrong(platform):
    def verdicts(**options):
        return {it["check"]: it["verdict"] for it in platform.json("doctor", **options)["checks"]}

    sound = {name for name, it in verdicts().items() if it == "ok"}
    assert sound >= {"PostgreSQL", "Redis", "Blobs", "Models", "Platform", "Jobs", "Files"}
    assert verdicts(status=1, JURAT_RUN_WORKER="2") == {"Settings": "fault"}
    elsewhere = {"JURAT_DATABASE_URL": platform.owner_url("absent"), "JURAT_REDIS_URL": "redis://127.0.0.1:9"}
    assert [name for name, it in verdicts(status=1, **elsewhere).items() if it == "fault"] == [
        "PostgreSQL",
        "Redis",
    ]
