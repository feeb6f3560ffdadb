"""A contract's redline: its edits, its file and its deliveries."""

from collections.abc import Sequence
from typing import Any

from jurat.client.connection import Connection, escaped
from jurat.client.replies import Reply
from jurat.redlines.edits import ChoiceKind, Redline, RedlineEdit


class RedlineDelivery(Reply, frozen=True):
    id: str
    sha256: str
    tool: str
    to: list[str]
    by: str
    run: str | None
    state: str


class ContractRedline:
    """The redline of one contract in a matter. `author` is the name that the other side sees."""

    def __init__(self, connection: Connection, matter_path: str, document: str, author: str | None) -> None:
        self._connection = connection
        self._path = f"{matter_path}/redline"
        self._subject: dict[str, Any] = {"document": document, "author": author}

    def state(self) -> Redline:
        return self._connection.fetch(Redline, "GET", f"{self._path}/edits", params=self._subject)

    def export(self) -> bytes:
        """Returns their DOCX with our tracked changes and comments, or else a list of issues."""
        return self._connection.send("GET", self._path, params=self._subject)

    def choose(
        self,
        finding: object,
        choice: ChoiceKind,
        *,
        wording: str | None = None,
        fallback: int | None = None,
        comment: str | None = None,
    ) -> Redline:
        """Says what to do with a finding's edit. It takes the place of any earlier choice."""
        body = self._subject | {
            "choice": choice,
            "wording": wording,
            "fallback": fallback,
            "comment": comment,
        }
        return self._connection.fetch(
            Redline, "PUT", f"{self._path}/edits/{escaped(str(finding))}", body=body
        )

    def draft(self, finding: object, instruction: str = "") -> RedlineEdit:
        """Has a chat model draft the wording. To accept the `draft`, choose it as the `wording`."""
        path = f"{self._path}/edits/{escaped(str(finding))}/draft"
        return self._connection.fetch(
            RedlineEdit, "POST", path, body=self._subject | {"instruction": instruction}
        )

    def deliver(
        self,
        sha256: str,
        tool: str,
        to: Sequence[str] = (),
        *,
        message: str = "",
        again: bool = False,
        idempotency_key: str | None = None,
    ) -> RedlineDelivery:
        """Sends the file that has this hash. If the redline has changed since, this is refused."""
        body = self._subject | {
            "sha256": sha256,
            "tool": tool,
            "to": list(to),
            "message": message,
            "again": again,
        }
        path = f"{self._path}/deliveries"
        return self._connection.fetch(
            RedlineDelivery, "POST", path, body=body, idempotency_key=idempotency_key
        )

    def deliveries(self) -> list[RedlineDelivery]:
        path = f"{self._path}/deliveries"
        return self._connection.fetch_all(RedlineDelivery, path, document=self._subject["document"])
