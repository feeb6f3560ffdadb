"""Markdown notes and what links documents."""

from dataclasses import replace

from fastapi import APIRouter

from jurat.application.documents.graph_view import GraphView, GraphViewService
from jurat.application.documents.reader import DocumentReader, Note, note_name
from jurat.application.documents.uploads import UploadResult, UploadService
from jurat.infra.pagination import Page
from jurat.knowledge.links import WikiLink
from serve.gateway.documents import Scoped
from serve.gateway.requests import Caller, Paged, Wait, keyed_router
from serve.gateway.uploads import FILE_BODY, File

_NOTE = "/collections/{collection}/notes/{name:path}"


def routes(
    upload_service: UploadService, document_reader: DocumentReader, graph_view_service: GraphViewService
) -> APIRouter:
    router = keyed_router("library")

    @router.put(_NOTE, openapi_extra=FILE_BODY)
    async def write_note(caller: Caller, file: File) -> UploadResult:
        """Saves the Markdown body as a note: a document named with `.md`, which reviews leave out."""
        return await upload_service.upload(caller, replace(file, name=note_name(file.name), is_note=True))

    @router.get(_NOTE)
    async def read_note(caller: Caller, collection: str, name: str, wait: Wait = 0) -> Note:
        return await document_reader.note(caller, collection, name, wait)

    @router.delete(_NOTE, status_code=204)
    async def delete_note(caller: Caller, collection: str, name: str) -> None:
        await upload_service.delete(caller, collection, note_name(name))

    @router.get("/collections/{collection}/links")
    async def list_links(
        caller: Caller, collection: str, paging: Paged, source: str | None = None, target: str | None = None
    ) -> Page[WikiLink]:
        """Lists the links between documents or, with `target`, that document's backlinks."""
        return await document_reader.links(caller, collection, paging, source, target)

    @router.get("/collections/{collection}/graph")
    async def read_graph(
        caller: Caller, collection: str, scope: Scoped, cursor: str | None = None
    ) -> GraphView:
        """Returns the names, defined terms and links that matter most in up to 40 documents."""
        return await graph_view_service.view(caller, collection, scope, cursor)

    return router
