"""People's corrections of key terms. Each belongs to a document, and so outlives its versions.

Every change is made under the register's lock.
"""

from collections import defaultdict
from collections.abc import Collection as Many
from datetime import datetime

from psycopg.types.json import Jsonb
from pydantic import BaseModel

from jurat.capabilities.key_terms.terms import TermName, TermValue
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import CollectionId, DocumentId, VersionId
from jurat.infra.names import check_reason
from jurat.register import entries
from jurat.security import AuthorizedTransaction

# A document that has no entry yet stands for itself.
_IN_FAMILY = (
    "document_id IN (SELECT document_id FROM register_entries WHERE head_id = {0} UNION ALL SELECT {0})"
)


class Correction(BaseModel, frozen=True):
    head_id: DocumentId
    term: TermName
    value: TermValue | None
    replaced: str
    """The fingerprint of the extracted term that the person saw."""
    reason: str
    author: str
    created_at: datetime


Corrections = dict[TermName, Correction]


async def of_families(tx: Transaction, heads: Many[DocumentId]) -> defaultdict[DocumentId, Corrections]:
    """Returns the latest correction of each term, on whichever of a family's documents it was made."""
    rows = await tx.rows(
        Correction,
        f"""
        SELECT head AS head_id, c.term, c.value, c.replaced, c.reason, c.author, c.created_at
        FROM unnest(%(heads)s::uuid[]) head,
             LATERAL (SELECT * FROM term_corrections WHERE {_IN_FAMILY.format("head")}) c
        JOIN documents d ON d.id = c.document_id AND d.deleted_at IS NULL AND NOT d.unsearched
        ORDER BY c.created_at
        """,
        heads=list(heads),
    )
    found: defaultdict[DocumentId, Corrections] = defaultdict(dict)
    for correction in rows:
        found[correction.head_id][correction.term] = correction
    return found


async def values_for(
    tx: Transaction, versions: Many[VersionId]
) -> dict[VersionId, dict[TermName, TermValue | None]]:
    """Returns the corrected values of each version's contract, for the versions that have any."""
    heads = await tx.mapping(
        "SELECT v.id, coalesce(e.head_id, v.document_id) FROM versions v"
        " LEFT JOIN register_entries e USING (document_id) WHERE v.id = ANY(%(ids)s)",
        ids=list(versions),
    )
    found = await of_families(tx, set(heads.values()))
    return {
        version: {name: it.value for name, it in found[head].items()}
        for version, head in heads.items()
        if head in found
    }


async def record(
    auth: AuthorizedTransaction,
    head: DocumentId,
    term: TermName,
    value: TermValue | None,
    reason: str,
    replaced: str,
) -> None:
    await auth.tx.upsert(
        "term_corrections",
        "document_id, tenant_id, term",
        document_id=head,
        term=term.value,
        value=Jsonb(value),
        replaced=replaced,
        reason=check_reason("A correction", reason),
        author=auth.principal.user,
        created_at=await auth.tx.value("SELECT clock_timestamp()"),
    )
    await entries.make_due(auth.tx, head)
    await auth.audit("term.corrected", head, term=term)


async def undo(auth: AuthorizedTransaction, head: DocumentId, term: TermName) -> None:
    if not await auth.tx.run(
        f"DELETE FROM term_corrections WHERE term = %(term)s AND {_IN_FAMILY.format('%(head)s::uuid')}",
        head=head,
        term=term.value,
    ):
        raise NotFound(f"Nobody has corrected this contract's `{term}`.")
    await entries.make_due(auth.tx, head)
    await auth.audit("term.correction_undone", head, term=term)


async def share_with_copies(tx: Transaction, collection: CollectionId) -> None:
    """Gives each head's corrections to its copies, one of which takes its place if it is deleted."""
    await tx.run(
        """
        INSERT INTO term_corrections AS own (document_id, term, value, replaced, reason, author, created_at)
        SELECT e.document_id, c.term, c.value, c.replaced, c.reason, c.author, c.created_at
        FROM term_corrections c JOIN register_entries e ON e.head_id = c.document_id
        WHERE (e.collection_id, e.part) = (%(c)s, 'duplicate') AND e.is_copy_of_head
        ON CONFLICT (document_id, tenant_id, term) DO UPDATE SET
            (value, replaced, reason, author, created_at)
            = (excluded.value, excluded.replaced, excluded.reason, excluded.author, excluded.created_at)
        WHERE own.created_at < excluded.created_at
        """,
        c=collection,
    )
