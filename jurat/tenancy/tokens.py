"""Short-lived signed tokens. Each kind has a key of its own, so none can pass for another."""

import time
from typing import ClassVar, TypeVar
from uuid import UUID

import jwt
from pydantic import BaseModel

from jurat.infra.errors import Unauthenticated
from jurat.infra.ids import KeyId, TenantId, UserId
from jurat.infra.keyring import Keyring


class Claims(BaseModel, frozen=True):
    kind: ClassVar[str]
    lifetime_s: ClassVar[int]
    remedy: ClassVar[str]


class Access(Claims, frozen=True):
    kind, lifetime_s, remedy = "access token", 900, "Get a new one from POST /v1/auth/refresh."

    login: UUID
    tenant: TenantId | None
    """Without a tenant, the token is valid only for the account's own routes."""


class Ticket(Claims, frozen=True):
    kind, lifetime_s, remedy = "ticket", 60, "Get a new one from POST /v1/tickets."

    tenant: TenantId
    key: KeyId
    login: UUID | None
    address: str
    """A digest of the one address that it opens."""


class ResetClaims(Claims, frozen=True):
    kind, lifetime_s, remedy = "reset token", 1800, "Ask for a new one."

    user: UserId
    replaces: str
    """A digest of the password's hash, so that it works once."""


Kind = TypeVar("Kind", bound=Claims)


def is_token(credential: str) -> bool:
    return credential.count(".") == 2


class Tokens:
    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring

    def issue(self, claims: Claims) -> str:
        payload = claims.model_dump(mode="json") | {"exp": int(time.time()) + claims.lifetime_s}
        return jwt.encode(payload, self._keyring.derive(claims.kind), "HS256")

    def read(self, kind: type[Kind], token: str) -> Kind:
        try:
            payload = jwt.decode(token, self._keyring.derive(kind.kind), ["HS256"], {"require": ["exp"]})
        except jwt.InvalidTokenError:
            raise Unauthenticated(f"The {kind.kind} is not valid, or has expired. {kind.remedy}") from None
        return kind.model_validate(payload)
