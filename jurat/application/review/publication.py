"""Exports, signed bundles, and publication: the record that a valid product was released."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from jurat.application import exports
from jurat.application.exports.files import ExportedFile
from jurat.application.exports.options import Export, ReportOptions
from jurat.application.exports.renderer import Renderer
from jurat.application.register.matter_terms import MatterTermsReader
from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.report_reader import ReportReader
from jurat.application.review.texts import TextLoader
from jurat.infra.blobs import PIECE_BYTES
from jurat.infra.errors import Conflict
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.spools import Spool
from jurat.matters import bundles, matters, products
from jurat.matters.cache import MatterCache
from jurat.matters.content import Receipt, ReportData, Validity
from jurat.matters.snapshot import MatterSnapshot
from jurat.security import Action, AuthorizedTransaction, Lock, Principal, signing_keys
from jurat.tenancy import AccessControl

Format = exports.Format | Literal["bundle"]

_NOT_VALID = {
    Validity.UNCHECKED: "A new document that is unread or has no base may amend it. Wait for that one,"
    " or else mend, link or exclude it.",
    Validity.STALE: "Something that it rests on has changed. Review the matter, and admit a new version.",
    Validity.PURGED: "A document that it rested on was purged. Review the matter, and admit a new version.",
}


class NotValid(Conflict):
    code = "not-valid"


@dataclass(frozen=True)
class Publication:
    by: str
    at: datetime


def check_valid(report_data: ReportData) -> Receipt:
    if report_data.validity in _NOT_VALID:
        raise NotValid(f"The product is {report_data.validity}. {_NOT_VALID[report_data.validity]}")
    assert report_data.receipt
    return report_data.receipt


async def publication_of(auth: AuthorizedTransaction, receipt: Receipt) -> Publication | None:
    sql = "SELECT author AS by, created_at AS at FROM publications WHERE receipt_id = %(id)s"
    return await auth.tx.first(Publication, sql, id=receipt.id)


async def publish(auth: AuthorizedTransaction, cache: MatterCache, name: str, version: int) -> Receipt:
    matter = await matters.edit(auth, name)
    # The lock keeps the documents as they are until the transaction ends.
    snapshot = await MatterSnapshot.of(auth.tx, matter, Lock.SHARE)
    receipt = check_valid((await cache.product(auth.tx, snapshot, version)).report_data())
    if await auth.tx.run(
        "INSERT INTO publications (receipt_id, author) VALUES (%(id)s, %(by)s) ON CONFLICT DO NOTHING",
        id=receipt.id,
        by=auth.principal.user,
    ):
        await auth.audit("product.published", receipt.id)
    return receipt


@dataclass
class Publisher:
    access: AccessControl
    keyring: Keyring
    text_loader: TextLoader
    family_detector: FamilyDetector
    report_reader: ReportReader
    terms_reader: MatterTermsReader
    renderer: Renderer

    def key(self, tenant: TenantId) -> Ed25519PrivateKey:
        return signing_keys.private_key(self.keyring, "bundles", tenant)

    async def former_keys(self, auth: AuthorizedTransaction) -> list[signing_keys.FormerKeys]:
        auth.authorize(Action.READ)
        return await signing_keys.former(auth.tx, self.keyring, auth.principal.tenant_id)

    async def publish(self, principal: Principal, name: str, version: int) -> Publication:
        await self.family_detector.settle(principal, name)
        async with self.access.writing(principal) as auth:
            published = await publication_of(
                auth, await publish(auth, self.report_reader.cache, name, version)
            )
        assert published
        return published

    async def export(
        self, principal: Principal, name: str, version: int | None, format: Format, options: ReportOptions
    ) -> ExportedFile:
        """Exports a product, or the draft if no version is given. The file states its validity."""
        stem = f"{name}-{'draft' if version is None else f'v{version}'}"
        with self.renderer.folder() as folder:
            report_data, entries = await self.report_reader.read(principal, name, version, folder / "entries")
            key_terms = await self.terms_reader.of_rows(
                principal, name, report_data.content, folder / "terms"
            )
            export, path = Export(report_data, entries, key_terms, options), folder / "export"
            if format == "bundle":
                await self._bundle(principal, name, export, path)
                described = f"{stem}.zip", "application/zip"
            else:
                await self.renderer.run(partial(exports.render, export, format, path))
                described = f"{stem}.{format}", exports.MEDIA_TYPES[format]
            # Rendering takes a while, in which the right to read can end.
            async with self.access.writing(principal) as auth:
                matter = await matters.open_matter(auth, name, Action.READ)
                await auth.audit("matter.exported", matter.id, version=version, format=format)
            return ExportedFile(*described, path.open("rb"))

    async def _bundle(self, principal: Principal, name: str, export: Export, path: Path) -> None:
        report_data, report = export.report_data, path.with_name("report")
        if (receipt := report_data.receipt) is None:
            raise Conflict("A draft has no receipt, and so no bundle. Admit it first.")
        if report_data.validity is Validity.PURGED:
            check_valid(report_data)
        await self.renderer.run(partial(exports.render, export, "pdf", report))
        quotations = (it for entry in export.entries.values() for it in entry.conclusion.quotations)
        texts = Spool[str, str](path.with_name("texts"), str)
        for cited in await asyncio.to_thread(set, ((it.version_id, it.text_hash) for it in quotations)):
            if not (found := await self.text_loader.texts(principal.tenant_id, [cited])):
                raise NotValid(_NOT_VALID[Validity.PURGED])
            texts.add([(cited[1], found[cited])])
        async with self.access.reading(principal) as auth:
            product = await products.get(auth.tx, (await matters.open_matter(auth, name)).id, receipt.version)
        if product.purged:
            raise NotValid(_NOT_VALID[Validity.PURGED])

        def pack() -> None:
            standing, key = (report_data.validity, report_data.as_of), self.key(principal.tenant_id)
            with report.open("rb") as pdf, path.open("wb") as out:
                files = {"report.pdf": iter(partial(pdf.read, PIECE_BYTES), b"")}
                bundles.pack(product.pieces(), receipt, *standing, texts, files, key, out)

        await asyncio.to_thread(pack)
