"""Links saying that one document amends, supersedes or duplicates another, proposed or decided."""

from collections.abc import Collection as Many
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Literal
from uuid import UUID

from jurat.documents import collections
from jurat.infra import revisions
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput
from jurat.infra.ids import DocumentId
from jurat.infra.names import check_text
from jurat.security import AuthorizedTransaction

Relation = Literal["amends", "supersedes", "duplicate"]
LinkState = Literal["PROPOSED", "CONFIRMED", "REJECTED"]

TOPIC = "links"
"""The revision that rises when any link changes."""


@dataclass(frozen=True)
class LinkProposal:
    source_id: DocumentId
    relation: Relation
    target_id: DocumentId | None
    """None means that the source amends some unknown document."""
    reason: str


@dataclass(frozen=True)
class Link(LinkProposal):
    id: UUID
    state: LinkState
    decided_by: str | None
    changed_at: datetime


async def of_documents(tx: Transaction, sources: Many[DocumentId]) -> list[Link]:
    rows = await tx.rows(
        Link,
        "SELECT id, source_id, relation, target_id, reason, state, decided_by, changed_at FROM document_links"
        " WHERE source_id = ANY(%(ids)s)",
        ids=list(sources),
    )
    return in_order(rows)


def in_order(links: Many[Link]) -> list[Link]:
    """Sorts links: decided ones before proposals, and the latest first."""
    return sorted(links, key=lambda it: (it.state != "PROPOSED", it.changed_at, it.id), reverse=True)


async def propose(
    tx: Transaction, changed: Many[DocumentId], among: Many[DocumentId], proposals: Many[LinkProposal]
) -> None:
    """Adds the proposals, and drops any others between `changed` and `among`. Decisions stay."""
    dropped = await tx.run(
        "DELETE FROM document_links WHERE state = 'PROPOSED'"
        " AND (source_id = ANY(%(changed)s) AND (target_id IS NULL OR target_id = ANY(%(among)s))"
        "      OR target_id = ANY(%(changed)s) AND source_id = ANY(%(among)s))"
        " AND concat(source_id, relation, target_id) <> ALL(%(kept)s)",
        changed=list(changed),
        among=list(among),
        kept=[f"{it.source_id}{it.relation}{it.target_id or ''}" for it in proposals],
    )
    added = await tx.run(
        "INSERT INTO document_links (source_id, relation, target_id, reason, state)"
        " SELECT *, 'PROPOSED' FROM unnest(%(source_id)s::uuid[], %(relation)s::text[],"
        " %(target_id)s::uuid[], %(reason)s::text[]) ON CONFLICT DO NOTHING",
        **{name.name: [getattr(it, name.name) for it in proposals] for name in fields(LinkProposal)},
    )
    if dropped or added:
        revisions.advance(tx, TOPIC)


async def decide(
    auth: AuthorizedTransaction, collection: str, proposal: LinkProposal, *, confirmed: bool
) -> None:
    """Records a person's confirmation or rejection of a link. `collection` holds the source."""
    if proposal.source_id == proposal.target_id or (
        proposal.target_id is None and proposal.relation != "amends"
    ):
        raise InvalidInput("A link needs another document as its `target`.")
    await collections.edit(auth, collection)
    # A document belongs to one family, so confirming one link rejects its links to any other.
    if confirmed and proposal.target_id and proposal.relation != "supersedes":
        await auth.tx.run(
            "UPDATE document_links SET state = 'REJECTED', decided_by = %(by)s"
            " WHERE source_id = %(source)s AND target_id IS NOT NULL AND relation <> 'supersedes'",
            source=proposal.source_id,
            by=auth.principal.user,
        )
    if not confirmed and proposal.target_id is None:
        await auth.tx.run(
            "UPDATE document_links SET state = 'REJECTED', decided_by = %(by)s"
            " WHERE source_id = %(source)s AND relation = 'amends'",
            source=proposal.source_id,
            by=auth.principal.user,
        )
    link = await auth.tx.value(
        """
        INSERT INTO document_links AS l (source_id, relation, target_id, reason, state, decided_by)
        VALUES (%(source_id)s, %(relation)s, %(target_id)s, %(reason)s, %(state)s, %(by)s)
        ON CONFLICT (tenant_id, source_id, relation, target_id) DO UPDATE SET
            state = excluded.state, decided_by = excluded.decided_by, changed_at = excluded.changed_at,
            reason = coalesce(nullif(excluded.reason, ''), l.reason)
        RETURNING id
        """,
        **vars(proposal) | {"reason": check_text("A reason", proposal.reason)},
        state="CONFIRMED" if confirmed else "REJECTED",
        by=auth.principal.user,
    )
    revisions.advance(auth.tx, TOPIC)
    await auth.audit("link.confirmed" if confirmed else "link.rejected", link, relation=proposal.relation)


async def pass_on(tx: Transaction, former: Many[DocumentId], heir: DocumentId) -> None:
    """Moves the decided links of deleted documents to their heir. Of two decisions the later stands."""
    await tx.run(
        """
        WITH gone AS (
            DELETE FROM document_links WHERE source_id = ANY(%(ids)s) OR target_id = ANY(%(ids)s) RETURNING *,
                CASE WHEN source_id = ANY(%(ids)s) THEN %(heir)s ELSE source_id END AS source,
                CASE WHEN target_id = ANY(%(ids)s) THEN %(heir)s ELSE target_id END AS target)
        INSERT INTO document_links AS l
               (source_id, relation, target_id, reason, state, decided_by, changed_at)
        SELECT DISTINCT ON (source, relation, target)
               source, relation, target, reason, state, decided_by, changed_at
        FROM gone WHERE state <> 'PROPOSED' AND source IS DISTINCT FROM target
        ORDER BY source, relation, target, changed_at DESC
        ON CONFLICT (tenant_id, source_id, relation, target_id) DO UPDATE SET
            (reason, state, decided_by, changed_at)
            = (excluded.reason, excluded.state, excluded.decided_by, excluded.changed_at)
        WHERE l.state = 'PROPOSED' OR l.changed_at < excluded.changed_at
        """,
        ids=list(former),
        heir=heir,
    )
    revisions.advance(tx, TOPIC)


async def forget(tx: Transaction, deleted: Many[DocumentId]) -> None:
    """Drops the links of deleted documents, except the decided ones that may yet pass to an heir."""
    if await tx.run(
        "DELETE FROM document_links USING unnest(%(ids)s::uuid[]) gone WHERE gone IN (source_id, target_id)"
        " AND (source_id = ANY(%(ids)s) OR target_id = ANY(%(ids)s))"
        " AND (state = 'PROPOSED' OR NOT EXISTS (SELECT FROM former_versions WHERE document_id = gone))",
        ids=list(deleted),
    ):
        revisions.advance(tx, TOPIC)
