"""Admitted work products, and whether what each rests on still stands."""

import asyncio
import re
import zlib
from collections.abc import Collection as Many
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain
from pathlib import PurePosixPath
from typing import NamedTuple, Self
from uuid import UUID

from jurat.documents import pins
from jurat.infra import notifications, revisions
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import MatterId, VersionId
from jurat.infra.pagination import Page, PageRequest
from jurat.matters import findings, matters
from jurat.matters.content import Content, Entry, Flag, Receipt, ReportData, Validity
from jurat.matters.findings import ERASED
from jurat.matters.snapshot import CitedVersions, MatterSnapshot
from jurat.security import record

STALE = "product.stale"
PURGES_TOPIC = "purged products"
"""The revision that rises when a purge changes a product."""
_PIECE_BYTES = 1 << 20
# The entries are the last field, and within one no list holds objects that begin with an id. No string can
# hold either mark, since its quotation marks would be escaped.
_ENTRIES = b',"entries":['
_BETWEEN_ENTRIES = re.compile(rb',(?={"id":")')


class Dependency(NamedTuple):
    """What an entry rests on, and so all that its flags depend on. A row's entries mostly share one."""

    row: UUID | None
    basis: tuple[VersionId, ...]
    exhaustive: bool

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(entry.row, entry.basis, entry.provenance.exhaustive)

    def flags(self, snapshot: MatterSnapshot, earlier: CitedVersions) -> tuple[Flag, ...]:
        return snapshot.flags_of(self.row, self.basis, earlier, exhaustive=self.exhaustive)


def validity_of(snapshot: MatterSnapshot, content: Content, *, is_flagged: bool, is_purged: bool) -> Validity:
    if is_purged or is_flagged:
        return Validity.PURGED if is_purged else Validity.STALE
    return Validity.UNCHECKED if snapshot.may_be_amended(content.rows) else Validity.VALID


def _entry(stored: bytes) -> Entry:
    entry = Entry.model_validate_json(stored)
    if entry.decision and entry.decision.confirms:
        return entry
    # An earlier release stored a clause that it had not found as meeting the position.
    return entry.model_copy(update={"conclusion": entry.conclusion.unconfirmed()})


