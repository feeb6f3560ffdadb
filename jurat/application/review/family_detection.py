"""Examines each newly read version of a matter for its type, and what it amends, supersedes or duplicates."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from weakref import WeakValueDictionary

from pydantic import BaseModel

from jurat.application.review.texts import DocumentChanged, TextLoader
from jurat.capabilities import compute_tasks
from jurat.capabilities.compute_tasks import Compute, ComputeContext
from jurat.capabilities.families.profiles import DocumentProfile
from jurat.capabilities.key_terms.contract_types import contract_type_of
from jurat.capabilities.tasks import TaskText
from jurat.documents import links
from jurat.documents.links import Link, LinkProposal, LinkState, Relation
from jurat.infra.database import Database, Transaction
from jurat.infra.digests import digest_of
from jurat.infra.errors import NotFound
from jurat.infra.ids import MatterId
from jurat.knowledge.indexing.terms import Language, language_of
from jurat.matters import documents, matters
from jurat.matters.cache import MatterCache
from jurat.matters.documents import Classification, MatterDocument
from jurat.matters.families import is_pending
from jurat.matters.listings import MatterDocuments
from jurat.matters.matters import Matter
from jurat.matters.snapshot import MatterSnapshot
from jurat.runtime.context import all_of
from jurat.security import Action, Lock, Principal
from jurat.tenancy import AccessControl
from jurat.text.reading import Reading

# A task is a fraction of a second's work, so that no other tenant waits long for its processor.
_TEXTS_A_TASK, _TASKS_AT_ONCE = 12, 4
_JOB_WAIT_S = 30


class LinkDecision(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    source: str
    """The name in the matter of the amendment, the newer agreement or the copy."""
    relation: Relation
    target: str | None = None
    """The document that the source relates to. Omit it, and reject, if the source amends nothing."""
    confirmed: bool = True
    reason: str = ""


class ShownLink(BaseModel, frozen=True):
    source: str
    relation: Relation
    target: str | None
    """The related document. None for an amendment whose base agreement is not in the matter."""
    state: LinkState
    reason: str
    decided_by: str | None


def shown_links(snapshot: MatterSnapshot) -> list[ShownLink]:
    names = {document.id: document.label for document in snapshot.documents.included}
    in_force = {it.link.id for _, it in snapshot.places.values() if it.link}

    def matters_here(link: Link) -> bool:
        if not snapshot.places.keys() & {link.source_id, link.target_id}:
            return False
        if link.target_id is None:
            family = snapshot.families.get(link.source_id)
            return link.state == "REJECTED" or bool(family and family.lacks_base)
        return link.target_id in names and (link.state != "PROPOSED" or link.id in in_force)

    shown = [
        ShownLink(**vars(link), source=names[link.source_id], target=link.target_id and names[link.target_id])
        for link in filter(matters_here, snapshot.links)
    ]
    return sorted(shown, key=lambda it: (it.source, it.relation, it.target or ""))


def _versions_digest(read: Sequence[MatterDocument]) -> str:
    return digest_of(sorted(str(it.version_id) for it in read))


async def _is_due(tx: Transaction, matter: Matter, included: Sequence[MatterDocument]) -> bool:
    """Whether the matter's read documents differ from those that were last examined."""
    read = [it for it in included if it.is_read]
    if any(it.language is None for it in read):
        return True
    # When a base agreement leaves, its copy takes its place, so a loss matters as a gain does.
    return bool(read) and _versions_digest(read) != await matters.related(tx, matter.id)


async def _is_snapshot_due(tx: Transaction, snapshot: MatterSnapshot) -> bool:
    return await _is_due(tx, snapshot.matter, snapshot.documents.included)


def _profile_and_classify(
    texts: Sequence[TaskText], context: ComputeContext
) -> list[tuple[DocumentProfile, Classification]]:
    def classified(text: str) -> Classification:
        is_chinese = language_of(text) is Language.ZH
        return Classification(contract_type_of(Reading(text)), "zh" if is_chinese else "en")

    return [(compute_tasks.profile([it], context)[0], classified(it.text)) for it in texts]


async def _pause(began: float) -> None:
    """Sleeps between polls, for longer if the one that `began` then was costly."""
    await asyncio.sleep(min(0.2 + (time.monotonic() - began) * 4, 2))


