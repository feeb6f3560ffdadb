"""Large outputs live in the blobs, and the journal refers to them."""

import asyncio
import hashlib
from typing import Any

import pydantic_core

from jurat.infra.blobs import Blobs
from jurat.infra.errors import InvalidInput, TooLarge
from jurat.infra.ids import RunId, TenantId
from jurat.infra.settings import MEGABYTE
from jurat.runtime.history import Event
from jurat.runtime.template_sandbox import size_of

INLINE_BYTES = 32 * 1024
MAX_VALUE_MB = 64


def run_folder(tenant: TenantId, run: RunId) -> str:
    return f"{tenant}/runs/{run}"


def check_storable(encoded: bytes) -> None:
    """Raises ValueError unless it can be read again, inside the few levels that a journal puts around it."""
    pydantic_core.from_json(b"[" * 8 + encoded + b"]" * 8)


class StepValues:
    def __init__(self, blobs: Blobs, tenant: TenantId, run: RunId) -> None:
        self._blobs = blobs
        self._tenant = tenant
        self._run = run
        self._loaded: dict[str, Any] = {}
        self.stored_bytes = 0

    def key(self, digest: str) -> str:
        return f"{run_folder(self._tenant, self._run)}/{digest}"

    async def fields_for(self, value: Any) -> Event:
        """Returns an event's fields for a value: `output`, or `stored` if the value went to a blob."""
        if value is None or (isinstance(value, int) and value.bit_length() < 64):
            return {"output": value}
        too_large = TooLarge(f"An output may have at most {MAX_VALUE_MB} MB.")
        if size_of(value, 2, MAX_VALUE_MB * MEGABYTE) > MAX_VALUE_MB * MEGABYTE:
            raise too_large
        try:
            encoded = pydantic_core.to_json(value)
            if not isinstance(value, str):
                check_storable(encoded)
        except ValueError as error:
            raise InvalidInput(f"The output cannot be stored as JSON: {error}") from None
        if len(encoded) <= INLINE_BYTES:
            return {"output": value}
        if len(encoded) > MAX_VALUE_MB * MEGABYTE:
            raise too_large
        digest = hashlib.sha256(encoded).hexdigest()
        if digest not in self._loaded:
            await asyncio.to_thread(self._blobs.write, self.key(digest), encoded)
            self._loaded[digest] = value
            self.stored_bytes += len(encoded)
        return {"stored": {"sha256": digest, "bytes": len(encoded)}}

    async def output_of(self, event: Event) -> Any:
        if "stored" not in event:
            return event.get("output")
        digest = event["stored"]["sha256"]
        if digest not in self._loaded:
            encoded = await asyncio.to_thread(self._blobs.read, self.key(digest), digest)
            self._loaded[digest] = pydantic_core.from_json(encoded)
            self.stored_bytes += len(encoded)
        return self._loaded[digest]
