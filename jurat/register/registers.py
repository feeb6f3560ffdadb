"""The registers that somebody has asked for, and how far each has followed its collection."""

from dataclasses import dataclass
from typing import Self

from jurat.documents import Collection
from jurat.infra.database import Transaction
from jurat.infra.ids import CollectionId
from jurat.knowledge.lifecycle.generations import Generation

REGISTER_JOB = "register"
_FIELDS = "collection_id, revisions, extractor, contracts, not_contracts, edits"


@dataclass(frozen=True)
class Register:
    collection_id: CollectionId
    revisions: list[int]
    """What `revisions_of` gave when the documents were last grouped into families."""
    extractor: str
    """The version of the code and the weights that the terms are, or will be, worked out with."""
    contracts: int
    not_contracts: int
    edits: int
    """Counts the changes to its entries and corrections. Each entry has the count at its own last change."""

    @classmethod
    def empty(cls, collection: CollectionId) -> Self:
        return cls(collection, [-1, 0, 0], "", 0, 0, 0)

    def has_reached(self, revisions: list[int], extractor: str) -> bool:
        return self.revisions >= revisions and self.extractor == extractor


def revisions_of(collection: Collection, serving: Generation | None) -> list[int]:
    """Returns a list that compares greater after any change to the documents, their links or their texts."""
    return [collection.revision, *((serving.number, serving.revision) if serving else (0, 0))]


async def get(tx: Transaction, collection: CollectionId) -> Register | None:
    return await tx.first(
        Register, f"SELECT {_FIELDS} FROM registers WHERE collection_id = %(id)s", id=collection
    )


async def edit(tx: Transaction, collection: CollectionId) -> Register | None:
    """Locks a register for a change to its entries or corrections, and counts that change."""
    sql = f"UPDATE registers SET edits = edits + 1 WHERE collection_id = %(id)s RETURNING {_FIELDS}"
    return await tx.first(Register, sql, id=collection)


async def begin(tx: Transaction, collection: CollectionId) -> None:
    await tx.insert("registers", on_conflict="DO NOTHING", **vars(Register.empty(collection)))


async def advance(tx: Transaction, collection: CollectionId, revisions: list[int], extractor: str) -> None:
    await tx.run(
        "UPDATE registers SET revisions = %(revisions)s, extractor = %(extractor)s"
        " WHERE collection_id = %(id)s",
        id=collection,
        revisions=revisions,
        extractor=extractor,
    )


async def recount(tx: Transaction, collection: CollectionId) -> None:
    await tx.run(
        """
        UPDATE registers SET (contracts, not_contracts) = (
            SELECT count(*) FILTER (WHERE is_contract), count(*) FILTER (WHERE NOT is_contract)
            FROM register_entries WHERE collection_id = %(id)s AND part = 'base')
        WHERE collection_id = %(id)s
        """,
        id=collection,
    )


async def drop(tx: Transaction, collection: CollectionId) -> None:
    await tx.run("DELETE FROM registers WHERE collection_id = %(id)s", id=collection)
