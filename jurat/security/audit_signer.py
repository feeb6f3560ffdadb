"""Chains each tenant's audit log and signs its head, and exports the result.

The key derives from the master key, and a copy of each head goes to the blobs. So whoever can write only to
the database can neither change the log nor cut it back unseen.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import suppress
from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import ValidationError

from jurat.infra.blobs import BlobDamaged, BlobMissing, Blobs
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import Misconfigured
from jurat.infra.ids import TenantId
from jurat.infra.jobs import Job
from jurat.infra.keyring import Keyring
from jurat.security.audit import ENTRIES
from jurat.security.audit_chain import AuditEntry, Head, Heads
from jurat.security.signing_keys import private_key

log = logging.getLogger(__name__)

_AT_ONCE = 2000
_LATEST, _LOST = "audit/latest", "audit/lost"
UNCHAINED = "SELECT DISTINCT tenant_id FROM audit_log WHERE position IS NULL"


class Tampered(Misconfigured):
    """The log does not lead up to a head that Jurat signed."""


async def _stored_head(tx: Transaction, tenant: TenantId) -> Head | None:
    stored = await tx.value("SELECT head FROM audit_heads")
    try:
        return Head.model_validate_json(stored) if stored else None
    except ValidationError:
        return Head(tenant=str(tenant), position=0, hash="")


def signed_again(stored: str, tenant: TenantId, old: Keyring, new: Keyring) -> str | None:
    """Returns a stored head signed with `new`, or None if `old` had not signed it."""
    with suppress(ValidationError):
        head = Head.model_validate_json(stored)
        if head.is_signed_by(private_key(old, "audit chain", tenant).public_key()):
            return head.signed(private_key(new, "audit chain", tenant)).model_dump_json()
    return None


class AuditSigner:
    def __init__(self, database: Database, blobs: Blobs, keyring: Keyring) -> None:
        self._database = database
        self._blobs = blobs
        self._keyring = keyring

    def key(self, tenant: TenantId) -> Ed25519PrivateKey:
        return private_key(self._keyring, "audit chain", tenant)

    def sign_copies_again(self, tenant: TenantId, old: Keyring) -> None:
        """Signs again with the current key the head copies that `old` signed. Repeating it is a no-op."""
        for folder in (_LATEST, _LOST):
            for key, head in self._copies(tenant, folder).items():
                if head and (signed := signed_again(head.model_dump_json(), tenant, old, self._keyring)):
                    self._blobs.write(key, signed.encode())

    async def chain(self, job: Job) -> timedelta | None:
        """Chains the tenant's new entries, and goes on every two seconds for as long as more come."""
        chained = await self._extend(job.tenant_id)
        return None if not chained else timedelta(seconds=0 if chained >= _AT_ONCE else 2)

    async def extend(self, tenant: TenantId) -> None:
        """Chains all new entries, unless the log was tampered with, which an export then shows."""
        with suppress(Tampered):
            while await self._extend(tenant) >= _AT_ONCE:
                pass

    async def _extend(self, tenant: TenantId) -> int:
        # Read before the database, so that a copy is ahead of the log only if entries were removed.
        copies = await asyncio.to_thread(self._copies, tenant, _LATEST)
        async with self._database.tenant(tenant) as tx:
            await tx.run("SELECT pg_advisory_xact_lock(hashtextextended(current_tenant() || ' audit', 0))")
            head = await _stored_head(tx, tenant)
            position, earlier = (head.position, head.hash) if head else (0, "")
            last = await tx.value("SELECT max(position) FROM audit_log") or 0
            # Extending a forged head would give it a valid signature.
            if last > position or (head and not head.is_signed_by(self.key(tenant).public_key())):
                raise Tampered(
                    "The audit log was tampered with, so it is not chained. Run `jurat audit verify`."
                )
            # If the log was truncated, the head that it lost is kept for good as evidence.
            for lost in copies.values():
                if lost and lost.position > position:
                    await asyncio.to_thread(self._write_copy, tenant, _LOST, lost)
            fresh = await tx.rows(
                AuditEntry, f"{ENTRIES} WHERE position IS NULL ORDER BY id LIMIT {_AT_ONCE}"
            )
            if not fresh:
                return 0
            hashes = []
            for offset, entry in enumerate(fresh, 1):
                earlier = entry.model_copy(update={"position": position + offset}).hash_after(earlier)
                hashes.append(earlier)
            await tx.run(
                "UPDATE audit_log a SET position = %(base)s + c.place, hash = c.hash"
                " FROM unnest(%(ids)s::bigint[], %(hashes)s::text[]) WITH ORDINALITY AS c(id, hash, place)"
                " WHERE a.id = c.id",
                base=position,
                ids=[entry.id for entry in fresh],
                hashes=hashes,
            )
            head = Head(tenant=str(tenant), position=position + len(fresh), hash=earlier)
            head = head.signed(self.key(tenant))
            await tx.upsert("audit_heads", "tenant_id", head=head.model_dump_json())
        await asyncio.to_thread(self._replace_copies, tenant, head, list(copies))
        return len(fresh)

    def _copies(self, tenant: TenantId, folder: str) -> dict[str, Head | None]:
        """Reads the copies of heads by key. A damaged one is None, and the next head replaces it."""
        found: dict[str, Head | None] = {}
        for blob in list(self._blobs.under(f"{tenant}/{folder}")):
            if blob.key.endswith(".json"):
                try:
                    found[blob.key] = Head.model_validate_json(self._blobs.read(blob.key))
                except (ValidationError, BlobDamaged):
                    log.error("The copy %s of an audit head is damaged", blob.key)
                    found[blob.key] = None
                except BlobMissing:
                    return self._copies(tenant, folder)  # Another process has just replaced it.
        return found

    def _write_copy(self, tenant: TenantId, folder: str, head: Head) -> None:
        self._blobs.write(
            f"{tenant}/{folder}/{head.position}-{head.hash}.json", head.model_dump_json().encode()
        )

    def _replace_copies(self, tenant: TenantId, head: Head, earlier: list[str]) -> None:
        self._write_copy(tenant, _LATEST, head)
        for key in earlier:
            if head.hash not in key:
                self._blobs.delete(key)

    async def export(self, tenant: TenantId) -> AsyncGenerator[bytes, None]:
        """Yields the signed heads, and then every entry recorded before the export began, as JSON lines."""
        await self.extend(tenant)
        heads: list[Head] = []
        for folder in (_LATEST, _LOST):
            heads += filter(None, (await asyncio.to_thread(self._copies, tenant, folder)).values())
        async with self._database.tenant(tenant, snapshot=True) as tx:
            heads += filter(None, [await _stored_head(tx, tenant)])
            last = await tx.value("SELECT max(position) FROM audit_log") or 0
        yield Heads(heads=list(dict.fromkeys(heads))).model_dump_json().encode() + b"\n"
        position = 0
        while position < last:
            async with self._database.tenant(tenant) as tx:
                entries = await tx.rows(
                    AuditEntry,
                    f"{ENTRIES} WHERE position > %(after)s AND position <= %(last)s"
                    f" ORDER BY position LIMIT {_AT_ONCE}",
                    after=position,
                    last=last,
                )
            yield b"".join(entry.model_dump_json(ensure_ascii=True).encode() + b"\n" for entry in entries)
            position = (entries and entries[-1].position) or last
