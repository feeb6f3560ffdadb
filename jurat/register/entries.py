"""A register's entries: each document's place in its family and, for a family's head, its terms."""

from collections import defaultdict
from collections.abc import Collection as Many
from dataclasses import dataclass, fields
from typing import Self

from jurat.documents import Collection
from jurat.infra.database import Transaction
from jurat.infra.ids import CollectionId, DocumentId, VersionId
from jurat.infra.pagination import PageRequest
from jurat.matters.families import Part
from jurat.register.items import ItemStatus
from jurat.register.stored_terms import StoredTerms


@dataclass(frozen=True)
class Placement:
    document_id: DocumentId
    version_id: VersionId
    name: str
    head_id: DocumentId
    part: Part
    is_confirmed: bool
    """Whether a person confirmed the link that puts it in the family."""
    is_copy_of_head: bool
    lacks_base: bool
    status: ItemStatus
    why: str | None
    basis: list[VersionId]
    """For a head, the versions that the terms rest on: its own, and then its amendments' in order."""
    inputs: str
    """For a head, a digest of all that its terms depend on, other than corrections."""

    @property
    def is_read(self) -> bool:
        return self.status in ("read", "partly_read")


@dataclass(frozen=True)
class Entry(Placement):
    serial: int
    is_due: bool
    terms: str | None
    is_note: bool
    current_version: VersionId | None
    """The document's version today. None if it has since been deleted or excluded."""


@dataclass(frozen=True)
class FamilyEntries:
    head: Entry
    members: list[Entry]
    """The head, its amendments in order, and then the rest."""

    @classmethod
    def of(cls, head: Entry, members: list[Entry]) -> Self:
        order = {version: at for at, version in enumerate(head.basis)}
        return cls(head, sorted(members, key=lambda it: order.get(it.version_id, len(order))))

    @property
    def operative(self) -> list[Entry]:
        return [it for it in self.members if it.version_id in self.head.basis]

    @property
    def is_unchanged(self) -> bool:
        """Whether every version that the terms rest on is still its document's current one."""
        return [it.current_version for it in self.operative] == self.head.basis

    @property
    def terms(self) -> StoredTerms | None:
        """The stored terms, unless what they quote has been replaced, deleted or excluded."""
        stored = self.head.terms if self.is_unchanged else None
        return StoredTerms.model_validate_json(stored) if stored else None


@dataclass(frozen=True)
class Listed:
    document_id: DocumentId
    version_id: VersionId
    name: str


_PLACED = [it.name for it in fields(Placement)]


async def placements(tx: Transaction, collection: CollectionId) -> dict[DocumentId, Placement]:
    sql = f"SELECT {', '.join(_PLACED)} FROM register_entries WHERE collection_id = %(c)s"
    return {it.document_id: it for it in await tx.rows(Placement, sql, c=collection)}


async def place(tx: Transaction, collection: CollectionId, placed: Many[Placement]) -> None:
    """Writes placements. A head whose inputs have changed loses its terms, and falls due."""
    await tx.run_many(
        f"""
        INSERT INTO register_entries AS e (collection_id, is_due, {", ".join(_PLACED)})
        SELECT %(collection)s, %(part)s::text = 'base', {", ".join(f"%({it})s" for it in _PLACED)}
        FROM versions WHERE id = %(version_id)s
        ON CONFLICT (document_id, tenant_id) DO UPDATE SET
            {", ".join(f"{it} = excluded.{it}" for it in _PLACED)},
            serial = e.serial + (e.inputs <> excluded.inputs)::int,
            is_due = CASE WHEN e.inputs = excluded.inputs THEN e.is_due ELSE excluded.is_due END,
            is_contract = e.is_contract OR e.inputs <> excluded.inputs,
            terms = CASE WHEN e.inputs = excluded.inputs THEN e.terms END
        """,
        [vars(it) | {"collection": collection} for it in placed],
    )


async def remove(tx: Transaction, documents: Many[DocumentId]) -> None:
    await tx.run("DELETE FROM register_entries WHERE document_id = ANY(%(ids)s)", ids=list(documents))


async def due(tx: Transaction, collection: CollectionId, most: int) -> list[DocumentId]:
    """Returns the first heads, by name, whose terms are to be worked out."""
    return await tx.values(
        "SELECT document_id FROM register_entries WHERE collection_id = %(c)s AND is_due"
        " ORDER BY name LIMIT %(most)s",
        c=collection,
        most=most,
    )


