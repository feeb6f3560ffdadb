"""OpenID Connect's authorization code flow, with PKCE."""

import base64
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote_plus

import httpx
import jwt
from pydantic import BaseModel, RootModel

from jurat.application.accounts.identity_providers import ask
from jurat.infra.errors import Misconfigured, Unauthenticated, Unavailable
from jurat.infra.names import EMAIL_PATTERN
from jurat.infra.operators_settings import SafeUrl
from jurat.tenancy.accounts import Identity
from jurat.tenancy.login_settings import Oidc

_WHO = "The identity provider"
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384", "EdDSA"]


@dataclass(frozen=True)
class Person:
    identity: Identity
    email: str | None
    """Only if the provider has verified it."""
    label: str | None
    """What the person is called there. They may have chosen it freely."""


class _Discovery(BaseModel):
    issuer: str
    authorization_endpoint: SafeUrl
    token_endpoint: SafeUrl
    jwks_uri: SafeUrl
    userinfo_endpoint: SafeUrl | None = None
    scopes_supported: list[str] = ["profile"]
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


class _Exchanged(BaseModel):
    id_token: str | None = None
    access_token: str = ""
    error: str = "it gave no ID token"


class _Keys(BaseModel):
    keys: list[dict[str, Any]]


async def _discover(http: httpx.AsyncClient, settings: Oidc) -> _Discovery:
    url = f"{settings.issuer.rstrip('/')}/.well-known/openid-configuration"
    found = await ask(_WHO, _Discovery, http.get(url))
    if found.issuer.rstrip("/") != settings.issuer.rstrip("/"):
        raise Misconfigured(
            f"{_WHO} calls itself {found.issuer!r}. The operator must set that as the issuer."
        )
    return found


async def address(http: httpx.AsyncClient, settings: Oidc, state: str, nonce: str, verifier: str) -> str:
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")
    provider = await _discover(http, settings)
    query = {
        "response_type": "code",
        "scope": "openid email profile" if "profile" in provider.scopes_supported else "openid email",
        "client_id": settings.client_id,
        "redirect_uri": settings.redirect_uri,
        "state": state,
        "nonce": nonce,
        "code_challenge": challenge,
        "code_challenge_method": "S256",
    }
    return str(httpx.URL(provider.authorization_endpoint).copy_merge_params(query))


async def identify(http: httpx.AsyncClient, settings: Oidc, code: str, nonce: str, verifier: str) -> Person:
    """Exchanges the code for the user's identity and names."""
    provider, secret = await _discover(http, settings), settings.client_secret.get_secret_value()
    form = {
        "grant_type": "authorization_code",
        "code": code,
        "redirect_uri": settings.redirect_uri,
        "code_verifier": verifier,
    }
    if "client_secret_basic" in provider.token_endpoint_auth_methods_supported:
        login = (quote_plus(settings.client_id), quote_plus(secret))
        exchange = http.post(provider.token_endpoint, data=form, auth=login)
    else:
        form |= {"client_id": settings.client_id, "client_secret": secret}
        exchange = http.post(provider.token_endpoint, data=form)
    tokens = await ask(_WHO, _Exchanged, exchange)
    if tokens.id_token is None:
        raise Unauthenticated(f"{_WHO} refused the login: {tokens.error[:100]}. Start again.")
    keys = await ask(_WHO, _Keys, http.get(provider.jwks_uri))
    try:
        claims = _verified(tokens.id_token, keys, provider.issuer, settings.client_id, nonce)
    except jwt.PyJWTError as fault:
        raise Unauthenticated(f"{_WHO}'s ID token is not valid: {fault}.") from None
    more = (
        {}
        if _verified_email(claims)
        else await _user_info(http, provider, tokens.access_token, claims["sub"])
    )
    email = _verified_email(claims) or _verified_email(more)
    return Person(Identity(provider.issuer, claims["sub"]), email, _label(more | claims))


async def _user_info(
    http: httpx.AsyncClient, provider: _Discovery, token: str, subject: str
) -> dict[str, Any]:
    """Returns the claims that some providers keep out of the ID token. A login can do without them."""
    if provider.userinfo_endpoint and re.fullmatch("[!-~]+", token):
        with suppress(Unavailable):
            request = http.get(provider.userinfo_endpoint, headers={"Authorization": f"Bearer {token}"})
            claims = (await ask(_WHO, RootModel[dict[str, Any]], request)).root
            return claims if claims.get("sub") == subject else {}
    return {}


def _verified_email(claims: dict[str, Any]) -> str | None:
    email = str(claims.get("email")).lower()
    # Entra ID never sends the first. The second says that the address's domain is its directory's own.
    is_verified = any(claims.get(name) in (True, "true", "1") for name in ("email_verified", "xms_edov"))
    return email if is_verified and re.fullmatch(EMAIL_PATTERN, email) else None


def _label(claims: dict[str, Any]) -> str | None:
    """Returns a person's name as plain words, which cannot be taken for an address."""
    for name in ("name", "preferred_username", "email"):
        if isinstance(given := claims.get(name), str):
            plain = "".join(
                it if it.isprintable() and it not in "/()" else " " for it in re.split("[@＠﹫]", given)[0]
            )
            if words := plain[:80].split():
                return " ".join(words)
    return None


def _verified(token: str, keys: _Keys, issuer: str, client: str, nonce: str) -> dict[str, Any]:
    header = jwt.get_unverified_header(token)
    fitting = [
        it for it in keys.keys if header.get("kid") in (None, it.get("kid")) and it.get("use") != "enc"
    ]
    if len(fitting) != 1 or header.get("alg") not in _ALGORITHMS:
        raise jwt.InvalidTokenError("it is not signed with a published key")
    required = {"require": ["exp", "iat", "sub", "nonce"]}
    key = jwt.PyJWK(fitting[0], fitting[0].get("alg", header["alg"]))
    claims = jwt.decode(token, key, _ALGORITHMS, required, audience=client, issuer=issuer, leeway=60)  # type: ignore[arg-type]
    if claims["nonce"] != nonce or claims.get("azp", client) != client or not claims["sub"].isprintable():
        raise jwt.InvalidTokenError("it was made for another login")
    return claims
