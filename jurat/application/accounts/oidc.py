"""OpenID Connect's authorization code flow, with PKCE."""

import base64
import hashlib
import re
from typing import Any
from urllib.parse import quote_plus

import httpx
import jwt
from pydantic import BaseModel

from jurat.application.accounts.identity_providers import ask
from jurat.infra.errors import Misconfigured, Unauthenticated
from jurat.infra.names import EMAIL_PATTERN
from jurat.infra.operators_settings import SafeUrl
from jurat.tenancy.accounts import Identity
from jurat.tenancy.login_settings import Oidc

_WHO = "The identity provider"
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384", "EdDSA"]


class _Discovery(BaseModel):
    issuer: str
    authorization_endpoint: SafeUrl
    token_endpoint: SafeUrl
    jwks_uri: SafeUrl
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]


class _Exchanged(BaseModel):
    id_token: str | None = None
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
    query = {
        "response_type": "code",
        "scope": "openid email",
        "client_id": settings.client_id,
        "redirect_uri": settings.redirect_uri,
        "state": state,
        "nonce": nonce,
        "code_challenge": challenge,
        "code_challenge_method": "S256",
    }
    return str(httpx.URL((await _discover(http, settings)).authorization_endpoint).copy_merge_params(query))


async def identify(
    http: httpx.AsyncClient, settings: Oidc, code: str, nonce: str, verifier: str
) -> tuple[Identity, str | None]:
    """Exchanges the code for the user's identity, and their email address if the provider verified it."""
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
    email = str(claims.get("email")).lower()
    is_vouched = claims.get("email_verified") in (True, "true") and re.fullmatch(EMAIL_PATTERN, email)
    return Identity(provider.issuer, claims["sub"]), email if is_vouched else None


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
