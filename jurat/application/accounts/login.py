"""Sign-up, login, and the tokens that follow from either."""

import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from jurat.infra.database import Database, Transaction
from jurat.infra.errors import Forbidden, NotFound, Unauthenticated
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.names import EMAIL_PATTERN
from jurat.tenancy import (
    LOCAL_TENANT,
    accounts,
    invitations,
    keys,
    login_settings,
    logins,
    operators,
    tenants,
)
from jurat.tenancy.accounts import Account, Identity, Membership
from jurat.tenancy.logins import Login
from jurat.tenancy.passwords import LONGEST, Passwords
from jurat.tenancy.tokens import Access, Tokens

LOCAL_USER = f"owner@{LOCAL_TENANT}"

Email = Annotated[
    str,
    Field(pattern=EMAIL_PATTERN),
    BeforeValidator(lambda it: it.strip().lower() if isinstance(it, str) else it),
]
Secret = Annotated[str, Field(max_length=LONGEST)]
UserName = Annotated[str, Field(max_length=200)]


class SignUp(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    email: Email
    password: Secret
    invitation: Secret | None = None
    setup_token: Secret | None = None
    """The token that `jurat up` printed. It makes this account the first operator."""


class Credentials(BaseModel, frozen=True, extra="forbid"):
    email: UserName
    password: Secret
    tenant: str | None = None


class LoginTokens(BaseModel, frozen=True, use_attribute_docstrings=True):
    access_token: str
    token_type: Literal["Bearer"] = "Bearer"
    expires_in: int = Access.lifetime_s
    refresh_token: str
    """Valid for one refresh, which returns the next refresh token."""
    user: str
    tenant: str | None
    """The tenant in which the access token acts."""


@dataclass(frozen=True)
class SignedIn:
    account: Account
    login: Login

    def check_recent(self) -> None:
        """Requires a recent login, for changes that would let a stolen token outlast its login."""
        if datetime.now(UTC) - self.login.created_at > timedelta(minutes=10):
            raise Forbidden("This needs a login of the last ten minutes. Log in again.")


async def find_typed(system: Transaction, name: str) -> Account | None:
    """Finds an account by the name as typed, then in lower case: an operator's names may have capitals."""
    return await accounts.find(system, name.strip()) or await accounts.find(system, name.strip().lower())


def _choose(memberships: list[Membership], wanted: TenantId | str | None) -> Membership | None:
    chosen = next((it for it in memberships if wanted in (None, it.tenant_id, it.tenant)), None)
    if chosen is None and wanted is not None:
        raise NotFound(f"You belong to no tenant named {str(wanted)!r}.")
    return chosen


@dataclass
class LoginService:
    database: Database
    keyring: Keyring
    passwords: Passwords
    tokens: Tokens

    async def sign_up(self, request: SignUp) -> LoginTokens:
        hashed, is_operator = await self.passwords.hash(request.password), request.setup_token is not None

        async def create(system: Transaction) -> Account:
            if request.setup_token is not None:
                await operators.check_claim(system, self.keyring, request.setup_token)
                if local := await accounts.find(system, LOCAL_USER):
                    await logins.end_all(system, local.id)
                    await accounts.record_change(system, None, "login.ended", local.id)
            account = await accounts.create(system, request.email, operator=is_operator)
            await accounts.set_password_hash(system, account.id, hashed)
            return account

        return await self._enter(create, "password", request.invitation, is_welcome=is_operator)

    async def _enter(
        self,
        create: Callable[[Transaction], Awaitable[Account]],
        method: str,
        invitation: str | None,
        *,
        is_welcome: bool,
    ) -> LoginTokens:
        if invitation is not None:
            await invitations.tenant_of(self.database, invitation)
        async with self.database.system() as system:
            is_welcome = is_welcome or (await login_settings.current(system, self.keyring)).signup
            if not is_welcome and invitation is None:
                raise Forbidden(
                    "Sign-up is closed. Ask for an invitation."
                    if await operators.exist(system)
                    else "The first sign-up needs the `setup_token` that `jurat up` printed."
                )
            account = await create(system)
            login, secret = await logins.begin(system, account, method)
            # An invitation admits to one tenant. A new user gets their own only if the operator allows it.
            if is_welcome:
                stem = re.sub(r"[^a-z0-9]+", "-", account.user.partition("@")[0])[:30]
                name = LOCAL_TENANT if account.operator else f"{stem}-{secrets.token_hex(4)}"
                await accounts.owe_tenant(system, account.id, name)
        joined = (
            None if invitation is None else await invitations.accept(self.database, invitation, account.id)
        )
        return await self._grant(login, secret, joined)

    async def welcome(self, setup_token: str) -> LoginTokens:
        """Logs in as the local command-line user. Works only until the first operator signs up."""
        async with self.database.system() as system:
            await operators.check_claim(system, self.keyring, setup_token)
            login, secret = await logins.begin(system, await accounts.named(system, LOCAL_USER), "link")
        return await self._grant(login, secret, LOCAL_TENANT)

    async def log_in(self, request: Credentials) -> LoginTokens:
        async with self.database.statement() as system:
            account = await find_typed(system, request.email)
            hashed = await accounts.password_hash(system, account.id) if account else None
        fits = await self.passwords.fits(request.password, hashed)
        async with self.database.system() as system:
            # A reset that came meanwhile has ended every login, and must end this one too.
            if not (fits and account and hashed == await accounts.password_hash(system, account.id)):
                raise Unauthenticated("The address or the password is wrong.")
            login, secret = await logins.begin(system, account, "password")
        return await self._grant(login, secret, request.tenant)

    async def by_identity(
        self, identity: Identity, name: str, method: str, invitation: str | None, *, is_welcome: bool = False
    ) -> LoginTokens:
        """Logs in or signs up by an external identity. A matching address never opens an account."""

        async def create(system: Transaction) -> Account:
            # Whoever signed up with this address may not be its owner, and must not keep the owner out.
            is_taken = await accounts.find(system, name)
            account = await accounts.create(system, f"{name} ({secrets.token_hex(3)})" if is_taken else name)
            await accounts.link(system, account.id, identity)
            return account

        async with self.database.system() as system:
            account = await accounts.of_identity(system, identity)
            begun = account and await logins.begin(system, account, method)
        if not (account and begun):
            return await self._enter(create, method, invitation, is_welcome=is_welcome)
        joined = await invitations.accept(self.database, invitation, account.id) if invitation else None
        return await self._grant(*begun, joined)

    async def refresh(self, token: str, tenant: str | None) -> LoginTokens:
        async with self.database.system() as system:
            if rotated := await logins.rotate(system, self.keyring, token):
                # Checked in this transaction, so that naming a wrong tenant does not spend the token.
                _choose(await accounts.memberships(system, rotated[0].user_id), tenant)
        if rotated is None:
            raise Unauthenticated(
                "This refresh token was used before, so its login has been ended. Log in again, and keep the"
                " new `refresh_token` that each refresh returns."
            )
        return await self._grant(*rotated, tenant)

    async def _grant(self, login: Login, secret: str, wanted: TenantId | str | None) -> LoginTokens:
        async with self.database.statement() as system:
            owed = await accounts.owed_tenant(system, login.user_id)
        if owed:
            await tenants.own(self.database, owed, login.user_id)
        async with self.database.statement() as system:
            if owed:
                await accounts.owe_tenant(system, login.user_id, None)
            account = await accounts.get(system, login.user_id)
            memberships = await accounts.memberships(system, account.id)
        if chosen := _choose(memberships, wanted):
            async with self.database.tenant(chosen.tenant_id) as tx:
                await keys.ensure_for_logins(tx, account.id)
        return LoginTokens(
            access_token=self.tokens.issue(Access(login=login.id, tenant=chosen and chosen.tenant_id)),
            refresh_token=secret,
            user=account.user,
            tenant=chosen and chosen.tenant,
        )

    async def signed_in(self, token: str) -> SignedIn:
        async with self.database.statement() as system:
            login = await logins.get(system, self.tokens.read(Access, token).login)
            return SignedIn(await accounts.get(system, login.user_id), login)
