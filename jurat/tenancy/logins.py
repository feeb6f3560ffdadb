"""A login lasts from signing in to signing out. Each request looks it up, so its end is felt at once."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.errors import Unauthenticated
from jurat.infra.ids import UserId
from jurat.tenancy import accounts
from jurat.tenancy.accounts import Account
from jurat.tenancy.keys import key_hash

LIFETIME = timedelta(days=30)


@dataclass(frozen=True)
class Login:
    id: UUID
    user_id: UserId
    method: str
    created_at: datetime
    expires_at: datetime


_LIVE = """
    SELECT l.id, user_id, method, l.created_at, expires_at FROM logins l JOIN users u ON u.id = l.user_id
    WHERE expires_at > now() AND NOT u.disabled
"""


def _live(login: Login | None) -> Login:
    if login is None:
        raise Unauthenticated("This login has ended. Log in again.")
    return login


async def begin(system: Transaction, account: Account, method: str) -> tuple[Login, str]:
    """With its refresh token, of which only a hash is kept."""
    if account.disabled:
        raise Unauthenticated("This account is disabled. Ask the operator.")
    secret = secrets.token_urlsafe(32)
    await system.run("DELETE FROM logins WHERE user_id = %(user)s AND expires_at < now()", user=account.id)
    await system.run(
        "INSERT INTO logins (user_id, hash, method, expires_at)"
        " VALUES (%(user)s, %(hash)s, %(method)s, now() + %(lifetime)s)",
        user=account.id,
        hash=key_hash(secret),
        method=method,
        lifetime=LIFETIME,
    )
    return await of_secret(system, secret), secret


async def of_secret(system: Transaction, secret: str) -> Login:
    return _live(await system.first(Login, f"{_LIVE} AND hash = %(hash)s", hash=key_hash(secret)))


async def get(system: Transaction, login: UUID) -> Login:
    return _live(await system.first(Login, f"{_LIVE} AND l.id = %(id)s", id=login))


async def of_user(system: Transaction, user: UserId) -> list[Login]:
    """The latest first."""
    return await system.rows(Login, f"{_LIVE} AND user_id = %(user)s ORDER BY l.created_at DESC", user=user)


async def end(system: Transaction, user: UserId, login: UUID) -> bool:
    sql = "DELETE FROM logins WHERE (id, user_id) = (%(id)s, %(user)s)"
    if ended := bool(await system.run(sql, id=login, user=user)):
        await accounts.note_change(system, user, "login.ended", user)
    return ended


async def end_all(system: Transaction, user: UserId, but: UUID | None = None) -> None:
    """The caller notes the change."""
    await system.run(
        "DELETE FROM logins WHERE user_id = %(user)s AND id IS DISTINCT FROM %(id)s", user=user, id=but
    )
