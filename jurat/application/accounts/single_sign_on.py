"""Single sign-on: logging in through OIDC or WeChat, or linking such an identity to an account.

The state of a login in progress is encrypted, and held by the browser that began it. So nobody can finish a
login in someone else's browser, and Jurat sets no cookie.
"""

import hmac
import secrets
import time
from dataclasses import dataclass
from typing import Literal, TypeVar
from uuid import UUID

import httpx
from pydantic import BaseModel, Field

from jurat.application.accounts import oidc, wechat
from jurat.application.accounts.login import LoginService, LoginTokens, SignedIn
from jurat.application.accounts.wechat import SignedRequest
from jurat.infra.database import Database
from jurat.infra.errors import Misconfigured, NotFound, Unauthenticated
from jurat.infra.http_transport import operators_client
from jurat.infra.keyring import Keyring
from jurat.tenancy import accounts, login_settings, logins, operators, qr_logins
from jurat.tenancy.accounts import Identity
from jurat.tenancy.login_settings import LoginSettings

Service = Literal["oidc", "wechat"]
Configured = TypeVar("Configured")

_FLOW_S = 600


class LoginMethods(BaseModel, frozen=True):
    needs_operator: bool
    signup: bool
    oidc: bool
    wechat: bool


class LoginFlow(BaseModel, frozen=True, use_attribute_docstrings=True):
    url: str
    """For OIDC, where to send the browser. For WeChat, what to show as a QR code."""
    flow: str
    """The login's encrypted state. Keep it in the browser, and send it back to complete the login."""


class _Flow(BaseModel, frozen=True):
    state: str = Field(default_factory=secrets.token_urlsafe)
    nonce: str = Field(default_factory=secrets.token_urlsafe)
    verifier: str = Field(default_factory=secrets.token_urlsafe)
    began: float = Field(default_factory=time.time)
    invitation: str | None
    linking: UUID | None
    """The login whose account gains the identity."""


def _configured(settings: Configured | None) -> Configured:
    if settings is None:
        raise NotFound("The operator has not set up this way to log in.")
    return settings


@dataclass
class SingleSignOn:
    database: Database
    keyring: Keyring
    login_service: LoginService

    async def _settings(self) -> LoginSettings:
        async with self.database.statement() as system:
            return await login_settings.current(system, self.keyring)

    async def methods(self) -> LoginMethods:
        settings = await self._settings()
        async with self.database.statement() as system:
            is_set_up = await operators.exist(system)
        return LoginMethods(
            needs_operator=not is_set_up,
            signup=settings.signup,
            oidc=bool(settings.oidc),
            wechat=bool(settings.wechat),
        )

    async def begin(self, service: Service, invitation: str | None, linking: SignedIn | None) -> LoginFlow:
        settings = await self._settings()
        flow = _Flow(invitation=invitation, linking=linking.login.id if linking else None)
        async with _http() as http:
            if service == "oidc":
                provider = _configured(settings.oidc)
                url = await oidc.address(http, provider, flow.state, flow.nonce, flow.verifier)
            else:
                account = _configured(settings.wechat)
                async with self.database.statement() as system:
                    flow = flow.model_copy(update={"state": await qr_logins.expect(system)})
                url = await wechat.qr_content(http, account, flow.state, qr_logins.LIFETIME_S)
        return LoginFlow(url=url, flow=self.keyring.seal(flow.model_dump_json(), context=f"{service} flow"))

    def _opened(self, service: Service, sealed: str) -> _Flow:
        try:
            flow = _Flow.model_validate_json(self.keyring.unseal(sealed, context=f"{service} flow"))
        except (Misconfigured, ValueError):
            raise Unauthenticated("That is not the `flow` of a login that was begun here.") from None
        if time.time() > flow.began + _FLOW_S:
            raise Unauthenticated("This login took too long. Start again.")
        return flow

    async def complete_oidc(self, sealed: str, code: str, state: str) -> LoginTokens:
        flow, provider = self._opened("oidc", sealed), _configured((await self._settings()).oidc)
        if not hmac.compare_digest(state.encode(), flow.state.encode()):
            raise Unauthenticated("This login was begun in another browser. Start again.")
        async with _http() as http:
            person = await oidc.identify(http, provider, code, flow.nonce, flow.verifier)
        # With a suffix, nobody can take a name that an administrator means for someone else.
        name = person.email or (person.label and f"{person.label} ({secrets.token_hex(2)})")
        return await self._finish(flow, "oidc", person.identity, name, is_welcome=provider.signup)

    async def complete_wechat(self, sealed: str) -> LoginTokens | None:
        """Completes a WeChat login. Returns None until the QR code is scanned."""
        flow, account = self._opened("wechat", sealed), _configured((await self._settings()).wechat)
        async with self.database.system() as system:
            scanner = await qr_logins.take(system, flow.state)
        if scanner is None:
            return None
        return await self._finish(flow, "wechat", Identity(f"wechat:{account.appid}", scanner), None)

    async def _finish(
        self,
        flow: _Flow,
        service: Service,
        identity: Identity,
        name: str | None,
        *,
        is_welcome: bool = False,
    ) -> LoginTokens:
        if flow.linking:
            async with self.database.system() as system:
                user = (await logins.get(system, flow.linking)).user_id
                await accounts.link(system, user, identity)
                await accounts.record_change(system, user, "identity.linked", user)
        name = name or f"{service}-{secrets.token_hex(4)}"
        return await self.login_service.by_identity(
            identity, name, service, flow.invitation, is_welcome=is_welcome
        )

    async def check_wechat(self, signed: SignedRequest, signature: str) -> None:
        wechat.check_signature(_configured((await self._settings()).wechat), signed, signature)

    async def receive_wechat(self, signed: SignedRequest, signature: str, body: bytes) -> None:
        if scan := wechat.scan_in(_configured((await self._settings()).wechat), signed, signature, body):
            async with self.database.statement() as system:
                await qr_logins.note(system, *scan)


def _http() -> httpx.AsyncClient:
    """Returns a client with no egress guard, since the operator chose these services, not a tenant."""
    return operators_client(timeout=10)
