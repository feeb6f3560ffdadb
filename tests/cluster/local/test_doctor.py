import psycopg

from cluster.local.diagnosis import examine


def test_the_doctor_reports_dead_jobs(stores, database_url):
    with psycopg.connect(database_url, autocommit=True) as owner:
        owner.execute(
            "WITH t AS (INSERT INTO tenants (name) VALUES (gen_random_uuid()) RETURNING tenant_id)"
            " INSERT INTO jobs (tenant_id, kind, key, error, died_at)"
            " SELECT tenant_id, 'doomed', '', 'It failed.', now() FROM t"
        )
        (jobs,) = [it for it in examine(stores, None) if it.check == "Jobs"]
        owner.execute("DELETE FROM jobs WHERE kind = 'doomed'")
    assert jobs.verdict == "fault" and "1 doomed" in jobs.detail
