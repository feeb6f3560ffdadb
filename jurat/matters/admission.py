"""Admission: the one transaction that turns a matter's draft into a work product with a receipt."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple
from uuid import UUID, uuid4

import pydantic_core
from psycopg.types.json import Jsonb
from pydantic import BaseModel, Field

from jurat.documents import pins
from jurat.infra.database import Transaction
from jurat.infra.digests import sha256_of
from jurat.infra.errors import Conflict
from jurat.infra.ids import VersionId
from jurat.matters import matters, products
from jurat.matters.admitted_inputs import AdmittedInputs
from jurat.matters.cache import MatterCache
from jurat.matters.content import Content, Entry, Receipt
from jurat.matters.matters import Matter
from jurat.matters.snapshot import MatterSnapshot
from jurat.matters.summaries import DraftSummary
from jurat.security import AuthorizedTransaction, Lock

TextKey = tuple[VersionId, str]
"""A version, and the hash of one of its texts."""
Texts = Mapping[TextKey, str]

_BINDINGS_AT_ONCE = 5000


class NotAdmitted(Conflict):
    code = "not-admitted"


class AdmissionRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    expected_version: int = Field(ge=0)
    """The matter's `version` when you looked."""
    input_hash: str = Field(max_length=64)
    """The matter's `input_hash` when you looked. It stands for its documents, findings and decisions."""


class _Binding(NamedTuple):
    """A quotation without its words."""

    finding: UUID
    document: str
    start: int
    end: int
    quote_hash: str

    @property
    def refusal(self) -> NotAdmitted:
        return NotAdmitted(f"A quotation of finding {self.finding} is not in {self.document}.")


class NewProduct:
    """A draft in the form in which it is stored, put together a few entries at a time."""

    def __init__(self, head: Content, input_hash: str) -> None:
        self.input_hash = input_hash
        self.basis: set[VersionId] = set()
        self.bindings: defaultdict[TextKey, list[_Binding]] = defaultdict(list)
        # The entries are the content's last field.
        self._stored = bytearray(head.model_dump_json().removesuffix("]}").encode())

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._stored += b"" if self._stored.endswith(b"[") else b","
            self._stored += entry.model_dump_json().encode()
            self.basis.update(entry.basis)
            for cited in entry.conclusion.quotations:
                binding = _Binding(entry.id, cited.document, cited.start, cited.end, cited.quote_hash)
                if sha256_of(cited.quote) != cited.quote_hash or cited.version_id not in entry.basis:
                    raise binding.refusal
                self.bindings[cited.version_id, cited.text_hash].append(binding)

    def verify(self, cited: Iterable[TextKey], texts: Texts) -> None:
        """Finds each quotation of the `cited` texts in its place. Texts never change, so it stays there."""
        for key in cited:
            is_whole = key in texts and sha256_of(texts[key]) == key[1]
            for it in self.bindings[key]:
                if not is_whole or sha256_of(texts[key][it.start : it.end]) != it.quote_hash:
                    raise it.refusal

    @property
    def stored(self) -> bytes:
        return b"".join([self._stored, b"]}"])


async def earlier(
    tx: Transaction, matter: Matter, key: str | None, proposal: AdmissionRequest
) -> Receipt | None:
    stored = await tx.value(
        "SELECT receipt FROM products WHERE (matter_id, idempotency_key) = (%(id)s, %(key)s)",
        id=matter.id,
        key=key,
    )
    if stored is None:
        return None
    receipt = Receipt.model_validate_json(stored)
    if (receipt.version - 1, receipt.input_hash) != (proposal.expected_version, proposal.input_hash):
        raise Conflict("This Idempotency-Key was used for another admission. Choose a new one.")
    return receipt


def check(summary: DraftSummary, proposal: AdmissionRequest) -> None:
    version = summary.snapshot.matter.version
    if version != proposal.expected_version:
        raise NotAdmitted(
            f"The matter is at version {version}, not {proposal.expected_version}. Read it again."
        )
    causes = [it.detail for it in summary.blockers]
    if summary.input_hash != proposal.input_hash:
        causes.insert(0, "The matter has changed since you looked. Read it again, for its new `input_hash`.")
    if causes:
        raise NotAdmitted(" ".join(causes))


async def admit(
    auth: AuthorizedTransaction,
    cache: MatterCache,
    name: str,
    key: str | None,
    proposal: AdmissionRequest,
    verified: NewProduct,
) -> Receipt:
    """Admits a verified draft, or returns the latest receipt if the draft is the same as that product.

    It locks the epoch, matter and collections, so that its checks hold.
    """
    tx, matter = auth.tx, await matters.edit(auth, name)
    if receipt := await earlier(tx, matter, key, proposal):
        return receipt
    summary = await cache.summary(tx, await MatterSnapshot.of(tx, matter, Lock.SHARE))
    check(summary, proposal)
    if matter.version:
        latest = await products.get(tx, matter.id, matter.version)
        if (await asyncio.to_thread(AdmittedInputs.of, latest)).match(summary):
            return latest.receipt
    readiness = summary.coverage.outcome
    assert verified.input_hash == summary.input_hash and readiness != "BLOCKED"
    stored, basis = verified.stored, list(verified.basis)
    receipt = Receipt(
        id=uuid4(),
        tenant=auth.principal.tenant,
        matter=matter.name,
        version=matter.version + 1,
        input_hash=summary.input_hash,
        content_hash=hashlib.sha256(stored).hexdigest(),
        readiness=readiness,
        admitted_by=auth.principal.user,
        admitted_at=datetime.now(UTC),
        epoch=auth.epoch,
    )
    await tx.run(
        "INSERT INTO products (matter_id, version, receipt_id, receipt, idempotency_key, content, basis)"
        " VALUES (%(matter)s, %(version)s, %(id)s, %(receipt)s, %(key)s,"
        " convert_from(%(content)s, 'UTF8'), %(basis)s)",
        matter=matter.id,
        version=receipt.version,
        id=receipt.id,
        receipt=receipt.model_dump_json(),
        key=key,
        content=stored,
        basis=basis,
    )
    await _bind(tx, receipt, verified.bindings)
    await pins.cite(tx, basis, str(matter.id), "An admitted work product rests on it.")
    matters.recheck(tx, matter.id)
    await auth.audit("matter.admitted", matter.id, version=receipt.version, receipt=receipt.id)
    return receipt


async def _bind(tx: Transaction, receipt: Receipt, bindings: Mapping[TextKey, list[_Binding]]) -> None:
    rows = (
        (*key, it.finding, it.start, it.end, it.quote_hash) for key, each in bindings.items() for it in each
    )
    while batch := [*islice(rows, _BINDINGS_AT_ONCE)]:
        await tx.run(
            """
            INSERT INTO citation_bindings (receipt_id, version_id, text_hash, finding_id, span, quote_hash)
            SELECT %(receipt)s, (q ->> 0)::uuid, q ->> 1, (q ->> 2)::uuid,
                   int4range((q ->> 3)::int, (q ->> 4)::int), q ->> 5
            FROM jsonb_array_elements(%(rows)s) q
            """,
            receipt=receipt.id,
            rows=Jsonb(batch, pydantic_core.to_json),
        )
