"""The operator's view of background work that keeps failing."""

from playwright.sync_api import expect

from tests.support.platforms import until


def test_the_operator_sees_a_dead_job_and_retries_it(platform, visitor, operator, key, tenant_name):
    ((job,),) = platform.sql(
        "INSERT INTO jobs (tenant_id, kind, key, due_at, attempts, error, died_at)"
        " SELECT tenant_id, 'merge', gen_random_uuid(), now() + interval '1 day', 8, %s, now()"
        " FROM tenants WHERE name = %s RETURNING id",
        "OSError: <b>No space left on device</b>",
        tenant_name,
    )
    desk = visitor().logged_in(operator)
    desk.go("/operator/jobs")
    expect(row := desk.get_by_role("row", name=tenant_name)).to_contain_text("<b>No space left on device</b>")
    desk.inspect("dead jobs")
    row.get_by_role("button", name="Retry").click()
    expect(row).to_have_count(0)
    until(lambda: not platform.sql("SELECT FROM jobs WHERE id = %s", job))
