"""A refresh token works once, and a copy of a spent one ends its login."""

import hashlib
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.platforms import problem


@pytest.fixture
def someone(invited):
    return invited()


def let_the_grace_pass(platform, person):
    platform.sql(
        "UPDATE logins SET rotated_at = rotated_at - interval '31 seconds'"
        " WHERE user_id = (SELECT id FROM users WHERE name = %s)",
        person.email,
    )


def test_each_refresh_gives_a_new_token_and_an_old_one_ends_that_login_alone(
    platform, jurat, someone, person
):
    elsewhere = person()
    elsewhere.log_in(email=someone.email, password=someone.password).raise_for_status()
    tokens = [someone.grant["refresh_token"], *(someone.refresh().json()["refresh_token"] for _ in "123")]
    assert len(set(tokens)) == 4 and someone.get("/me").is_success
    stored = str(platform.sql("SELECT l::text FROM logins l"))
    assert not any(part in stored for token in tokens for part in token.split("."))

    problem(someone.refresh(refresh_token=tokens[1]), 401, "used before")
    problem(someone.refresh(), 401, "ended")
    problem(someone.get("/me"), 401, "ended")
    assert elsewhere.refresh().is_success
    assert "login.token_reused" in {it.event for it in jurat.security.audit()}


def test_tabs_that_refresh_together_get_the_same_token_but_only_for_a_moment(platform, someone):
    body = {"refresh_token": someone.grant["refresh_token"]}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: someone.post("/auth/refresh", json=body), range(4)))
    (successor,) = {it.raise_for_status().json()["refresh_token"] for it in replies}
    assert successor != body["refresh_token"]
    let_the_grace_pass(platform, someone)
    problem(someone.refresh(**body), 401, "used before")
    problem(someone.refresh(refresh_token=successor), 401, "ended")


def test_a_refused_refresh_spends_nothing(platform, someone):
    problem(someone.refresh(tenant="no such tenant"), 404)
    problem(someone.refresh(refresh_token="unknown.token"), 401)
    let_the_grace_pass(platform, someone)
    assert someone.refresh().is_success


def test_a_login_from_before_tokens_rotated_goes_on(platform, someone):
    token = secrets.token_urlsafe(32)
    platform.sql(
        "INSERT INTO logins (user_id, hash, method, expires_at)"
        " SELECT id, %s, 'password', now() + interval '1 day' FROM users WHERE name = %s",
        hashlib.sha256(token.encode()).digest(),
        someone.email,
    )
    assert someone.refresh(refresh_token=token).json()["refresh_token"] != token
    assert someone.refresh().is_success and someone.get("/me").is_success
    problem(someone.refresh(refresh_token=token), 401, "used before")
