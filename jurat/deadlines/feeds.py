"""Calendar feeds: addresses that need no key. Only a hash of each one's secret is stored."""

from dataclasses import dataclass
from uuid import UUID

from jurat.deadlines.items import Feed, FeedWithSecret, NewFeed
from jurat.documents import Collection
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound
from jurat.infra.ids import CollectionId, KeyId, TenantId, UserId, id_for
from jurat.infra.keyring import Keyring
from jurat.infra.phrases import Language
from jurat.register import registers
from jurat.security import AuthorizedTransaction
from jurat.tenancy import keys

MAX_FEEDS = 20
_OWN = "(user_id, collection_id) = (%(user)s, %(collection)s)"


@dataclass(frozen=True)
class StoredFeed:
    id: UUID
    tenant_id: TenantId
    key_id: KeyId
    """The key that made it, with whose rights it reads."""
    collection_id: CollectionId
    language: Language


async def create(
    auth: AuthorizedTransaction,
    keyring: Keyring,
    collection: Collection,
    wanted: NewFeed,
    idempotency_key: str | None,
) -> FeedWithSecret:
    """Makes a feed. A repeated request derives the same secret, so none has to be stored."""
    tx, caller = auth.tx, auth.principal
    id = id_for(caller.key_id, idempotency_key)
    secret = keys.derived_key(keyring, f"feed {id}") if idempotency_key else keys.random_key()
    row = {"user_id": caller.user_id, "key_id": caller.key_id, "collection_id": collection.id, **dict(wanted)}
    await registers.begin(tx, collection.id)
    if await tx.insert("calendar_feeds", "DO NOTHING", id=id, hash=keys.key_hash(secret), **row):
        await auth.audit("feed.created", id, collection=collection.id)
    if len(own := await listed(auth, collection)) > MAX_FEEDS:
        raise Conflict(f"A user may have at most {MAX_FEEDS} feeds of a collection. Revoke one.")
    made = next(
        (it for it in own if (it.id, it.name, it.language) == (id, wanted.name, wanted.language)), None
    )
    if made is None:
        raise Conflict("This Idempotency-Key was used for another feed. Choose a new one.")
    return FeedWithSecret(**dict(made), path=f"/v1/calendars/{secret}.ics")


async def listed(auth: AuthorizedTransaction, collection: Collection) -> list[Feed]:
    """Lists the caller's feeds, less those that ended with their keys."""
    return await auth.tx.rows(
        Feed,
        f"SELECT id, name, language, created_at FROM calendar_feeds WHERE {_OWN} AND key_id IN ("
        " SELECT id FROM api_keys WHERE revoked_at IS NULL AND coalesce(expires_at > now(), true))"
        " ORDER BY created_at",
        user=auth.principal.user_id,
        collection=collection.id,
    )


async def revoke(auth: AuthorizedTransaction, collection: Collection, id: UUID) -> None:
    sql = f"DELETE FROM calendar_feeds WHERE {_OWN} AND id = %(id)s"
    if not await auth.tx.run(sql, user=auth.principal.user_id, collection=collection.id, id=id):
        raise NotFound(f"You have no feed {id} of this collection.")
    await auth.audit("feed.revoked", id)


async def revoke_all(system: Transaction, user: UserId) -> None:
    await system.run("DELETE FROM calendar_feeds WHERE user_id = %(user)s", user=user)


async def with_secret(system: Transaction, secret: str) -> StoredFeed | None:
    sql = "SELECT id, tenant_id, key_id, collection_id, language FROM calendar_feeds WHERE hash = %(hash)s"
    return await system.first(StoredFeed, sql, hash=keys.key_hash(secret))
