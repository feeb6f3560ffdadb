"""The timetables of a collection's contracts. Each is kept until its documents or its terms change."""

from collections import defaultdict
from collections.abc import Collection as Many
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from jurat.application.register.views import item_of
from jurat.deadlines.timetable import Timetable
from jurat.documents import Collection, Scope, changes, renames
from jurat.infra.database import Transaction
from jurat.infra.ids import DocumentId, VersionId
from jurat.infra.pagination import PageRequest
from jurat.infra.revisions import RevisionCache
from jurat.knowledge.views import Views
from jurat.register import corrections, entries, registers
from jurat.security import AuthorizedTransaction

CONTRACTS_KEPT = 10_000
_BATCH = 200


class _Revision(NamedTuple):
    documents: int
    deletions: int
    grouped_at: int
    edits: int
    drafts: frozenset[VersionId | None]


@dataclass(frozen=True)
class _Known:
    by_head: Mapping[DocumentId, Timetable]

    @cached_property
    def by_name(self) -> Sequence[Timetable]:
        return sorted(self.by_head.values(), key=attrgetter("item.document"))


class Timetables:
    def __init__(self, views: Views) -> None:
        self._views = views
        self._kept: RevisionCache[_Revision, _Known] = RevisionCache(
            CONTRACTS_KEPT, lambda it: len(it.by_head) + 1
        )

    async def of(self, auth: AuthorizedTransaction, collection: Collection) -> Sequence[Timetable]:
        """Returns a timetable for each contract in the register, by name. One that stands is reused."""
        tx, view = auth.tx, await self._views.of(auth, collection, Scope())
        register = await registers.get(tx, collection.id) or registers.Register.empty(collection.id)
        now = _Revision(
            collection.revision,
            collection.deletions,
            register.revisions[0],
            register.edits,
            view.coverage.drafts,
        )

        async def read() -> _Known:
            kept = self._kept.cached(collection.id)
            if not kept or (outdated := await _outdated(tx, collection, now, *kept)) is None:
                return _Known(await _read(tx, collection, now, None))
            by_head = dict(kept[1].by_head)
            for head in outdated:
                by_head.pop(head, None)
            return _Known(by_head | await _read(tx, collection, now, outdated))

        return (await self._kept.get(collection.id, now, read)).by_name


async def _outdated(
    tx: Transaction, collection: Collection, now: _Revision, was: _Revision, known: _Known
) -> set[DocumentId] | None:
    """Returns the documents whose timetables may have come, gone or changed, or None for all."""
    if now.edits < was.edits or now.documents < was.documents:
        return None
    # Until it is grouped, a document can be listed or corrected with no entry to show it.
    found = await changes.since(tx, collection, min(was.documents, was.grouped_at), was.deletions)
    if found is None:
        return None
    changed = {*found.changed, *found.deleted, *await entries.changed_since(tx, collection.id, was.edits)}
    redrafted = now.drafts ^ was.drafts
    return changed | {
        head
        for head, it in known.by_head.items()
        if not it.aliases.isdisjoint(changed) or (redrafted and it.item.version_id in redrafted)
    }


async def _read(
    tx: Transaction, collection: Collection, now: _Revision, among: Many[DocumentId] | None
) -> dict[DocumentId, Timetable]:
    found, paging = {}, PageRequest(limit=_BATCH)
    while True:
        listed = await entries.listed(tx, collection, now.grouped_at, paging, contracts=True, among=among)
        heads = [it.document_id for it in listed]
        families, corrected = await entries.families(tx, heads), await corrections.of_families(tx, heads)
        head_of = {it.document_id: head for head, family in families.items() for it in family.members}
        head_of |= {it: it for it in heads}
        head_of |= {it: head_of[heir] for it, heir in (await renames.former_selves(tx, head_of)).items()}
        aliases: defaultdict[UUID, set[UUID]] = defaultdict(set)
        for document, head in head_of.items():
            aliases[head].add(document)
        originals = await renames.originals(tx, heads)
        for head, it in zip(heads, listed, strict=True):
            item = item_of(it, families.get(head), corrected[head], ())
            is_draft = item.version_id in now.drafts
            found[head] = Timetable(item, originals[head], frozenset(aliases[head]), is_draft=is_draft)
        if len(listed) <= _BATCH:
            return found
        paging = PageRequest(listed[-1].name, _BATCH)
