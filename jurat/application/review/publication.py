"""Exports, signed bundles, and publication: the record that a valid product was released."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Literal

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from jurat.application import exports
from jurat.application.exports.options import Export, ReportOptions
from jurat.application.exports.renderer import Renderer
from jurat.application.register.matter_terms import MatterTermsReader
from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.texts import TextLoader
from jurat.application.review.views import MatterViews, report_data_of
from jurat.infra.errors import Conflict
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.matters import bundles, matters, products
from jurat.matters.admission import quotations_of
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
class File:
    name: str
    media_type: str
    data: bytes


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


async def publish(auth: AuthorizedTransaction, name: str, version: int) -> Receipt:
    matter = await matters.edit(auth, name)
    # The lock keeps the documents as they are until the transaction ends.
    snapshot = await MatterSnapshot.of(auth.tx, matter, Lock.SHARE)
    receipt = check_valid(await report_data_of(auth.tx, snapshot, version))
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
    matter_views: MatterViews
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
            published = await publication_of(auth, await publish(auth, name, version))
        assert published
        return published

    async def export(
        self, principal: Principal, name: str, version: int | None, format: Format, options: ReportOptions
    ) -> File:
        """Exports a product, or the draft if no version is given. The file states its validity."""
        report_data = await self.matter_views.report_data(principal, name, version)
        key_terms = await self.terms_reader.of_rows(principal, name, report_data.content)
        export = Export(report_data, key_terms, options)
        stem = f"{name}-{'draft' if version is None else f'v{version}'}"
        if format == "bundle":
            file = File(f"{stem}.zip", "application/zip", await self._bundle(principal, name, export))
        else:
            data = await self.renderer.run(partial(exports.render, export, format))
            file = File(f"{stem}.{format}", exports.MEDIA_TYPES[format], data)
        # Rendering takes a while, in which the right to read can end.
        async with self.access.writing(principal) as auth:
            matter = await matters.open_matter(auth, name, Action.READ)
            await auth.audit("matter.exported", matter.id, version=version, format=format)
        return file

    async def _bundle(self, principal: Principal, name: str, export: Export) -> bytes:
        report_data = export.report_data
        if report_data.receipt is None:
            raise Conflict("A draft has no receipt, and so no bundle. Admit it first.")
        if report_data.validity is Validity.PURGED:
            check_valid(report_data)
        report = await self.renderer.run(partial(exports.render, export, "pdf"))
        cited = {(it.version_id, it.text_hash) for _, it in quotations_of(report_data.content)}
        texts = await self.text_loader.texts(principal.tenant_id, cited)
        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name)
            product = await products.get(auth.tx, matter.id, report_data.receipt.version)
        if product.purged or len(texts) < len(cited):
            raise NotValid(_NOT_VALID[Validity.PURGED])
        return await asyncio.to_thread(
            bundles.pack,
            product.stored.encode(),
            report_data.receipt,
            report_data.validity,
            report_data.as_of,
            {text_hash: text for (_, text_hash), text in texts.items()},
            {"report.pdf": report},
            self.key(principal.tenant_id),
        )
