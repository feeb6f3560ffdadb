"""Reads and corrects a collection's register. A read waits for the register's job, and does none of it."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field

from jurat.application.documents.progress import IngestProgress
from jurat.application.exports import MEDIA_TYPES
from jurat.application.exports.files import ExportedFile
from jurat.application.exports.renderer import Renderer
from jurat.application.register.updater import RegisterUpdater, extractor_version
from jurat.application.register.views import item_of
from jurat.application.review.family_detection import LinkDecision
from jurat.application.review.texts import DocumentChanged
from jurat.capabilities.key_terms.terms import TermName, TermValue
from jurat.capabilities.key_terms.typed_values import parse_value
from jurat.documents import Collection, Scope, catalogue, collections, links, versions
from jurat.documents.links import LinkProposal
from jurat.infra import jobs
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import ChangedMeanwhile, Conflict, TooLarge, Unavailable
from jurat.infra.ids import DocumentId
from jurat.infra.names import check_reason
from jurat.infra.pagination import PageRequest
from jurat.infra.phrases import Language
from jurat.infra.spools import Spool
from jurat.knowledge.lifecycle import generations
from jurat.knowledge.readiness import Readiness, Requirements, Stage
from jurat.knowledge.views import Views
from jurat.matters import findings, matters
from jurat.register import corrections, entries, registers
from jurat.register.entries import Listed
from jurat.register.items import RegisterItem
from jurat.register.registers import REGISTER_JOB
from jurat.register.stored_terms import StoredTerms
from jurat.security import Action, Lock, Principal
from jurat.tenancy import AccessControl

PAGE_ITEMS = 100
JOB_WAIT_S = 45
"""How long a request that names no `wait` waits for the terms of the documents that are read."""
MAX_EXPORTED = 10_000


class RegisterPage(BaseModel, frozen=True, use_attribute_docstrings=True):
    items: list[RegisterItem]
    next: str | None
    contracts: int
    """The number of items in the whole register."""
    not_contracts: int
    """The number of notes and other texts that are left out. `not_contracts=true` lists them."""
    in_progress: bool
    """Whether documents are still being read or examined, so that the items and the counts may change."""
    readiness: Readiness


class CorrectionRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    value: str | list[str] | None = Field(max_length=5000)
    """Such as `2027-09-13`, `90 days` or a list of parties. Null says that the contract has no such term."""
    reason: str


SeenCorrection = AwareDatetime | Literal["none"] | None
"""The `at` of the correction that a person saw before changing it. None asks for no check."""


def _check_exportable(contracts: int) -> None:
    if contracts > MAX_EXPORTED:
        raise TooLarge(f"A workbook holds at most {MAX_EXPORTED:,} contracts. Read the register as JSON.")


def _render(
    items: Mapping[str, RegisterItem], last: RegisterPage, name: str, language: Language, path: Path, _: Path
) -> None:
    from jurat.application.register.workbook import write_xlsx

    write_xlsx(items.values(), name, language, last.not_contracts, path, in_progress=last.in_progress)


async def _items(tx: Transaction, listed: Sequence[Listed], our_names: Sequence[str]) -> list[RegisterItem]:
    heads = [it.document_id for it in listed]
    families, corrected = await entries.families(tx, heads), await corrections.of_families(tx, heads)
    return [item_of(it, families.get(it.document_id), corrected[it.document_id], our_names) for it in listed]


async def _head_of(tx: Transaction, collection: Collection, document: str) -> DocumentId:
    found = await catalogue.named(tx, collection, document)
    if found.excluded_reason or found.no_recall_reason:
        raise Conflict(f"{document!r} is excluded or marked no-recall, so it is not in the register.")
    return await entries.head_of(tx, found.id)


@dataclass
class RegisterService:
    database: Database
    access: AccessControl
    views: Views
    ingest_progress: IngestProgress
    updater: RegisterUpdater
    renderer: Renderer

    async def page(
        self,
        principal: Principal,
        name: str,
        our_names: Sequence[str],
        paging: PageRequest,
        wait: float | None,
        *,
        not_contracts: bool = False,
    ) -> RegisterPage:
        await self.await_job(principal, name, wait)
        paging = replace(paging, limit=min(paging.limit, PAGE_ITEMS))
        return await self._page(principal, name, our_names, paging, not_contracts=not_contracts)

    async def _page(
        self,
        principal: Principal,
        name: str,
        our_names: Sequence[str],
        paging: PageRequest,
        *,
        not_contracts: bool = False,
    ) -> RegisterPage:
        async with self.access.reading(principal) as auth:
            tx, collection = auth.tx, await collections.open_collection(auth, name)
            view = await self.views.of(auth, collection, Scope())
            readiness = view.readiness(Requirements(), PageRequest(), Stage.TEXT)
            register = await registers.get(tx, collection.id) or registers.Register.empty(collection.id)
            found = await entries.listed(
                tx, collection, register.revisions[0], paging, contracts=not not_contracts
            )
            page = paging.page(found, lambda it: it.name)
            is_grouped = register.has_reached(
                registers.revisions_of(collection, view.serving), extractor_version()
            )
            return RegisterPage(
                items=await _items(tx, page.items, our_names),
                next=page.next,
                contracts=register.contracts,
                not_contracts=register.not_contracts,
                in_progress=bool(
                    readiness.pending or not is_grouped or await entries.due(tx, collection.id, 1)
                ),
                readiness=readiness,
            )

    async def item(
        self, principal: Principal, name: str, document: str, our_names: Sequence[str], wait: float | None
    ) -> RegisterItem:
        """Returns the item of the family that a document is in, even if it is no contract."""
        async with self.access.reading(principal) as auth:
            await _head_of(auth.tx, await collections.open_collection(auth, name), document)
        await self.await_job(principal, name, wait)
        async with self.access.reading(principal) as auth:
            head = await _head_of(auth.tx, await collections.open_collection(auth, name), document)
            version = await versions.current_of(auth.tx, head)
            return (await _items(auth.tx, [Listed(head, version.version_id, version.document)], our_names))[0]

    async def export(
        self,
        principal: Principal,
        name: str,
        our_names: Sequence[str],
        language: Language,
        wait: float | None,
    ) -> ExportedFile:
        """Returns the whole register as an Excel workbook."""
        page = await self.page(principal, name, our_names, PageRequest(), wait)
        _check_exportable(page.contracts)
        with self.renderer.folder() as folder:
            items, path = Spool[str, RegisterItem](folder / "items", RegisterItem), folder / "export"
            items.add((it.document, it) for it in page.items)
            while page.next:
                page = await self._page(principal, name, our_names, PageRequest.at(page.next, PAGE_ITEMS))
                items.add((it.document, it) for it in page.items)
                # The count leaves out the documents that are not examined yet.
                _check_exportable(len(items))
            await self.renderer.run(partial(_render, items, page, name, language, path))
            # Rendering takes a while, in which the right to read can end.
            async with self.access.writing(principal) as auth:
                await auth.audit("register.exported", (await collections.open_collection(auth, name)).id)
            return ExportedFile(f"{name}-register.xlsx", MEDIA_TYPES["xlsx"], path.open("rb"))

    async def await_job(self, principal: Principal, name: str, wait: float | None) -> None:
        """Starts the register if it is new, and waits until it has caught up with the collection.

        With no `wait` it waits `JOB_WAIT_S`, and not for documents that are still to be read.
        """
        deadline = time.monotonic() + (JOB_WAIT_S if wait is None else wait)
        if wait:
            # Started first, it follows each document as that is read.
            await self._catch_up(principal, name, deadline=0)
            await self.ingest_progress.settled(principal, name, Scope(), wait, Stage.TEXT)
        await self._catch_up(principal, name, deadline)

    async def _catch_up(self, principal: Principal, name: str, deadline: float) -> None:
        """Waits until the register reflects the collection as it is now, or until the deadline."""
        wanted: list[int] = []
        while True:
            async with self.access.reading(principal) as auth:
                collection = await collections.open_collection(auth, name)
                serving, _ = await generations.active(auth.tx, collection.id)
                register = await registers.get(auth.tx, collection.id)
                is_due = bool(await entries.due(auth.tx, collection.id, 1))
            # Changes that come during the wait are not waited for, or a busy collection would never answer.
            is_first, wanted = not wanted, wanted or registers.revisions_of(collection, serving)
            if register and register.has_reached(wanted, extractor_version()) and not is_due:
                return
            if is_first:
                async with self.database.tenant(principal.tenant_id) as tx:
                    if register is None:
                        await registers.begin(tx, collection.id)
                    jobs.enqueue(tx, REGISTER_JOB, collection.id)
            if time.monotonic() >= deadline:
                return
            await asyncio.sleep(0.2)

    async def correct(
        self,
        principal: Principal,
        name: str,
        document: str,
        term: TermName,
        request: CorrectionRequest | None,
        after: SeenCorrection = None,
    ) -> RegisterItem:
        """Records a person's value for a term or, with no `request`, undoes it. Returns the new item."""
        async with self.access.reading(principal) as auth:
            collection = await collections.open_collection(auth, name, Action.WRITE)
            head = await _head_of(auth.tx, collection, document)
            is_examined = any(it.terms for it in (await entries.families(auth.tx, [head])).values())
        value: TermValue | None = None
        if request:
            check_reason("A correction", request.reason)
            value = None if request.value is None else parse_value(term, request.value)
        if not is_examined:
            await self.await_job(principal, name, None)
        async with self.access.writing(principal) as auth:
            collection = await collections.open_collection(auth, name, Action.WRITE)
            drawing = await matters.drawing_on(auth.tx, collection.id, Lock.EXCLUSIVE)
            await registers.begin(auth.tx, collection.id)
            await registers.edit(auth.tx, collection.id)
            head = await _head_of(auth.tx, collection, document)
            latest = (await corrections.of_families(auth.tx, [head]))[head].get(term)
            if latest and after not in (None, latest.created_at):
                raise ChangedMeanwhile(
                    f"{latest.author} has corrected this term since you looked. Look again."
                )
            family = (await entries.families(auth.tx, [head])).get(head)
            rows = [it.document_id for it in family.members] if family else [head]
            for matter in drawing:
                await findings.note_correction(auth.tx, matter, rows)
            if request:
                replaced = ((family and family.terms) or StoredTerms()).fingerprint(term)
                await corrections.record(auth, collection.id, head, term, value, request.reason, replaced)
            else:
                await corrections.undo(auth, head, term)
            # The job does the work below if this request is cut short.
            jobs.enqueue(auth.tx, REGISTER_JOB, collection.id, when=timedelta(seconds=5))
        with suppress(DocumentChanged, Unavailable):
            await self.updater.work_out(principal.tenant_id, collection.id, [head])
        return await self.item(principal, name, document, (), wait=0)

    async def decide_link(self, principal: Principal, name: str, decision: LinkDecision) -> None:
        """Confirms or rejects a link between two of the collection's documents. Matters follow it too."""
        async with self.access.writing(principal) as auth:
            collection = await collections.open_collection(auth, name, Action.WRITE)
            source = await catalogue.named(auth.tx, collection, decision.source)
            target = await catalogue.named(auth.tx, collection, decision.target) if decision.target else None
            proposal = LinkProposal(
                source.id, decision.relation, target.id if target else None, decision.reason
            )
            await links.decide(auth, name, proposal, confirmed=decision.confirmed)
