"""Authenticates requests, and applies their rate limits."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote

from fastapi.requests import HTTPConnection

from jurat.application.accounts.login import LoginService, SignedIn
from jurat.infra.digests import digest_of
from jurat.infra.errors import Forbidden, Unauthenticated
from jurat.infra.settings import Settings
from jurat.security import Principal
from jurat.security.rate_limits import RateLimiter
from jurat.tenancy import AccessControl
from jurat.tenancy.tokens import Access, Ticket, Tokens, is_token


def address_digest(path: str, query: str) -> str:
    """Returns a digest of a URL that is the same however a browser escapes or orders its query."""
    asked = [it for it in parse_qsl(query, keep_blank_values=True) if it[0] != "ticket"]
    return digest_of(unquote(path), sorted(asked, key=lambda it: it[0]))


def _bearer(request: HTTPConnection) -> str:
    scheme, _, credential = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not credential.strip():
        raise Unauthenticated("Send `Authorization: Bearer KEY`. `jurat token` makes a key.")
    return credential.strip()


@dataclass(frozen=True)
class Authenticator:
    access: AccessControl
    login_service: LoginService
    tokens: Tokens
    rates: RateLimiter
    settings: Settings

    async def admit(self, request: HTTPConnection) -> Principal:
        async with self._counting_failures(request):
            principal = await self._principal(request)
        await self._count(f"{principal.tenant_id}:{principal.user_id}")
        return principal

    async def _principal(self, request: HTTPConnection) -> Principal:
        if b"ticket=" in request.scope["query_string"] and (given := request.query_params.get("ticket")):
            ticket = self.tokens.read(Ticket, given)
            path, query = request.scope["raw_path"].decode(), request.scope["query_string"].decode()
            if (request.scope.get("method", "GET"), ticket.address) != ("GET", address_digest(path, query)):
                raise Unauthenticated("A ticket is for a GET of the one address that it was made for.")
            return await self.access.holder(ticket.tenant, ticket.key, ticket.login)
        if is_token(credential := _bearer(request)):
            access = self.tokens.read(Access, credential)
            return await self.access.logged_in(access.tenant, access.login)
        return await self.access.authenticate(credential)

    async def admit_person(self, request: HTTPConnection) -> SignedIn:
        async with self._counting_failures(request):
            if not is_token(credential := _bearer(request)):
                await self.access.authenticate(credential)
                raise Forbidden("This needs a login's access token. An API key acts only in its tenant.")
            person = await self.login_service.signed_in(credential)
        await self._count(f"account:{person.account.id}")
        return person

    def _caller_of(self, request: HTTPConnection) -> str:
        # Each proxy adds one, and Jurat's own adds the last. Any before them are the caller's own word.
        forwarded = [
            it.strip() for line in request.headers.getlist("x-forwarded-for") for it in line.split(",")
        ]
        trusted = forwarded[-1 - self.settings.proxies :]
        return f"{trusted[0] if trusted else request.client and request.client.host}"[:64]

    async def admit_anonymous(self, request: HTTPConnection) -> None:
        limit = self.settings.failed_keys_a_minute
        await self.rates.admit(f"open:{self._caller_of(request)}", limit, "requests that need no key")

    async def attempt(
        self, request: HTTPConnection, account: str | None = None, kind: str = "logins"
    ) -> None:
        """Counts an attempt to log in or sign up against the rate limits."""
        limit, caller = self.settings.logins_a_minute, self._caller_of(request)
        await self.rates.admit(f"login:{caller}", limit, "sign-ups and logins from one address")
        if account is not None:
            await self.rates.admit(
                f"{kind}:{digest_of(account.strip().lower())}", limit, f"{kind} for one account"
            )

    async def _count(self, who: str) -> None:
        await self.rates.admit(who, self.settings.requests_a_minute, "requests from one user")

    @asynccontextmanager
    async def _counting_failures(self, request: HTTPConnection) -> AsyncIterator[None]:
        try:
            yield
        except Unauthenticated:
            limit = self.settings.failed_keys_a_minute
            await self.rates.admit(self._caller_of(request), limit, "requests with no valid key")
            raise
