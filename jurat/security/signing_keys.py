"""Each tenant's Ed25519 keys, which derive from the master key, and the public keys that it had before."""

import logging
from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import BaseModel

from jurat.infra.database import Transaction
from jurat.infra.errors import Misconfigured
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring

log = logging.getLogger(__name__)

Purpose = Literal["audit chain", "bundles"]


class FormerKeys(BaseModel, frozen=True, use_attribute_docstrings=True):
    audit: str
    """The public key of audit exports made before `retired_at`, in hex."""
    bundles: str
    """The public key of bundles exported before `retired_at`, in hex."""
    retired_at: datetime
    """When the master key was rotated."""


def private_key(keyring: Keyring, purpose: Purpose, tenant: TenantId) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(keyring.derive(f"{purpose} {tenant}"))


def public_hex(keyring: Keyring, purpose: Purpose, tenant: TenantId) -> str:
    return private_key(keyring, purpose, tenant).public_key().public_bytes_raw().hex()


def seal_former(old: Keyring, new: Keyring, tenant: TenantId, now: datetime) -> str:
    """Returns the record of the tenant's keys under `old`. Sealing it keeps anyone from planting another."""
    keys = FormerKeys(
        audit=public_hex(old, "audit chain", tenant),
        bundles=public_hex(old, "bundles", tenant),
        retired_at=now,
    )
    return new.seal(keys.model_dump_json(), context=f"former keys {tenant}")


async def former(tx: Transaction, keyring: Keyring, tenant: TenantId) -> list[FormerKeys]:
    """Returns the tenant's earlier public keys, the latest first."""
    return open_former(keyring, tenant, await tx.values("SELECT sealed FROM former_keys"))


def open_former(keyring: Keyring, tenant: TenantId, records: Iterable[str]) -> list[FormerKeys]:
    """Decrypts records of former keys, skipping any not sealed with this master key for this tenant."""
    found = set()
    for sealed in records:
        try:
            found.add(FormerKeys.model_validate_json(keyring.unseal(sealed, context=f"former keys {tenant}")))
        except Misconfigured:
            log.error("A former key of tenant %s was not recorded with this master key", tenant)
    return sorted(found, key=lambda keys: keys.retired_at, reverse=True)
