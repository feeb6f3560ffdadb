"""API keys. Only a hash is stored; a key holds 256 random bits, so a fast hash is enough."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime

from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput, NotFound
from jurat.infra.ids import KeyId, UserId
from jurat.infra.keyring import Keyring
from jurat.infra.names import check_name
from jurat.infra.paging import Page, Window
from jurat.security import Acting, Action, Role, advance_epoch, record
from jurat.tenancy import members

_PREFIX = "jurat_"


@dataclass(frozen=True)
class KeyRecord:
    id: KeyId
    name: str
    user: str
    created_at: datetime


@dataclass(frozen=True)
class NewKey:
    id: KeyId
    name: str
    key: str


def random_key() -> str:
    return _PREFIX + secrets.token_hex(32)


def key_hash(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


async def store(tx: Transaction, actor: UserId | None, user: UserId, name: str, key: str) -> NewKey:
    params = {"user": user, "name": name, "hash": key_hash(key)}
    made = await tx.value(
        "INSERT INTO api_keys (user_id, name, hash) VALUES (%(user)s, %(name)s, %(hash)s)"
        " ON CONFLICT DO NOTHING RETURNING id",
        **params,
    )
    if made:
        await record(tx, actor, "key.created", made, user=user)
    key_id = made or await tx.value(
        "SELECT id FROM api_keys WHERE (hash, name) = (%(hash)s, %(name)s)", **params
    )
    if key_id is None:
        raise InvalidInput("This Idempotency-Key was used for a key with another name. Choose a new one.")
    return NewKey(key_id, name, key)


async def create(acting: Acting, keyring: Keyring, name: str, idempotency_key: str | None) -> NewKey:
    """A key for the caller. A repeated request derives the same key again, so that none has to be kept."""
    acting.authorize(Action.READ)
    caller = acting.principal
    key = random_key()
    if idempotency_key:
        key = _PREFIX + keyring.derive(f"api key {caller.key_id} {idempotency_key}").hex()
    return await store(acting.tx, caller.user_id, caller.user_id, check_name("key", name), key)


async def listed(acting: Acting, window: Window) -> Page[KeyRecord]:
    """The caller's keys; for an owner or admin, the tenant's."""
    acting.authorize(Action.READ)
    rows = await acting.tx.rows(
        KeyRecord,
        """
        SELECT k.id, k.name, u.name AS user, k.created_at FROM api_keys k JOIN users u ON u.id = k.user_id
        WHERE k.revoked_at IS NULL AND (%(all)s OR k.user_id = %(user)s)
          AND k.id::text COLLATE "C" > %(after)s
        ORDER BY k.id LIMIT %(limit)s
        """,
        all=acting.principal.role in (Role.OWNER, Role.ADMIN),
        user=acting.principal.user_id,
        **window.params,
    )
    return window.page(rows, lambda key: str(key.id))


async def revoke(acting: Acting, key: KeyId) -> None:
    acting.authorize(Action.READ)
    holder = await acting.tx.value("SELECT user_id FROM api_keys WHERE id = %(key)s", key=key)
    if holder is None:
        raise NotFound(f"There is no key {key}.")
    if holder != acting.principal.user_id:
        is_owner = await members.role_of(acting.tx, holder) is Role.OWNER
        acting.authorize(Action.MANAGE_OWNERS if is_owner else Action.MANAGE_MEMBERS)
    await acting.tx.run(
        "UPDATE api_keys SET revoked_at = coalesce(revoked_at, now()) WHERE id = %(k)s", k=key
    )
    await advance_epoch(acting.tx)
    await acting.audit("key.revoked", key)
