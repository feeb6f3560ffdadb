"""A collection's register of key terms."""

import json
from collections.abc import Sequence

from jurat.client.connection import Connection, escaped
from jurat.client.replies import Readiness, Reply
from jurat.register.items import RegisterItem


class RegisterPage(Reply, frozen=True):
    items: list[RegisterItem]
    next: str | None
    contracts: int
    not_contracts: int
    in_progress: bool
    readiness: Readiness


class Register:
    """A register. `party` is our side: a name or a role, or several.

    With no `wait`, a call waits a while for the terms of the documents that are read.
    """

    def __init__(self, connection: Connection, collection_path: str) -> None:
        self._connection = connection
        self._collection = collection_path
        self._path = f"{collection_path}/register"

    def page(
        self,
        *,
        party: str | Sequence[str] = (),
        cursor: str | None = None,
        wait: float | None = None,
        not_contracts: bool = False,
    ) -> RegisterPage:
        params = {"party": party, "cursor": cursor, "wait": wait, "not_contracts": not_contracts or None}
        return self._connection.fetch(RegisterPage, "GET", self._path, params=params)

    def whole(
        self, *, party: str | Sequence[str] = (), wait: float | None = None, not_contracts: bool = False
    ) -> RegisterPage:
        """Returns the register with the items of every page."""
        page = first = self.page(party=party, wait=wait, not_contracts=not_contracts)
        items = list(first.items)
        while page.next:
            page = self.page(party=party, cursor=page.next, wait=0, not_contracts=not_contracts)
            items += page.items
        return first.model_copy(update={"items": items, "next": None})

    def item(
        self, document: str, *, party: str | Sequence[str] = (), wait: float | None = None
    ) -> RegisterItem:
        """Returns the item of the contract that a document belongs to."""
        path, params = f"{self._path}/{escaped(document)}", {"party": party, "wait": wait}
        return self._connection.fetch(RegisterItem, "GET", path, params=params)

    def export(
        self, *, party: str | Sequence[str] = (), language: str = "en", wait: float | None = None
    ) -> bytes:
        """Returns the register as an Excel workbook."""
        params = {"format": "xlsx", "party": party, "language": language, "wait": wait}
        return self._connection.send("GET", self._path, params=params)

    def correct(
        self, document: str, term: str, value: str | Sequence[str] | None, reason: str
    ) -> RegisterItem:
        """Corrects a term. A `value` of None says that the contract has no such term."""
        content = json.dumps({"value": value, "reason": reason})
        return self._connection.fetch(RegisterItem, "PUT", self._correction(document, term), content=content)

    def undo(self, document: str, term: str) -> RegisterItem:
        return self._connection.fetch(RegisterItem, "DELETE", self._correction(document, term))

    def _correction(self, document: str, term: str) -> str:
        return f"{self._collection}/corrections/{escaped(term)}/{escaped(document)}"

    def link(
        self, source: str, relation: str, target: str | None, *, confirmed: bool = True, reason: str = ""
    ) -> None:
        """Confirms or rejects that `source` amends or supersedes `target`, or is its duplicate."""
        body = {"source": source, "relation": relation, "target": target, "confirmed": confirmed}
        self._connection.send("POST", f"{self._path}/links", body=body | {"reason": reason})
