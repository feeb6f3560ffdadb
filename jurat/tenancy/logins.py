"""Login sessions. Each request looks its login up, so signing out takes effect at once.

Its refresh token changes at each use. Every later one begins with the first and a dot, so a spent token still
names its login, and none has to be kept.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.errors import Unauthenticated
from jurat.infra.ids import UserId
from jurat.infra.keyring import Keyring
from jurat.tenancy import accounts
from jurat.tenancy.accounts import Account
from jurat.tenancy.keys import key_hash

LIFETIME = timedelta(days=30)
REUSE_GRACE = timedelta(seconds=30)
"""How long a spent token still gives the same successor: for a second tab, or after a lost reply."""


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
    """Starts a login, and returns it with its refresh token, of which only a hash is stored."""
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
    return await _of_first_token(system, secret), secret


async def _of_first_token(system: Transaction, first: str) -> Login:
    return _live(await system.first(Login, f"{_LIVE} AND hash = %(hash)s", hash=key_hash(first)))


async def rotate(system: Transaction, keyring: Keyring, token: str) -> tuple[Login, str] | None:
    """Spends a refresh token, and returns its login and its successor.

    A token that was spent before has been copied. That ends the login, which the caller must commit, and
    returns None.
    """
    first = token.partition(".")[0]
    login = await _of_first_token(system, first)
    successor = f"{first}.{keyring.derive(f'refresh token {token}').hex()}"
    if await system.run(
        """
        UPDATE logins SET current_hash = %(new)s,
                          rotated_at = CASE WHEN current_hash = %(new)s THEN rotated_at ELSE now() END
        WHERE id = %(id)s AND (coalesce(current_hash, hash) = %(old)s
                               OR current_hash = %(new)s AND rotated_at > now() - %(grace)s)
        """,
        id=login.id,
        old=key_hash(token),
        new=key_hash(successor),
        grace=REUSE_GRACE,
    ):
        return login, successor
    await end(system, login.user_id, login.id, "login.token_reused")
    return None


async def get(system: Transaction, login: UUID) -> Login:
    return _live(await system.first(Login, f"{_LIVE} AND l.id = %(id)s", id=login))


async def of_user(system: Transaction, user: UserId) -> list[Login]:
    """Lists the user's active logins, latest first."""
    return await system.rows(Login, f"{_LIVE} AND user_id = %(user)s ORDER BY l.created_at DESC", user=user)


async def end(system: Transaction, user: UserId, login: UUID, event: str = "login.ended") -> bool:
    sql = "DELETE FROM logins WHERE (id, user_id) = (%(id)s, %(user)s)"
    if ended := bool(await system.run(sql, id=login, user=user)):
        await accounts.record_change(system, user, event, user)
    return ended


async def end_all(system: Transaction, user: UserId, but: UUID | None = None) -> None:
    """Ends the user's logins, except `but`. The caller must call `accounts.note_change`."""
    await system.run(
        "DELETE FROM logins WHERE user_id = %(user)s AND id IS DISTINCT FROM %(id)s", user=user, id=but
    )
