"""Backups of the suite's live platform, and `jurat doctor`."""

import psycopg

from cluster.backups import tables
from jurat.infra.database import BACKUP_LOCK
from tests.matters.deals import BOTH, admitted, opened
from tests.running import fill, problem, until
from tests.runtime.graphs import finished, graph, node

# Restoring adds to these, and the platform's upkeep moves them on.
MOVING = {"audit_log", "audit_heads", "restored_runs", "outbox", "jobs", "dispatches", "matters"}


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
    assert "the blob store lacks" in platform.run("backup", backup, status=1, **elsewhere).stderr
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
    assert sound >= {"PostgreSQL", "Redis", "Blobs", "Models", "Platform"}
    assert verdicts(status=1, JURAT_RUN_WORKER="2") == {"Settings": "fault"}
    elsewhere = {"JURAT_DATABASE_URL": platform.owner_url("absent"), "JURAT_REDIS_URL": "redis://127.0.0.1:9"}
    assert [name for name, it in verdicts(status=1, **elsewhere).items() if it == "fault"] == [
        "PostgreSQL",
        "Redis",
    ]