async def make_due(tx: Transaction, head: DocumentId) -> None:
    await tx.run(
        "UPDATE register_entries SET is_due = true, serial = serial + 1 WHERE document_id = %(id)s", id=head
    )


async def store_terms(tx: Transaction, head: Entry, terms: StoredTerms, *, is_contract: bool) -> None:
    """Stores a family's terms, unless what they were worked out from has changed since `head` was read."""
    await tx.run(
        "UPDATE register_entries SET terms = %(terms)s, is_contract = %(is_contract)s, is_due = false"
        " WHERE (document_id, serial, inputs) = (%(id)s, %(serial)s, %(inputs)s)",
        id=head.document_id,
        serial=head.serial,
        inputs=head.inputs,
        terms=terms.model_dump_json(),
        is_contract=is_contract,
    )


async def erase(tx: Transaction, purged: Many[VersionId]) -> None:
    """Erases the terms that rest on these versions, with their quotations."""
    await tx.run(
        "UPDATE register_entries SET terms = NULL, is_due = true, serial = serial + 1"
        " WHERE basis && %(ids)s::uuid[]",
        ids=list(purged),
    )


async def head_of(tx: Transaction, document: DocumentId) -> DocumentId:
    """Returns the head of a document's family. One with no place yet, or whose head has gone, is its own."""
    head: DocumentId | None = await tx.value(
        "SELECT e.head_id FROM register_entries e JOIN documents d ON d.id = e.head_id"
        " WHERE e.document_id = %(id)s AND d.deleted_at IS NULL AND NOT d.unsearched",
        id=document,
    )
    return head or document


async def changed_since(tx: Transaction, collection: CollectionId, edits: int) -> list[DocumentId]:
    """Returns the documents whose entries have changed since the register had this count of edits."""
    sql = "SELECT document_id FROM register_entries WHERE collection_id = %(c)s AND edits > %(edits)s"
    return await tx.values(sql, c=collection, edits=edits)


async def families(tx: Transaction, heads: Many[DocumentId]) -> dict[DocumentId, FamilyEntries]:
    rows = await tx.rows(
        Entry,
        f"""
        SELECT {", ".join(f"e.{it}" for it in _PLACED)}, e.serial, e.is_due, e.terms, d.is_note,
               CASE WHEN NOT d.unsearched THEN d.version_id END AS current_version
        FROM register_entries e JOIN documents d ON d.id = e.document_id
        WHERE e.head_id = ANY(%(heads)s) ORDER BY e.name
        """,
        heads=list(heads),
    )
    members = defaultdict(list)
    for entry in rows:
        members[entry.head_id].append(entry)
    heads_found = (it for it in rows if it.part == "base")
    return {it.document_id: FamilyEntries.of(it, members[it.document_id]) for it in heads_found}


async def listed(
    tx: Transaction,
    collection: Collection,
    grouped_at: int,
    paging: PageRequest,
    *,
    contracts: bool,
    among: Many[DocumentId] | None = None,
) -> list[Listed]:
    """Lists by name the heads that are contracts, or those that are not.

    A document that has arrived since the collection's revision `grouped_at` counts as a contract until it
    is examined.
    """
    is_among = "" if among is None else "AND d.id = ANY(%(among)s::uuid[])"
    return await tx.rows(
        Listed,
        f"""
        (SELECT e.document_id, d.version_id, e.name
         FROM register_entries e JOIN documents d ON d.id = e.document_id
         WHERE (e.collection_id, e.part, e.is_contract) = (%(c)s, 'base', %(contracts)s)
           AND e.name > %(after)s AND d.deleted_at IS NULL AND NOT d.unsearched {is_among}
         ORDER BY e.name LIMIT %(limit)s)
        UNION ALL
        (SELECT d.id, d.version_id, d.name FROM documents d
         WHERE %(with_arrivals)s AND d.collection_id = %(c)s AND d.revision > %(revision)s
           AND d.name > %(after)s AND d.deleted_at IS NULL AND NOT d.unsearched {is_among}
           AND NOT EXISTS (SELECT FROM register_entries e WHERE e.document_id = d.id
                           AND (e.is_contract OR e.version_id = d.version_id))
         ORDER BY d.name LIMIT %(limit)s)
        ORDER BY name LIMIT %(limit)s
        """,
        c=collection.id,
        revision=grouped_at,
        with_arrivals=contracts and collection.revision > grouped_at,
        contracts=contracts,
        among=list(among or ()),
        **paging.params,
    )