def _json_parts(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Yields a product's JSON without its entries, and then that of each entry."""
    text = b""
    while _ENTRIES not in text:
        text += next(pieces)
    head, text = text.split(_ENTRIES, 1)
    yield head + _ENTRIES + b"]}"
    for piece in chain(pieces, [b""]):
        *whole, text = _BETWEEN_ENTRIES.split(text + piece)
        yield from whole
    if last := text.removesuffix(b"]}"):
        yield last


@dataclass(frozen=True)
class Product:
    receipt: Receipt
    packed: Sequence[bytes]
    """Its JSON in compressed pieces. A large matter's would take hundreds of megabytes as one string."""
    basis: list[VersionId]
    purged: bool

    def pieces(self) -> Iterator[bytes]:
        """Yields its JSON, byte for byte as it is stored."""
        return map(zlib.decompress, self.packed)

    def parts(self) -> tuple[Content, Iterator[Entry]]:
        """Returns the content without its entries, and those one by one. Together they take much memory."""
        parts = _json_parts(self.pieces())
        return Content.model_validate_json(next(parts)), map(_entry, parts)

    def report_data(self, snapshot: MatterSnapshot, earlier: CitedVersions) -> ReportData:
        """Returns the product with its current validity and each entry's current flags."""
        head, stored = self.parts()
        entries = [
            it.model_copy(update={"flags": Dependency.of(it).flags(snapshot, earlier)}) for it in stored
        ]
        validity = validity_of(
            snapshot, head, is_flagged=any(it.flags for it in entries), is_purged=self.purged
        )
        content = head.model_copy(update={"entries": tuple(entries)})
        return ReportData(content=content, receipt=self.receipt, validity=validity, as_of=datetime.now(UTC))


@dataclass(frozen=True)
class _Piece:
    """A piece of a product's content. Only the first has the receipt and the basis."""

    receipt: str
    basis: list[VersionId]
    purged: bool
    piece: bytes


@dataclass(frozen=True)
class _Purged:
    matter_id: MatterId
    receipt_id: UUID
    content: str


_ONE = "FROM products WHERE (matter_id, version) = (%(matter)s, %(version)s)"


def _absent(version: int) -> NotFound:
    return NotFound(f"The matter has no admitted product {version}. Only an admission makes one.")


async def get(tx: Transaction, matter: MatterId, version: int) -> Product:
    # One statement gives the content and whether it is purged, so that no purge comes between them.
    await tx.run(
        f"""
        DECLARE product NO SCROLL CURSOR FOR
        SELECT CASE WHEN at = 1 THEN receipt END AS receipt, CASE WHEN at = 1 THEN basis END AS basis, purged,
               substr(bytes, at, {_PIECE_BYTES}) AS piece
        FROM (SELECT receipt, basis, purged, convert_to(content, 'UTF8') AS bytes {_ONE} OFFSET 0) found,
             generate_series(1, length(bytes), {_PIECE_BYTES}) at
        """,
        matter=matter,
        version=version,
    )
    first = row = await tx.first(_Piece, "FETCH product")
    packed = []
    while row:
        packed.append(await asyncio.to_thread(zlib.compress, row.piece, 1))
        row = await tx.first(_Piece, "FETCH product")
    await tx.run("CLOSE product")
    if first is None:
        raise _absent(version)
    return Product(Receipt.model_validate_json(first.receipt), packed, first.basis, first.purged)


async def receipt_at(tx: Transaction, matter: MatterId, version: int) -> Receipt:
    if stored := await tx.value(f"SELECT receipt {_ONE}", matter=matter, version=version):
        return Receipt.model_validate_json(stored)
    raise _absent(version)


async def receipts(tx: Transaction, matter: MatterId, paging: PageRequest) -> Page[Receipt]:
    """Lists a matter's receipts, the latest first."""
    stored = await tx.values(
        "SELECT receipt FROM products WHERE matter_id = %(matter)s AND version < %(before)s"
        " ORDER BY version DESC LIMIT %(limit)s",
        matter=matter,
        before=paging.after_number or 2**31,
        **paging.params,
    )
    return paging.page([Receipt.model_validate_json(it) for it in stored], lambda it: str(it.version))


async def receipt_of(tx: Transaction, receipt: UUID) -> Receipt | None:
    stored = await tx.value("SELECT receipt FROM products WHERE receipt_id = %(id)s", id=receipt)
    return Receipt.model_validate_json(stored) if stored else None


async def unannounced(tx: Transaction, matter: MatterId) -> list[int]:
    return await tx.values(
        "SELECT version FROM products WHERE matter_id = %(id)s AND NOT announced", id=matter
    )


async def recovered(tx: Transaction, receipt: Receipt) -> None:
    """Notes that a product is valid again, as after a rejected link, so its next lapse is announced."""
    await tx.run(
        "UPDATE products SET announced = false WHERE receipt_id = %(id)s AND announced", id=receipt.id
    )


async def announce_stale(tx: Transaction, receipt: Receipt) -> None:
    """Announces that a product is stale, once each time that it becomes so."""
    if await tx.run(
        "UPDATE products SET announced = true WHERE receipt_id = %(id)s AND NOT announced", id=receipt.id
    ):
        await record(tx, None, STALE, receipt.id)
        await notifications.announce(tx, STALE, receipt.id)


async def purge(tx: Transaction, purged: Many[VersionId]) -> None:
    """Blanks each entry that rests on these versions, and unpins them. The rest of a product stays."""
    gone = set(purged)

    def blanked(entry: Entry) -> Entry:
        decision = entry.decision and entry.decision.model_copy(update={"reason": ""})
        return entry.model_copy(update={"conclusion": ERASED, "decision": decision})

    await findings.erase(tx, purged)
    sql = "SELECT matter_id, receipt_id, content FROM products WHERE basis && %(ids)s FOR UPDATE"
    for product in await tx.rows(_Purged, sql, ids=list(purged)):
        content = Content.model_validate_json(product.content)
        entries = tuple(it if gone.isdisjoint(it.basis) else blanked(it) for it in content.entries)
        await tx.run(
            "UPDATE products SET content = %(content)s, purged = true WHERE receipt_id = %(id)s",
            content=content.model_copy(update={"entries": entries}).model_dump_json(),
            id=product.receipt_id,
        )
        revisions.advance(tx, PURGES_TOPIC)
        matters.recheck(tx, product.matter_id)
    await tx.run("DELETE FROM citation_bindings WHERE version_id = ANY(%(ids)s)", ids=list(purged))
    await pins.uncite(tx, purged)


@lru_cache(maxsize=64)
def _words(text: str) -> str:
    return re.sub(r"[\W_]+", " ", text).casefold()


def is_named_in(document: str, text: str) -> bool:
    """Whether a text has a document's file name, without the folder and the extension."""
    stem, words = _words(PurePosixPath(document).stem).strip(), _words(text)
    return (
        len(stem) > 1
        and stem in words
        and bool(re.search(rf"(?<![a-z\d]){re.escape(stem)}(?![a-z\d])", words))
    )


@dataclass(frozen=True)
class _AffectedProduct:
    name: str
    version: int
    basis: list[VersionId]
    documents: list[str]


async def latest_on(tx: Transaction, read: Many[VersionId], text: str) -> list[matters.ListedMatter]:
    """Returns the matters whose latest product rests on a version in `read` or a document `text` names."""
    found = await tx.rows(
        _AffectedProduct,
        """
        SELECT m.name, p.version, p.basis,
               ARRAY(SELECT d.name FROM versions v JOIN documents d ON d.id = v.document_id
                     WHERE v.id = ANY(p.basis)) AS documents
        FROM matters m, LATERAL (
            SELECT version, basis FROM products WHERE matter_id = m.id ORDER BY version DESC LIMIT 1) p
        """,
    )

    def is_concerned(product: _AffectedProduct) -> bool:
        has_read = any(it in read for it in product.basis)
        return has_read or any(is_named_in(it, text) for it in product.documents)

    concerned = await asyncio.to_thread(list, filter(is_concerned, found))
    return [matters.ListedMatter(it.name, it.version) for it in concerned]
