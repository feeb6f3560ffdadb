"""The master key: deriving keys from it, and encrypting (sealing) secrets with it."""

import base64
import hmac
import os
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from jurat.infra.errors import Misconfigured

_VERSION = "v1:"
_NONCE_BYTES = 12


def fingerprint(mark: bytes) -> str:
    """Returns the short name by which messages and files refer to the key with this mark."""
    return mark.hex()[:8]


class Keyring:
    def __init__(self, key_file: Path) -> None:
        try:
            self._master = key_file.read_bytes().strip()
        except OSError as error:
            raise Misconfigured(f"The master key {key_file} cannot be read: {error.strerror}.") from error
        if len(self._master) < 32:
            raise Misconfigured(f"The master key {key_file} must hold at least 32 random characters.")
        self._cipher = AESGCM(self.derive("sealing"))

    @property
    def mark(self) -> bytes:
        """Identifies the key to a database or a backup, and reveals nothing of it."""
        return self.derive("installation")

    def derive(self, purpose: str) -> bytes:
        return hmac.digest(self._master, purpose.encode(), "sha256")

    def seal(self, secret: str, *, context: str) -> str:
        """Encrypts with AES-256-GCM. It opens only under the same `context`, so it cannot change tenants.

        Store it in a column whose name starts with `sealed`, and list that in the key rotation's `SEALED`.
        """
        nonce = os.urandom(_NONCE_BYTES)
        sealed = nonce + self._cipher.encrypt(nonce, secret.encode(), context.encode())
        return _VERSION + base64.b64encode(sealed).decode()

    def unseal(self, sealed: str, *, context: str) -> str:
        try:
            raw = base64.b64decode(sealed.removeprefix(_VERSION))
            return self._cipher.decrypt(raw[:_NONCE_BYTES], raw[_NONCE_BYTES:], context.encode()).decode()
        except (InvalidTag, ValueError) as error:
            raise Misconfigured(
                "A stored secret was sealed with another master key, or is damaged."
            ) from error
