"""People who log in to the suite's platform. Each has a loopback address, by which logins are limited."""

import itertools
import uuid
from contextlib import ExitStack

import httpx
import pytest

from tests.support.platforms import PLAIN

_ADDRESSES = (f"127.0.{1 + number // 250}.{1 + number % 250}" for number in itertools.count())


class Person(httpx.Client):
    def __init__(self, platform):
        transport = httpx.HTTPTransport(local_address=next(_ADDRESSES), **PLAIN)
        super().__init__(base_url=f"{platform.instance.url}/v1", transport=transport, timeout=60)
        self.email, self.password = f"{uuid.uuid4().hex[:8]}@example.org", uuid.uuid4().hex

    def take(self, reply):
        """Goes on under the login in this reply, if it has one."""
        if reply.status_code in (200, 201):
            self.grant = reply.json()
            self.token = self.grant["access_token"]
            self.headers["Authorization"] = f"Bearer {self.token}"
        return reply

    def sign_up(self, **more):
        return self.take(
            self.post("/auth/signup", json={"email": self.email, "password": self.password} | more)
        )

    def log_in(self, **more):
        return self.take(
            self.post("/auth/login", json={"email": self.email, "password": self.password} | more)
        )

    def refresh(self, **more):
        return self.take(
            self.post("/auth/refresh", json={"refresh_token": self.grant["refresh_token"]} | more)
        )


@pytest.fixture
def person(platform):
    with ExitStack() as opened:
        yield lambda: opened.enter_context(Person(platform))


@pytest.fixture(scope="session")
def first_operators():
    """Of each platform. Only one person can be the first, however often `platform` changes."""
    yield (made := {})
    for first in made.values():
        first.close()


@pytest.fixture(scope="session")
def first_operator(platform, first_operators):
    if platform not in first_operators:
        first = first_operators[platform] = Person(platform)
        first.refusals = [first.sign_up(), first.sign_up(setup_token="0" * 64)]
        link = {"setup_token": platform.instance.setup_token}
        welcomed = first.post("/auth/welcome", json=link).json()
        first.sign_up(**link).raise_for_status()
        first.refusals += [
            first.post("/auth/welcome", json=link),
            first.post("/auth/refresh", json={"refresh_token": welcomed["refresh_token"]}),
        ]
    return first_operators[platform]


@pytest.fixture
def operator(first_operator):
    first_operator.refresh().raise_for_status()
    return first_operator


@pytest.fixture
def invited(api, person):
    """Gives someone new who has joined the test's tenant."""

    def join(**terms):
        new = person()
        new.sign_up(invitation=api.post("/v1/invitations", json=terms).json()["token"]).raise_for_status()
        return new

    return join
