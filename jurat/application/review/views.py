"""Views of a matter's draft and products, with what became of each flagged quotation."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import BaseModel

from jurat.application.review.family_detection import FamilyDetector, ShownLink, shown_links
from jurat.application.review.flags import FlagExplainer
from jurat.application.review.texts import TextLoader
from jurat.capabilities.playbooks import versions as playbook_versions
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.matters import matters, products
from jurat.matters.cache import MatterCache
from jurat.matters.content import Column, Coverage, Receipt, ReportData, Validity
from jurat.matters.drafts import Draft
from jurat.matters.matters import MatterTerms
from jurat.matters.snapshot import CitedVersions, MatterSnapshot
from jurat.matters.summaries import Blocker
from jurat.security import Action, AuthorizedTransaction, Principal
from jurat.tenancy import AccessControl


class MatterView(BaseModel, frozen=True):
    name: str
    terms: MatterTerms
    version: int
    input_hash: str
    readiness: Coverage
    columns: list[Column]
    contracts: int
    playbooks: dict[str, int]
    """The number of contracts that each playbook reviews."""
    lacks_party: bool
    """Whether some verdicts are left open because they depend on the side, and there is no `party`."""
    findings: dict[str, int]
    """The number of findings with each status."""
    blockers: list[Blocker]
    """What keeps the matter from being admitted."""
    validity: Validity | None
    """The validity of its latest product, if it has one."""
    changed_since_admission: bool
    """Whether the draft differs from the latest product, as after a later decision."""


class PlaybookChoice(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    document: str
    """The contract's name in the matter. It may be a file that was left out as no contract."""
    playbook: str | None = None
    """Null goes back to the matter's own choice."""


class ProductView(BaseModel, frozen=True):
    receipt: Receipt
    validity: Validity
    flagged: int
    as_of: datetime


async def report_data_of(tx: Transaction, snapshot: MatterSnapshot, version: int) -> ReportData:
    product = await products.get(tx, snapshot.matter.id, version)
    return await asyncio.to_thread(product.report_data, snapshot, await CitedVersions.of(tx, product.basis))


async def _links(_: Transaction, snapshot: MatterSnapshot) -> list[ShownLink]:
    return shown_links(snapshot)


@dataclass
class MatterViews:
    access: AccessControl
    text_loader: TextLoader
    family_detector: FamilyDetector
    cache: MatterCache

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

    async def save(
        self, principal: Principal, name: str, terms: MatterTerms, if_match: str | None = None
    ) -> MatterView:
        """Makes a matter or replaces its terms, and proposes the links among its documents."""
        async with self.access.writing(principal) as auth:
            matter = await matters.save(auth, name, terms, if_match)
        await self.family_detector.examine(matter)
        return await self.view(principal, name)

    async def choose_playbook(self, principal: Principal, name: str, choice: PlaybookChoice) -> None:
        async with self.access.writing(principal) as auth:
            matter = await matters.edit(auth, name)
            snapshot, chosen = await MatterSnapshot.of(auth.tx, matter), dict(matter.terms.playbooks)
            heads = {it.document.label: family.head.label for family, it in snapshot.places.values()}
            if choice.document not in (*heads, *snapshot.documents.notes, *chosen):
                raise NotFound(f"The matter has no document named {choice.document!r}.")
            row = heads.get(choice.document, choice.document)
            chosen = {document: it for document, it in chosen.items() if heads.get(document, document) != row}
            if choice.playbook is not None:
                chosen[row] = (await playbook_versions.current(auth.tx, choice.playbook)).name
            await matters.change_terms(auth, matter, playbooks=chosen)
            matters.recheck(auth.tx, matter.id)

    @asynccontextmanager
    async def reading(
        self, principal: Principal, name: str, wait: float = 0
    ) -> AsyncIterator[tuple[AuthorizedTransaction, MatterSnapshot]]:
        """Opens a matter for reading, once its documents have been examined."""
        await self.family_detector.await_job(principal, name, wait)
        async with self.access.reading(principal) as auth:
            yield auth, await self.cache.snapshot(auth.tx, await matters.open_matter(auth, name))

    async def view(self, principal: Principal, name: str, wait: float = 0) -> MatterView:
        async with self.reading(principal, name, wait) as (auth, snapshot):
            matter, summary = snapshot.matter, await self.cache.summary(auth.tx, snapshot)
            product = await self.cache.product(auth.tx, snapshot, matter.version) if matter.version else None
        return MatterView(
            name=matter.name,
            terms=matter.terms,
            version=matter.version,
            input_hash=summary.input_hash,
            readiness=summary.coverage,
            columns=list(summary.columns),
            contracts=len(snapshot.playbooks),
            playbooks=snapshot.playbook_counts,
            lacks_party=not matter.terms.our_names
            and any(it.position and it.position.bound_side for it in snapshot.specs),
            findings=summary.statuses,
            blockers=summary.blockers,
            validity=product and product.validity,
            changed_since_admission=product is not None and not product.inputs.match(summary),
        )

    async def links(self, principal: Principal, name: str, wait: float = 0) -> list[ShownLink]:
        async with self.reading(principal, name, wait) as (auth, snapshot):
            return await self.cache.derived(auth.tx, snapshot, _links)

    async def product(self, principal: Principal, name: str, version: int, wait: float = 0) -> ProductView:
        async with self.reading(principal, name, wait) as (auth, snapshot):
            found = await self.cache.product(auth.tx, snapshot, version)
        return ProductView(
            receipt=found.receipt, validity=found.validity, flagged=len(found.flags), as_of=datetime.now(UTC)
        )

    async def report_data(
        self, principal: Principal, name: str, version: int | None, wait: float = 0
    ) -> ReportData:
        """Returns a product, or the draft if no version is given, with the changes to flagged quotations."""
        await self.family_detector.await_job(principal, name, wait)
        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name)
            if version is None:
                draft = await Draft.of(auth.tx, matter)
                snapshot, content = draft.snapshot, await asyncio.to_thread(draft.content)
                report_data = ReportData(
                    content=content, receipt=None, validity=Validity.DRAFT, as_of=datetime.now(UTC)
                )
            else:
                snapshot = await MatterSnapshot.of(auth.tx, matter)
                report_data = await report_data_of(auth.tx, snapshot, version)
            explainer = await FlagExplainer.of(auth.tx, snapshot, report_data.content.entries)
        entries = tuple(await explainer.explained(self.text_loader, principal.tenant_id))
        content = report_data.content.model_copy(update={"entries": entries})
        return report_data.model_copy(update={"content": content})
