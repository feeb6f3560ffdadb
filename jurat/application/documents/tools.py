"""The tools that read a tenant's documents, with the rights of whoever started the run."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from jurat.application.answers.for_agents import for_agent
from jurat.application.answers.search import MAX_QUERY_CHARACTERS, AnswerRequest, SearchRequest, SearchService
from jurat.application.documents.reader import DocumentReader
from jurat.application.documents.tool_arguments import check_documents, collection_for
from jurat.documents import recall, versions
from jurat.infra.ids import VersionId
from jurat.tenancy import AccessControl
from jurat.tools import EffectClass, InvalidArguments, ToolContext, ToolSpec
from jurat.tools.builtin import paging
from jurat.tools.tool import object_of

_WAIT_S = 100
_QUERY = 'The whole question, with any names in it, such as "When must we pay under the Acme lease?"'
_COLLECTION = {"type": "string", "description": "By default, the user's usual or only one."}


class KnowledgeSearch:
    spec = ToolSpec(
        "knowledge_search",
        "1",
        "Finds what the user's contracts and other documents say. Returns quotations with their sources.",
        object_of(
            {
                "query": {
                    "type": "string",
                    "minLength": 1,
                    "maxLength": MAX_QUERY_CHARACTERS,
                    "description": _QUERY,
                },
            },
            {
                "collection": _COLLECTION,
                "limit": {"type": "integer", "minimum": 1, "maximum": 100, "description": "5 by default."},
                "documents": {
                    "type": "array",
                    "items": {"type": "string"},
                    "maxItems": 1000,
                    "description": "Only file names that a tool has given. Leave it out to search all.",
                },
            },
        ),
        EffectClass.READ_ONLY,
        timeout_s=120,
    )

    def __init__(self, access: AccessControl, search_service: SearchService) -> None:
        self._access = access
        self._search_service = search_service

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        if arguments["query"].isspace():
            raise InvalidArguments("The query must not be blank.")
        query, limit, documents = arguments["query"], arguments.get("limit", 5), arguments.get("documents")
        principal, by_model = context.principal, context.circumstances.proposed_by_model
        async with self._access.reading(principal) as auth:
            collection = await collection_for(auth, arguments.get("collection"))
            # A graph's own step learns of an absent document from `readiness`.
            if by_model and documents:
                await check_documents(auth, collection, documents)
        usage = await context.usage_context()
        if by_model:
            question = AnswerRequest(question=query, documents=documents)
            found = await self._search_service.passages(principal, collection.name, question, limit, usage)
        else:
            request = SearchRequest(query=query, limit=limit, documents=documents)
            found = await self._search_service.search(principal, collection.name, request, usage)
        return {"collection": collection.name, **for_agent(found)}


@dataclass
class ParseDocument:
    spec = ToolSpec(
        "parse_document",
        "1",
        "Returns a part of an uploaded document's text. `unread` says what is missing from it.",
        object_of(
            {},
            {
                "version_id": {"type": "string", "description": "Or give `document`."},
                "document": {"type": "string", "description": "Its file name."},
                "collection": _COLLECTION,
                **paging.PARAMETERS,
            },
        ),
        EffectClass.READ_ONLY,
        timeout_s=_WAIT_S + 20,
    )

    access: AccessControl
    document_reader: DocumentReader

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        principal, version_id = context.principal, await self._version(context, arguments)
        text_hash, text = await self.document_reader.terms(principal, version_id, None, _WAIT_S)
        async with self.access.reading(principal) as auth:
            version = await versions.open_version(auth, version_id)
            await recall.check(auth, version_id)
        unread: str | None = "This version was replaced, and its gaps are no longer tracked."
        if version.current:
            state = await self.document_reader.document(principal, version.collection, version.document)
            unread = state.reason
        return {
            "document": version.document,
            "version_id": str(version_id),
            "text_hash": text_hash,
            "unread": unread,
            **paging.part_of(text, arguments),
        }

    async def _version(self, context: ToolContext, arguments: dict[str, Any]) -> VersionId:
        match arguments:
            case {"version_id": str(given)}:
                try:
                    return VersionId(UUID(given))
                except ValueError:
                    raise InvalidArguments(f"{given[:100]!r} is not the id of a version.") from None
            case {"document": str(document)}:
                async with self.access.reading(context.principal) as auth:
                    collection = await collection_for(auth, arguments.get("collection"))
                    if context.circumstances.proposed_by_model:
                        await check_documents(auth, collection, [document])
                state = await self.document_reader.document(context.principal, collection.name, document)
                return state.version_id
        raise InvalidArguments("Give `version_id` or `document`.")
