"""A name's equivalent spellings. macOS writes `é` as two characters, and most other systems as one."""

from collections.abc import Iterable

from jurat.documents.collections import Collection
from jurat.infra.database import Transaction
from jurat.infra.names import check_path, composed


async def stored_names(tx: Transaction, collection: Collection, names: Iterable[str]) -> dict[str, str]:
    """Returns each name as its document spells it, or as it is if there is no such document.

    An earlier release may have stored a document under each spelling. Each then answers to its own.
    """
    given = {check_path(name): name for name in names}
    if not (keys := [composed(name) for name in given if not name.isascii()]):
        return given
    stored = await tx.values(
        "SELECT name FROM documents WHERE collection_id = %(collection)s AND deleted_at IS NULL"
        " AND composed_name = ANY(%(keys)s) ORDER BY name",
        collection=collection.id,
        keys=keys,
    )
    spellings = {composed(name): name for name in stored}
    exact = set(stored)
    return {name: name if name in exact else spellings.get(composed(name), name) for name in given}