@dataclass
class FamilyDetector:
    database: Database
    access: AccessControl
    text_loader: TextLoader
    compute: Compute
    cache: MatterCache
    _turns: WeakValueDictionary[MatterId, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def settle(
        self, principal: Principal, name: str, wait: float = 0, action: Action = Action.READ
    ) -> Matter:
        """Proposes links among the read documents, and waits up to `wait` seconds for unread ones.

        It locks the matter and runs Ray tasks, so it is for writes. A read calls `await_job`.
        """
        deadline = time.monotonic() + wait
        while True:
            began = time.monotonic()
            snapshot, is_due = await self._look(principal, name, action)
            pending = await self.examine(snapshot.matter) if is_due else snapshot.coverage.pending
            if not pending or time.monotonic() >= deadline:
                return snapshot.matter
            await _pause(began)

    async def await_job(self, principal: Principal, name: str, wait: float = 0) -> None:
        """Waits for the matter's job to examine the read documents, and `wait` seconds for unread ones."""
        start, is_enqueued = time.monotonic(), False
        while True:
            began = time.monotonic()
            snapshot, is_due = await self._look(principal, name, Action.READ)
            patience = max(wait, _JOB_WAIT_S) if is_due else wait if snapshot.coverage.pending else 0
            if time.monotonic() - start >= patience:
                return
            if is_due and not is_enqueued:
                # The job may be pausing between attempts, and an earlier release may have left none.
                async with self.database.tenant(principal.tenant_id) as tx:
                    matters.recheck(tx, snapshot.matter.id)
                is_enqueued = True
            await _pause(began)

    async def _look(self, principal: Principal, name: str, action: Action) -> tuple[MatterSnapshot, bool]:
        """Returns a matter's snapshot, and whether its documents are due to be examined."""
        async with self.access.reading(principal) as auth:
            snapshot = await self.cache.snapshot(auth.tx, await matters.open_matter(auth, name, action))
            return snapshot, await self.cache.derived(auth.tx, snapshot, _is_snapshot_due)

    async def examine(self, matter: Matter) -> bool:
        """Proposes links, and returns whether any document is pending. It acts for no user."""
        # The matter's job and its review come to new documents together, and one of them does the work.
        async with self._turns.setdefault(matter.id, asyncio.Lock()):
            return await self._examine(matter)

    async def _examine(self, matter: Matter) -> bool:
        async with self.database.tenant(matter.tenant_id, snapshot=True) as tx:
            included = (await MatterDocuments.of(tx, matter)).included
            if not await _is_due(tx, matter, included):
                return any(map(is_pending, included))
            read = [it for it in included if it.is_read]
            new = [it for it in read if it.digest is None]
            stored = await documents.profiles_of(tx, matter, read)
        try:
            examined = await self._examined(matter, [it for it in read if it.language is None])
        except DocumentChanged:
            return True
        profiles = {it.version_id: examined[it][0] for it in new}
        stored |= profiles
        found = await self.compute.run(partial(compute_tasks.relate, [stored[it.version_id] for it in read]))
        proposals = [
            LinkProposal(read[it.source].id, it.relation, read[it.target].id, it.reason) for it in found
        ]
        amendments = [it for it in read if stored[it.version_id].is_amendment]
        proposals += [LinkProposal(it.id, "amends", None, "It calls itself one.") for it in amendments]
        async with self.database.tenant(matter.tenant_id) as tx:
            # Two workers that examined different documents at once would each miss the links between them.
            if (locked := await matters.get(tx, matter.id, Lock.EXCLUSIVE)) is None:
                return False
            now = (await MatterDocuments.of(tx, locked, Lock.SHARE)).included
            if {*now} >= {*read} and sum(it.digest is not None for it in now) == len(read) - len(new):
                await links.propose(tx, [it.id for it in new], [it.id for it in read], proposals)
                await documents.keep_profiles(tx, matter, profiles)
                await documents.keep_classifications(tx, matter, {it: examined[it][1] for it in examined})
                await matters.note_related(tx, matter.id, _versions_digest(read))
                return any(is_pending(it) and it.version_id not in profiles for it in now)
        return await self._examine(locked)

    async def _examined(
        self, matter: Matter, new: list[MatterDocument]
    ) -> dict[MatterDocument, tuple[DocumentProfile, Classification]]:
        slots = asyncio.Semaphore(_TASKS_AT_ONCE)

        async def examine(part: list[MatterDocument]) -> list[tuple[DocumentProfile, Classification]]:
            async with slots:
                named = {it.version_id: it.name for it in part}
                texts = await self.text_loader.for_background(matter.tenant_id, named)
                return await self.compute.run(partial(_profile_and_classify, texts))

        parts = (new[start : start + _TEXTS_A_TASK] for start in range(0, len(new), _TEXTS_A_TASK))
        return dict(zip(new, chain(*await all_of(map(examine, parts))), strict=True))

    async def decide(self, principal: Principal, name: str, decision: LinkDecision) -> None:
        await self.settle(principal, name)
        snapshot, _ = await self._look(principal, name, Action.WRITE)
        known = {document.label: document for document in snapshot.documents.included}
        async with self.access.writing(principal) as auth:
            await matters.edit(auth, name)
            if lacking := {decision.source, decision.target or decision.source} - known.keys():
                raise NotFound(f"The matter has no document named {min(lacking)!r}.")
            source, target = known[decision.source], known[decision.target].id if decision.target else None
            proposal = LinkProposal(source.id, decision.relation, target, decision.reason)
            await links.decide(auth, source.collection, proposal, confirmed=decision.confirmed)
