"""The audit chain's format, and checking an export of it. This needs no database.

An export is lines of JSON: `{"heads": [...]}`, and then each entry in the order of its position.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import BaseModel, ValidationError

_FAULTS_SHOWN = 20


def _canonical(fields: object) -> bytes:
    return json.dumps(fields, sort_keys=True, separators=(",", ":")).encode()


class AuditEntry(BaseModel, frozen=True, extra="forbid"):
    id: int
    at: str
    actor: str | None
    event: str
    subject: str
    detail: dict[str, object]
    position: int | None
    hash: str | None
    """Null, as is `position`, until a background job has chained the entry."""

    def hash_after(self, earlier: str) -> str:
        return hashlib.sha256(earlier.encode() + _canonical(self.model_dump(exclude={"hash"}))).hexdigest()


class Head(BaseModel, frozen=True, extra="forbid"):
    tenant: str
    position: int
    hash: str
    signature: str = ""

    def _signed_part(self) -> bytes:
        return _canonical(self.model_dump(exclude={"signature"}))

    def signed(self, key: Ed25519PrivateKey) -> Self:
        return self.model_copy(update={"signature": key.sign(self._signed_part()).hex()})

    def is_signed_by(self, key: Ed25519PublicKey) -> bool:
        with suppress(InvalidSignature, ValueError):
            key.verify(bytes.fromhex(self.signature), self._signed_part())
            return True
        return False


class Heads(BaseModel, frozen=True, extra="forbid"):
    heads: list[Head]


@dataclass
class AuditReport:
    entries: int = 0
    faults: list[str] = field(default_factory=list)

    def fault(self, cause: str) -> None:
        if len(self.faults) < _FAULTS_SHOWN:
            self.faults.append(cause)


def _heads_in(line: str | bytes) -> list[Head] | None:
    try:
        return Heads.model_validate_json(line).heads
    except ValidationError:
        return None


def verify(lines: Iterable[str | bytes], key: Ed25519PublicKey, passing: Sequence[Head] = ()) -> AuditReport:
    """Checks an export against its tenant's key, and that its chain goes through the heads in `passing`."""
    report, rest = AuditReport(), (line for line in lines if line.strip())
    if (heads := _heads_in(next(rest, ""))) is None:
        return AuditReport(0, ["The first line is not the heads of an audit export."])
    signed = [head for head in heads if head.is_signed_by(key)]
    if len(signed) < len(heads):
        report.fault(
            "A head's signature is wrong: it was changed, or this is another tenant's key,"
            " or the master key was rotated between this export and this key."
        )
    signed += passing
    position, earlier = 0, ""
    for number, line in enumerate(rest, 2):
        try:
            entry = AuditEntry.model_validate_json(line)
        except ValidationError:
            report.fault(f"Line {number} is not an entry.")
            continue
        if entry.position != position + 1:
            report.fault(f"Entries are missing or out of order after position {position}.")
        elif entry.hash != entry.hash_after(earlier):
            report.fault(f"The entry at position {entry.position} was changed.")
        if any(head.position == entry.position and head.hash != entry.hash for head in signed):
            report.fault(f"The chain up to position {entry.position} is not the one that was signed.")
        position, earlier, report.entries = entry.position or position, entry.hash or "", report.entries + 1
    end = max((head.position for head in signed), default=0)
    if position != end or not signed:
        report.fault(f"The log ends at position {position}, and its signed head is at {end}.")
    return report


def verify_with_history(
    lines: Sequence[str],
    key: Ed25519PublicKey,
    former_keys: Iterable[Ed25519PublicKey],
    current_log: Callable[[], Iterable[str]],
) -> AuditReport:
    """Checks an export that may be older than `key`.

    A former key may have leaked, so what it signed counts only as the beginning of the current log.
    """
    heads = _heads_in(next((line for line in lines if line.strip()), "")) or []
    former = next((it for it in former_keys if any(head.is_signed_by(it) for head in heads)), None)
    report = verify(lines, former or key)
    if former and not report.faults and (faults := verify(current_log(), key, heads).faults):
        report.fault("A former key signed this export, and the platform's log does not confirm it:")
        report.faults += faults
    return report
