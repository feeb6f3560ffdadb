"""Checks the names in a tool's arguments. A model makes names up, so each error says how to go on."""

from collections.abc import Sequence

from jurat.assistant import profiles
from jurat.documents import Scope, catalogue, collections
from jurat.documents.collections import Collection
from jurat.infra.errors import InvalidInput, NotFound
from jurat.infra.names import composed
from jurat.infra.pagination import PageRequest
from jurat.security import AuthorizedTransaction

_COLLECTIONS_NAMED = PageRequest(limit=20)


async def collection_for(auth: AuthorizedTransaction, name: str | None) -> Collection:
    """Returns the collection of that name. With no name, it is the user's usual one or their only one."""
    names = [it.name for it in (await collections.listed(auth, _COLLECTIONS_NAMED)).items]
    if not names:
        raise NotFound("The user has no collection of documents yet.")
    name = name or (names[0] if len(names) == 1 else (await profiles.of(auth)).collection)
    if not name:
        raise InvalidInput(f"Call it again with `collection`, which is one of: {', '.join(names)}.")
    try:
        return await collections.open_collection(auth, name)
    except (NotFound, InvalidInput) as error:
        raise NotFound(
            f"There is no collection named {name[:200]!r}. Call it again with one of: {', '.join(names)}."
        ) from error


async def check_documents(auth: AuthorizedTransaction, collection: Collection, names: Sequence[str]) -> None:
    """Refuses a name that no document has. It never guesses, lest one's terms pass for another's."""
    found = await catalogue.listed(auth.tx, collection, Scope(documents=list(names)), PageRequest(limit=1000))
    known = {composed(it.document) for it in found.items}
    if unknown := next((it for it in names if composed(it) not in known), None):
        # It names no other document: only a search applies no-recall and the collection's classification.
        raise NotFound(
            f"The collection {collection.name!r} has no document named {unknown!r}."
            " Search with `query` alone, which gives the files' names."
        )
