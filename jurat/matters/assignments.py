"""Who reviews each contract of a matter. An assignment shares out work, and gives or takes no right.

Whether a reviewer may still review is worked out when it is read, so no change of roles can be missed.
"""

import asyncio
from collections import Counter
from collections.abc import Collection as Many
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.infra.database import Transaction
from jurat.infra.errors import Forbidden, InvalidInput, NotFound, TooLarge
from jurat.infra.ids import MatterId
from jurat.matters import matters
from jurat.matters.content import Content
from jurat.matters.documents import MAX_DOCUMENTS
from jurat.matters.drafts import Draft
from jurat.matters.matters import Matter
from jurat.matters.row_index import RowIndex
from jurat.matters.snapshot import MatterSnapshot
from jurat.security import Action, AuthorizedTransaction, Lock
from jurat.tenancy import members, spaces


class AssignmentRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    documents: list[str] = Field(min_length=1, max_length=MAX_DOCUMENTS)
    """The contracts' names in the matter."""
    reviewer: str | None = None
    """A member who may decide the matter's findings. Null clears the assignment."""


class ReviewerFilter(BaseModel, frozen=True, use_attribute_docstrings=True):
    reviewer: str | None = None
    """Only the contracts that are assigned to this member."""
    assigned: bool | None = None
    """Only the contracts that have a reviewer, or only those that have none."""

    def admits(self, reviewer: str | None) -> bool:
        return self.reviewer in (None, reviewer) and self.assigned in (None, reviewer is not None)


class ContractAssignment(BaseModel, frozen=True, use_attribute_docstrings=True):
    matter: str
    row: UUID
    document: str
    reviewer: str | None
    former_reviewer: str | None
    """Whom it was assigned to, if they have left or may no longer review it. It then has no `reviewer`."""
    assigned_by: str | None
    assigned_at: datetime | None
    undecided: int
    """The number of findings that wait for a decision."""
    unreviewed: int
    """The number that wait for a review: those that are missing, flagged or asked for again."""


@dataclass(frozen=True)
class _Stored:
    document_id: UUID
    reviewer: str | None
    assigned_by: str
    assigned_at: datetime


async def reviewers(auth: AuthorizedTransaction, matter: Matter, among: Many[str] | None = None) -> list[str]:
    """Names the members who may decide a matter's findings."""
    return await spaces.allowed(
        auth, await matters.spaces_of(auth.tx, matter), [Action.READ, Action.WRITE], among
    )


async def _by_row(tx: Transaction, index: RowIndex) -> dict[UUID, _Stored]:
    """Returns each row's own assignment or, if it has none, the latest of a relative or an earlier name."""
    stored = await tx.rows(
        _Stored,
        "SELECT document_id, reviewer, assigned_by, assigned_at FROM assignments"
        " WHERE matter_id = %(matter)s ORDER BY assigned_at",
        matter=index.snapshot.matter.id,
    )
    found = [(index.rows[it.document_id], it) for it in stored if it.document_id in index.rows]
    return dict(found) | {row: it for row, it in found if row == it.document_id}


async def _attended(
    auth: AuthorizedTransaction, matter: Matter, stored: Mapping[UUID, _Stored]
) -> dict[UUID, str]:
    """Returns the reviewer of each row whose reviewer may still review it."""
    able = set(await reviewers(auth, matter, {it.reviewer for it in stored.values() if it.reviewer}))
    return {row: it.reviewer for row, it in stored.items() if it.reviewer and it.reviewer in able}


async def _store(tx: Transaction, index: RowIndex, by_row: Mapping[UUID, _Stored], on_conflict: str) -> None:
    """Writes each assignment on every document that could come to head its row."""
    await tx.run_many(
        "INSERT INTO assignments (matter_id, document_id, reviewer, assigned_by, assigned_at)"
        " VALUES (%(matter)s, %(document_id)s, %(reviewer)s, %(assigned_by)s, %(assigned_at)s)"
        f" ON CONFLICT (tenant_id, matter_id, document_id) {on_conflict}",
        [
            vars(it) | {"matter": index.snapshot.matter.id, "document_id": document}
            for row, it in by_row.items()
            for document in (row, *index.snapshot.families[row].predecessors)
        ],
    )


