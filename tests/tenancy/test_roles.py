import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.platforms import no_work_is_recorded, problem, until


@pytest.fixture
def team(platform):
    """Gives an HTTP client for a role, in a new tenant."""
    tenant = uuid.uuid4().hex
    return lambda role: platform.http(platform.key(tenant, "--user", role, "--role", role))


def test_each_role_may_do_what_the_policy_says(team):
    owner, admin, member, viewer = map(team, ("owner", "admin", "member", "viewer"))
    assert member.put("/v1/collections/c/documents/a.txt", content="text").is_success
    assert viewer.post("/v1/collections/c/search", json={"query": "text"}).is_success
    problem(viewer.put("/v1/collections/c/documents/b.txt", content="text"), 403, "viewer", "write")
    problem(viewer.put("/v1/collections/new/documents/b.txt", content="text"), 403)
    problem(viewer.delete("/v1/collections/c/documents/a.txt"), 403)
    problem(member.put("/v1/collections/c/spec", json={"chunk_size": 300}), 403)
    problem(member.put("/v1/members/viewer", json={"role": "member"}), 403)
    problem(admin.put("/v1/members/admin", json={"role": "owner"}), 403)
    problem(admin.delete("/v1/members/owner"), 403)
    problem(owner.delete("/v1/members/owner"), 409, "keep an owner")
    assert admin.put("/v1/members/viewer", json={"role": "member"}).is_success
    assert viewer.delete("/v1/collections/c/documents/a.txt").is_success


def test_a_space_hides_its_collections_from_those_outside(team):
    owner, member = team("owner"), team("member")
    owner.put("/v1/spaces/board")
    owner.put("/v1/collections/merger", json={"space": "board"})
    version = owner.put("/v1/collections/merger/documents/a.txt", content="secret").json()["version_id"]
    routes = ["/v1/collections/merger/readiness", f"/v1/versions/{version}/original"]
    for route in routes:
        problem(member.get(route), 404)
    assert member.get("/v1/collections").json()["items"] == []

    owner.put("/v1/spaces/board/members/member", json={"role": "viewer"})
    assert all(member.get(route).is_success for route in routes)
    problem(member.put("/v1/collections/merger/documents/a.txt", content="changed"), 403)
    owner.delete("/v1/spaces/board/members/member")
    problem(member.get(routes[1]), 404)


def test_a_request_in_flight_ends_when_its_member_is_removed(platform, team):
    owner, member = team("owner"), team("member")
    with no_work_is_recorded(platform), ThreadPoolExecutor(1) as pool:
        owner.put("/v1/collections/c/documents/slow.txt", content="It is not read yet.")
        with member.stream("GET", "/v1/collections/c/progress") as stream:
            lines = stream.iter_lines()
            assert next(lines) == "event: progress"
            waiting = pool.submit(member.get, "/v1/collections/c/readiness?wait=120")
            assert owner.delete("/v1/members/member").is_success
            assert "event: error" in list(lines)
            problem(waiting.result(), 401)
    until(lambda: owner.get("/v1/collections/c/readiness?wait=60").json()["pending"] == 0)


def test_keys_are_hashed_repeatable_and_revocable(platform, team):
    owner = team("owner")
    first, again = (
        owner.post("/v1/keys", json={"name": "ci"}, headers={"Idempotency-Key": "once"}).json()
        for _ in range(2)
    )
    assert first == again
    assert first["key"][6:] not in str(platform.sql("SELECT k::text FROM api_keys k"))
    assert platform.http(first["key"]).get("/v1/me").json()["role"] == "owner"
    owner.delete(f"/v1/keys/{first['id']}")
    problem(platform.http(first["key"]).get("/v1/me"), 401, "revoked")
