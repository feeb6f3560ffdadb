"""Keeps what takes a pass over a whole matter, so that a page or a decision costs the same in any matter.

Each value is kept under the revisions of all that it was read from, and these are read again for every
request. The transaction must be a snapshot, or hold the locks of the matter and its collections.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from jurat.capabilities.playbooks import versions as playbook_versions
from jurat.documents import collections, links
from jurat.infra import revisions
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.infra.revisions import RevisionCache
from jurat.knowledge.lifecycle import generations
from jurat.knowledge.views import CollectionRevision
from jurat.matters import acknowledgements, columns, findings, matters, products, row_revisions
from jurat.matters.acknowledgements import Acknowledgement
from jurat.matters.columns import REPORT
from jurat.matters.content import Entry
from jurat.matters.drafts import Draft
from jurat.matters.findings import StoredFinding
from jurat.matters.matters import Matter
from jurat.matters.product_index import IndexedProduct
from jurat.matters.snapshot import CitedVersions, MatterSnapshot
from jurat.matters.summaries import DraftSummary, RowSummary
from jurat.security import Lock

Value = TypeVar("Value")

_DOCUMENTS = 20_000
_PRODUCT_BYTES = 128 << 20
_ROWS_AT_ONCE = 25


class _DraftRevision(NamedTuple):
    snapshot: MatterSnapshot
    rows: int
    erasures: tuple[int, ...]
    acknowledgement: Acknowledgement | None


def _weight(snapshot: MatterSnapshot) -> int:
    return len(snapshot.documents.included) + 20


async def _revision_of(tx: Transaction, matter: Matter, lock: Lock) -> object:
    """Returns a value that changes with anything that the matter's snapshot is read from."""
    drawn = [
        (it.id, CollectionRevision.of(it, (await generations.active(tx, it.id))[0]))
        for it in await collections.by_ids(tx, matter.collections, lock)
    ]
    return (
        matter,
        drawn,
        await revisions.current(tx, matters.examined_topic(matter.id), links.TOPIC),
        await columns.stored_asks(tx, matter),
        await playbook_versions.digests(tx, matter.terms.possible_playbooks),
    )


class MatterCache:
    def __init__(self) -> None:
        self._snapshots: RevisionCache[object, MatterSnapshot] = RevisionCache(_DOCUMENTS, _weight)
        self._summaries: RevisionCache[_DraftRevision, DraftSummary] = RevisionCache(
            _DOCUMENTS, lambda it: _weight(it.snapshot)
        )
        self._admitted: RevisionCache[object, IndexedProduct] = RevisionCache(
            _PRODUCT_BYTES, lambda it: it.size
        )
        self._products: RevisionCache[object, IndexedProduct] = RevisionCache(
            _PRODUCT_BYTES, lambda it: it.size
        )
        self._derived: RevisionCache[object, tuple[MatterSnapshot, Any]] = RevisionCache(
            4 * _DOCUMENTS, lambda it: _weight(it[0])
        )

    async def snapshot(self, tx: Transaction, matter: Matter) -> MatterSnapshot:
        revision = await _revision_of(tx, matter, Lock.NONE)
        return await self._snapshots.get(matter.id, revision, partial(self._read, tx, matter))

    async def locked_snapshot(self, tx: Transaction, matter: Matter) -> MatterSnapshot:
        """Returns the snapshot for a write, and keeps the documents as they are until that commits."""
        revision, kept = await _revision_of(tx, matter, Lock.SHARE), self._snapshots.cached(matter.id)
        # One that is read here is not kept, since ingest goes on between its statements.
        return kept[1] if kept and kept[0] == revision else await self._read(tx, matter)

    async def _read(self, tx: Transaction, matter: Matter) -> MatterSnapshot:
        kept = self._snapshots.cached(matter.id)
        return await MatterSnapshot.of(tx, matter, earlier=kept[1] if kept else None)

    async def derived(
        self,
        tx: Transaction,
        snapshot: MatterSnapshot,
        compute: Callable[[Transaction, MatterSnapshot], Awaitable[Value]],
        *topics: str,
    ) -> Value:
        """Returns what a function makes of a snapshot, and of the data whose changes advance `topics`."""

        async def with_snapshot() -> tuple[MatterSnapshot, Value]:
            return snapshot, await compute(tx, snapshot)

        revision = snapshot, await revisions.current(tx, *topics)
        value: Value = (await self._derived.get((snapshot.matter.id, compute), revision, with_snapshot))[1]
        return value

    async def summary(self, tx: Transaction, snapshot: MatterSnapshot) -> DraftSummary:
        """Returns the draft's summary. It reads only the rows that may have changed since the last one."""
        id = snapshot.matter.id
        now = _DraftRevision(
            snapshot,
            await row_revisions.latest(tx, id),
            await revisions.current(tx, findings.ERASURES_TOPIC),
            await acknowledgements.find(tx, snapshot),
        )
        return await self._summaries.get(id, now, lambda: _summary(tx, now, self._summaries.cached(id)))

    async def part(self, tx: Transaction, snapshot: MatterSnapshot, stored: Sequence[StoredFinding]) -> Draft:
        """Returns a draft of only these findings, each with the flags that it has in the whole."""
        draft = await Draft.of_findings(tx, snapshot, stored)
        if all(it.column_id != REPORT for it in stored):
            return draft
        rows = (await self.summary(tx, snapshot)).rows
        return replace(draft, written_from=digest_of([*chain(*(it.conclusions for it in rows.values()))]))

    async def entries(
        self, tx: Transaction, snapshot: MatterSnapshot, product: IndexedProduct | None, ids: Sequence[UUID]
    ) -> list[Entry]:
        """Returns some entries of a product, or else of the draft, in the order given."""
        if not ids:
            return []
        if product:
            return await asyncio.to_thread(product.entries, ids)
        draft = await self.part(tx, snapshot, await findings.by_ids(tx, snapshot.matter.id, ids))
        found = await asyncio.to_thread(lambda: {it.id: draft.entry_of(it) for it in draft.stored})
        return [found[it] for it in ids]

    async def all_entries(
        self, tx: Transaction, snapshot: MatterSnapshot, product: IndexedProduct | None
    ) -> AsyncIterator[list[Entry]]:
        """Yields the entries of a product, or else of the draft, in order and a few rows at a time."""
        rows = list((product or await self.summary(tx, snapshot)).index.by_row.values())
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            ids = [it.id for row in rows[start : start + _ROWS_AT_ONCE] for it in row.findings]
            yield await self.entries(tx, snapshot, product, ids)

    async def product(self, tx: Transaction, snapshot: MatterSnapshot, version: int) -> IndexedProduct:
        key = snapshot.matter.id, version
        purges, erasures = await revisions.current(tx, products.PURGES_TOPIC, findings.ERASURES_TOPIC)
        stored = await products.receipt_at(tx, *key), purges

        async def as_admitted() -> IndexedProduct:
            return await asyncio.to_thread(IndexedProduct.of, await products.get(tx, *key))

        async def as_it_stands() -> IndexedProduct:
            admitted = await self._admitted.get(key, stored, as_admitted)
            doubtful = [it for it in admitted.dependents if not snapshot.is_current(it.row, it.basis)]
            earlier = await CitedVersions.of(tx, {version for it in doubtful for version in it.basis})
            flags = {it: it.flags(snapshot, earlier) for it in doubtful}
            return await asyncio.to_thread(admitted.as_it_stands, snapshot, flags)

        return await self._products.get(key, (snapshot, stored, erasures), as_it_stands)