async def assign(auth: AuthorizedTransaction, name: str, request: AssignmentRequest) -> None:
    """Gives contracts to a reviewer, or to nobody: all of them, or none if a name is wrong."""
    tx, matter, reviewer = auth.tx, await matters.edit(auth, name), request.reviewer
    user = None if reviewer is None else await members.named(tx, reviewer)
    if reviewer and not await reviewers(auth, matter, [reviewer]):
        raise InvalidInput(f"{reviewer} may not review this matter. That takes the right to write to it.")
    index = await RowIndex.of(tx, await MatterSnapshot.of(tx, matter))
    were = {row: it.reviewer for row, it in (await _by_row(tx, index)).items()}
    changed = [row for row in dict.fromkeys(map(index.named, request.documents)) if were.get(row) != reviewer]
    await _store(
        tx,
        index,
        {row: _Stored(row, reviewer, auth.principal.user, datetime.now(UTC)) for row in changed},
        "DO UPDATE SET (reviewer, assigned_by, assigned_at)"
        " = (excluded.reviewer, excluded.assigned_by, excluded.assigned_at)",
    )
    for row in changed:
        await auth.audit("contract.assigned", row, matter=matter.id, reviewer=user)


async def pass_on(tx: Transaction, matter: MatterId) -> None:
    """Gives a row's assignment to its new restatements and copies, so that it outlives the old file."""
    is_used = await tx.run("SELECT FROM assignments WHERE matter_id = %(id)s LIMIT 1", id=matter)
    if is_used and (locked := await matters.get(tx, matter, Lock.EXCLUSIVE)):
        index = await RowIndex.of(tx, await MatterSnapshot.of(tx, locked))
        families, stored = index.snapshot.families, await _by_row(tx, index)
        await _store(
            tx, index, {row: it for row, it in stored.items() if families[row].predecessors}, "DO NOTHING"
        )


async def _of_matter(auth: AuthorizedTransaction, matter: Matter) -> list[ContractAssignment]:
    draft = await Draft.of(auth.tx, matter, with_text=False)
    stored = await _by_row(auth.tx, await RowIndex.of(auth.tx, draft.snapshot))
    attended = await _attended(auth, matter, stored)
    obstacles = await asyncio.to_thread(lambda: draft.obstacles)
    left = Counter((row, cause == "undecided") for row, cause in obstacles)

    def shown(row: UUID) -> ContractAssignment:
        given = stored[row] if row in stored and stored[row].reviewer else None
        return ContractAssignment(
            matter=matter.name,
            row=row,
            document=draft.snapshot.families[row].head.label,
            reviewer=attended.get(row),
            former_reviewer=given.reviewer if given and row not in attended else None,
            assigned_by=given.assigned_by if given else None,
            assigned_at=given.assigned_at if given else None,
            undecided=left[row, True],
            unreviewed=left[row, False],
        )

    return list(map(shown, draft.snapshot.playbooks))


async def _open(auth: AuthorizedTransaction, name: str, wanted: ReviewerFilter) -> Matter:
    matter = await matters.open_matter(auth, name)
    if wanted.reviewer is not None:
        # A mistyped name must not look like a reviewer with nothing left to do.
        await members.named(auth.tx, wanted.reviewer)
    return matter


async def listed(auth: AuthorizedTransaction, name: str, wanted: ReviewerFilter) -> list[ContractAssignment]:
    """Lists a matter's contracts, each with its reviewer and what is left to do."""
    return [
        it for it in await _of_matter(auth, await _open(auth, name, wanted)) if wanted.admits(it.reviewer)
    ]


async def of_caller(auth: AuthorizedTransaction) -> list[ContractAssignment]:
    """Lists the caller's contracts in every matter, and those that they should find a new reviewer for."""
    auth.authorize(Action.READ)
    me, is_admin, found = auth.principal.user, auth.principal.is_admin, []
    by_matter: dict[str, list[str]] = await auth.tx.mapping(
        "SELECT m.name, array_agg(DISTINCT reviewer) FROM assignments a JOIN matters m ON m.id = a.matter_id"
        " WHERE reviewer IS NOT NULL AND (%(me)s IN (reviewer, assigned_by) OR %(is_admin)s)"
        " GROUP BY m.name ORDER BY m.name",
        me=me,
        is_admin=is_admin,
    )
    for name, users in by_matter.items():
        with suppress(NotFound, Forbidden, TooLarge):
            matter = await matters.open_matter(auth, name)
            if me in users or len(await reviewers(auth, matter, users)) < len(users):
                found += await _of_matter(auth, matter)
    return [
        it for it in found if it.reviewer == me or (it.former_reviewer and (is_admin or it.assigned_by == me))
    ]


async def narrowed(auth: AuthorizedTransaction, content: Content, wanted: ReviewerFilter) -> Content:
    """Returns a draft or a product with only the rows that pass the filter today."""
    matter = await _open(auth, content.matter, wanted)
    index = await RowIndex.of(auth.tx, await MatterSnapshot.of(auth.tx, matter))
    attended = await _attended(auth, matter, await _by_row(auth.tx, index))
    rows = {it.id: it for it in content.rows if wanted.admits(attended.get(index.rows.get(it.id, it.id)))}
    entries = tuple(it for it in content.entries if it.row in rows)
    return content.model_copy(update={"rows": tuple(rows.values()), "entries": entries})
