"""What is taken from a member stays taken, and a tenant never loses its last way in."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.platforms import problem, until

LAST = "an owner who can log in"


@pytest.fixture
def board(api):
    """A private space with a collection. Gives the members' roles in it."""
    api.put("/v1/spaces/board").raise_for_status()
    api.put("/v1/collections/minutes", json={"space": "board"}).raise_for_status()
    return lambda: api.get("/v1/spaces").json()["items"][0]["members"]


def assign(api, person, role, **more):
    api.put(f"/v1/members/{person.email}", json={"role": role, **more}).raise_for_status()


def test_a_demotion_lowers_roles_in_spaces_unless_they_are_kept(api, invited, board):
    demoted, kept = (invited(spaces={"board": "member"}) for _ in "12")
    path = "/collections/minutes/documents/a.txt"
    demoted.put(path, content="Resolved.").raise_for_status()
    assign(api, demoted, "viewer")
    assign(api, kept, "viewer", keep_space_roles=True)
    assert board() == {demoted.email: "viewer", kept.email: "member"}
    problem(demoted.put(path, content="Rescinded."), 403)
    problem(demoted.delete(path), 403)
    assert demoted.get(path).is_success and kept.delete(path).is_success


def test_only_a_demotion_touches_spaces_and_it_raises_no_role(api, invited, board):
    chair, guest = (invited(role="viewer", spaces={"board": it}) for it in ("admin", "viewer"))
    for role in ("viewer", "member", "admin"):
        assign(api, chair, role)
    assert board()[chair.email] == "admin"
    assign(api, guest, "admin")
    for person in (chair, guest):
        assign(api, person, "member")
    assert board() == {chair.email: "member", guest.email: "viewer"}


@pytest.mark.parametrize("how", ["removed", "demoted", "unseated", "disabled"])
def test_an_invitation_does_not_bring_back_what_was_taken(api, operator, person, board, how):
    used, other = (api.post("/v1/invitations", json={"spaces": {"board": "member"}}).json() for _ in "12")
    (someone := person()).sign_up(invitation=used["token"]).raise_for_status()
    assign(api, someone, "admin")
    assign(api, someone, "member")
    assert len(api.get("/v1/invitations").json()["items"]) == 2
    {
        "removed": lambda: api.delete(f"/v1/members/{someone.email}"),
        "demoted": lambda: api.put(f"/v1/members/{someone.email}", json={"role": "viewer"}),
        "unseated": lambda: api.delete(f"/v1/spaces/board/members/{someone.email}"),
        "disabled": lambda: operator.patch(f"/operator/users/{someone.email}", json={"disabled": True}),
    }[how]().raise_for_status()
    problem(person().sign_up(invitation=used["token"]), 404, "withdrawn")
    assert [it["id"] for it in api.get("/v1/invitations").json()["items"]] == [other["id"]]


def test_the_first_user_cannot_step_down_in_favour_of_a_user_who_only_has_keys(platform, http, operator):
    operator.refresh(tenant="default")
    member = f"/members/{operator.email}"
    problem(operator.put(member, json={"role": "admin"}), 409, LAST)
    problem(operator.delete(member), 409, LAST)
    problem(http.delete(f"/v1{member}"), 409, LAST)
    by_command = platform.run(
        "token", "--tenant", "default", "--user", operator.email, "--role", "viewer", status=1
    )
    assert "must keep an owner" in by_command.stderr
    operator.patch("/operator/users/owner@default", json={"operator": True}).raise_for_status()
    try:
        for change in ({"operator": False}, {"disabled": True}):
            problem(operator.patch(f"/operator/users/{operator.email}", json=change), 409, "who can log in")
    finally:
        operator.patch("/operator/users/owner@default", json={"operator": False}).raise_for_status()
    assert operator.get("/me").json()["role"] == "owner"


def test_one_of_two_owners_may_go_but_not_both_and_a_disabled_one_does_not_count(api, invited, operator):
    first, second = owners = [invited(), invited()]
    for it in owners:
        assign(api, it, "owner")
    account = f"/operator/users/{second.email}"
    operator.patch(account, json={"disabled": True}).raise_for_status()
    problem(first.delete(f"/members/{first.email}"), 409, LAST)
    operator.patch(account, json={"disabled": False}).raise_for_status()
    second.log_in().raise_for_status()
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda it: it.delete(f"/members/{it.email}"), owners))
    assert sorted(it.status_code for it in replies) == [204, 409]


def test_an_operator_cannot_disable_themselves_as_a_last_owner(api, invited, operator):
    assign(api, owner := invited(), "owner")
    account = f"/operator/users/{owner.email}"
    operator.patch(account, json={"operator": True}).raise_for_status()
    try:
        problem(owner.patch(account, json={"disabled": True}), 409, LAST)
    finally:
        operator.patch(account, json={"operator": False, "disabled": True}).raise_for_status()


@pytest.mark.parametrize("keep", [False, True])
def test_a_reset_revokes_the_keys_and_invitations_of_whoever_had_the_account(
    api, invited, operators_mail, keep
):
    someone = invited(role="admin")
    key = someone.post("/keys", json={"name": "left behind"}).json()["key"]
    invitation = someone.post("/invitations", json={"role": "admin"}).json()["id"]
    someone.post("/auth/resets", json={"email": someone.email}).raise_for_status()
    (letter,) = until(lambda: operators_mail.to(someone.email))
    reset = {"token": re.search(r"eyJ\S+", letter.get_content())[0], "password": someone.password}
    someone.post("/auth/password", json=reset | ({"keep_keys": True} if keep else {})).raise_for_status()
    assert api.get("/v1/me", headers={"Authorization": f"Bearer {key}"}).is_success == keep
    assert (invitation in api.get("/v1/invitations").text) == keep
    assert someone.log_in().is_success and someone.get("/me").is_success
