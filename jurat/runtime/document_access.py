"""The interface through which runs reach documents and memory. The application implements it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from jurat.infra.digests import sha256_of
from jurat.infra.ids import VersionId
from jurat.models.chat import Listener, UsageContext
from jurat.security import Principal

# The built-in tools whose results have `rests_on`.
_NAME_THEIR_BASIS = {
    "admit_matter",
    "jurat_create_reminder",
    "jurat_list_deadlines",
    "jurat_read_run",
    "product_letter",
    "recall",
    "redline_letter",
}


@dataclass(frozen=True)
class Retrieval:
    collection: str
    query: str
    limit: int
    task: Mapping[str, Any]
    """`documents`, `filter` and the like, as the HTTP API takes them."""


class CitedPassages(Protocol):
    """The passages that one agent has found."""

    def add(self, found: dict[str, Any], question: str) -> str:
        """Takes a search's result, and returns it for a model, with a number for each passage."""

    async def check(
        self, question: str, reply: str, *, has_read: bool, was_cut: bool
    ) -> tuple[str, dict[str, Any]]:
        """Returns the reply's checked text, and its `citations`, `unsupported` and `unchecked`.

        `has_read` says that the agent itself searched or read a document, and not only an earlier step.
        """


class DocumentAccess(Protocol):
    def cited_passages(self) -> CitedPassages: ...

    async def search(
        self, principal: Principal, asked: Retrieval, usage_context: UsageContext
    ) -> dict[str, Any]: ...

    async def answer(
        self, principal: Principal, asked: Retrieval, usage_context: UsageContext, on_event: Listener
    ) -> dict[str, Any]: ...

    async def document(
        self, principal: Principal, version: VersionId, text_hash: str | None
    ) -> dict[str, Any] | None:
        """Gives `name`, `version_id`, `text_hash`, `text` and `gaps`, or None if it is not read yet."""

    async def remembered(self, principal: Principal, query: str, limit: int) -> dict[str, Any]:
        """Returns the user's memories that match the query, as the tool `recall` does."""

    async def current(self, principal: Principal, name: str) -> str | None:
        """Returns the current value of something that a step depended on, or None if it is gone.

        The names are `generation:COLLECTION`, `document:VERSION`, `recall:VERSION`, `memory:ID`,
        `receipt:ID`, `product:ID` and `redline:DELIVERY`.
        """


def source_versions(collection: Any, reply: Any) -> dict[str, Any]:
    """Returns the journal's fields for a search or an answer: its sources, and the versions it depends on."""
    cited = reply["hits"] if "hits" in reply else reply["citations"]
    versions = {
        f"document:{it['version_id']}": "superseded" if it["superseded"] else "current" for it in cited
    }
    versions |= recall_dependencies(reply.get("consulted", ()))
    versions[f"generation:{collection}"] = str(reply["readiness"]["generation"])
    kept = ("document", "version_id", "text_hash", "start", "end", "quote", "page", "clause")
    sources = [{name: it[name] for name in kept} for it in cited[:20]]
    return {"versions": versions, "sources": sources, "untrusted": True}


def checked_fields(answer: str, checked: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the journal's fields for a cited answer. `checked` goes into the turn that ends with it."""
    return {"answer_hash": sha256_of(answer), "checked": checked}


def recall_dependencies(versions: Iterable[object]) -> dict[str, str]:
    """Returns the dependencies of a step that may hold these versions' text, current or not."""
    return {f"recall:{version}": "allowed" for version in versions}


def basis_of_tool(tool: str, result: Any) -> dict[str, Any]:
    match tool:
        case "knowledge_search":
            return source_versions(result["collection"], result)
        case "parse_document":
            return {"versions": recall_dependencies([result["version_id"]])}
        case "session_history":
            return {"versions": recall_dependencies(version for turn in result for version in turn["read"])}
        case _ if tool in _NAME_THEIR_BASIS:
            return {"versions": dict(result["rests_on"])}
    return {"versions": {}}
