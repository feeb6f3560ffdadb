"""Views of a matter's draft and products, with what became of each flagged quotation."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import BaseModel

from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.texts import TextLoader
from jurat.documents import versions
from jurat.infra.database import Transaction
from jurat.infra.errors import JuratError
from jurat.infra.ids import VersionId
from jurat.knowledge import texts
from jurat.matters import matters, products
from jurat.matters.admission import Texts
from jurat.matters.changes import Revision
from jurat.matters.content import Change, Column, Coverage, Entry, Flag, Receipt, ReportData, Validity
from jurat.matters.drafts import Blocker, Draft
from jurat.matters.matters import MatterTerms
from jurat.matters.snapshot import CitedVersions, MatterSnapshot
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl


class MatterView(BaseModel, frozen=True):
    name: str
    terms: MatterTerms
    version: int
    input_hash: str
    readiness: Coverage
    columns: list[Column]
    contracts: int
    findings: dict[str, int]
    """The number of findings with each status."""
    blockers: list[Blocker]
    """What keeps the matter from being admitted."""
    validity: Validity | None
    """The validity of its latest product, if it has one."""


class ProductView(BaseModel, frozen=True):
    receipt: Receipt
    validity: Validity
    flagged: int
    as_of: datetime


def summary_of(report_data: ReportData) -> ProductView:
    assert report_data.receipt
    flagged = sum(bool(entry.flags) for entry in report_data.content.entries)
    return ProductView(
        receipt=report_data.receipt, validity=report_data.validity, flagged=flagged, as_of=report_data.as_of
    )


async def report_data_of(tx: Transaction, snapshot: MatterSnapshot, version: int) -> ReportData:
    product = await products.get(tx, snapshot.matter.id, version)
    return await asyncio.to_thread(product.report_data, snapshot, await CitedVersions.of(tx, product.basis))


@dataclass
class MatterViews:
    access: AccessControl
    text_loader: TextLoader
    family_detector: FamilyDetector

    async def draft(
        self,
        principal: Principal,
        name: str,
        wait: float = 0,
        action: Action = Action.READ,
        *,
        with_text: bool = True,
    ) -> Draft:
        if action is Action.READ:
            await self.family_detector.await_job(principal, name, wait)
        else:
            await self.family_detector.settle(principal, name, wait, action)
        async with self.access.reading(principal) as auth:
            return await Draft.of(auth.tx, await matters.open_matter(auth, name, action), with_text=with_text)

    async def save(self, principal: Principal, name: str, terms: MatterTerms) -> MatterView:
        """Makes a matter or replaces its terms, and proposes the links among its documents."""
        async with self.access.writing(principal) as auth:
            matter = await matters.save(auth, name, terms)
        await self.family_detector.examine(matter)
        return await self.view(principal, name)

    async def view(self, principal: Principal, name: str, wait: float = 0) -> MatterView:
        draft = await self.draft(principal, name, wait, with_text=False)
        matter, validity = draft.snapshot.matter, None
        if matter.version:
            async with self.access.reading(principal) as auth:
                validity = (await report_data_of(auth.tx, draft.snapshot, matter.version)).validity
        return await asyncio.to_thread(
            lambda: MatterView(
                name=matter.name,
                terms=matter.terms,
                version=matter.version,
                input_hash=draft.input_hash,
                readiness=draft.coverage,
                columns=list(draft.columns),
                contracts=len(draft.snapshot.families),
                findings=Counter(finding.status for finding in draft.reportable),
                blockers=draft.blockers,
                validity=validity,
            )
        )

    async def report_data(
        self, principal: Principal, name: str, version: int | None, wait: float = 0
    ) -> ReportData:
        """Returns a product, or the draft if no version is given, with the changes to flagged quotations."""
        await self.family_detector.await_job(principal, name, wait)
        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name)
            if version is None:
                content = await asyncio.to_thread((await Draft.of(auth.tx, matter)).content)
                report_data = ReportData(
                    content=content, receipt=None, validity=Validity.DRAFT, as_of=datetime.now(UTC)
                )
            else:
                report_data = await report_data_of(auth.tx, await MatterSnapshot.of(auth.tx, matter), version)
            newer = await _newer_texts(auth.tx, report_data)
        loaded = await self.text_loader.texts(principal.tenant_id, {*newer.values()}, skip_lost=True)
        return await asyncio.to_thread(_with_changes, report_data, newer, loaded)


_Newer = dict[VersionId, tuple[VersionId, str]]


async def _newer_texts(tx: Transaction, report_data: ReportData) -> _Newer:
    """Maps each replaced cited version to its successor's id and text hash, if that one is read."""
    flagged = [entry for entry in report_data.content.entries if entry.flags]
    cited = {it.version_id for entry in flagged for it in entry.conclusion.citations}
    newer: _Newer = {}
    for version, was in (await versions.searchable(tx, cited)).items():
        if not was.current:
            now = await versions.current_of(tx, was.document_id)
            with suppress(JuratError):
                newer[version] = now.version_id, await texts.text_hash_of(tx, now, None)
    return newer


def _with_changes(report_data: ReportData, newer: _Newer, loaded: Texts) -> ReportData:
    revisions = {key: Revision(text) for key, text in loaded.items()}

    def explained(flag: Flag, entry: Entry) -> Flag:
        changes = []
        for cited in entry.conclusion.citations:
            if flag.cause in ("new_version", "withdrawn") and cited.version_id == flag.version_id:
                if flag.cause == "withdrawn":
                    changes.append(Change(cited_text="removed", before=cited.quote))
                elif (key := newer.get(cited.version_id)) and key in revisions:
                    changes.append(revisions[key].change_of(cited.quote))
        return flag.model_copy(update={"changes": tuple(changes)})

    entries = tuple(
        entry.model_copy(update={"flags": tuple(explained(flag, entry) for flag in entry.flags)})
        if entry.flags
        else entry
        for entry in report_data.content.entries
    )
    content = report_data.content.model_copy(update={"entries": entries})
    return report_data.model_copy(update={"content": content})