def _not_standing(snapshot: MatterSnapshot, summary: DraftSummary) -> Iterator[UUID]:
    """Yields the rows that are new, or whose documents or columns may differ from the summary's."""
    earlier = summary.snapshot

    @cache
    def asks_the_same(now: str | None, was: str | None) -> bool:
        return snapshot.specs_by_playbook[now] == earlier.specs_by_playbook[was]

    for row, playbook in snapshot.playbooks.items():
        kept, family, was = summary.rows.get(row), snapshot.families[row], earlier.families.get(row)
        is_same = kept and kept.is_self_contained and (family is was or family == was)
        if not (is_same and asks_the_same(playbook, earlier.playbooks[row])):
            yield row


async def _outdated_rows(
    tx: Transaction, now: _DraftRevision, was: _DraftRevision, summary: DraftSummary
) -> set[UUID | None]:
    snapshot = now.snapshot
    rows = {*await row_revisions.changed_since(tx, snapshot.matter.id, was.rows)}
    if now.rows < was.rows:
        # This transaction began before the one that made the summary.
        rows |= {row for row, it in summary.rows.items() if it.read_at > now.rows}
    if snapshot is not was.snapshot or now.erasures != was.erasures:
        rows.add(None)
        rows.update(_not_standing(snapshot, summary))
    if rows and summary.rows[None].has_sections:
        rows.add(None)
    return {it for it in rows if it is None or it in snapshot.playbooks}


async def _summary(
    tx: Transaction, now: _DraftRevision, kept: tuple[_DraftRevision, DraftSummary] | None
) -> DraftSummary:
    snapshot, known = now.snapshot, kept[1].rows if kept else {}
    outdated = await _outdated_rows(tx, now, *kept) if kept else {*snapshot.playbooks, None}
    due, changed = [it for it in outdated if it], dict[UUID | None, RowSummary]()
    for start in range(0, len(due), _ROWS_AT_ONCE):
        draft = await Draft.of_rows(tx, snapshot, due[start : start + _ROWS_AT_ONCE])
        changed |= await asyncio.to_thread(draft.row_summaries, now.rows)
    if None in outdated:
        draft = await Draft.of_rows(tx, snapshot, [None])
        if (None, REPORT) in draft.by_slot:
            before = ((changed.get(it) or known[it]).conclusions for it in snapshot.playbooks)
            draft = replace(draft, written_from=digest_of([*chain(*before), *draft.conclusions]))
        changed |= await asyncio.to_thread(draft.row_summaries, now.rows)
    if kept:
        return kept[1].updated(snapshot, now.acknowledgement, changed)
    return DraftSummary.of(
        snapshot, now.acknowledgement, {it: changed[it] for it in (*snapshot.playbooks, None)}
    )
