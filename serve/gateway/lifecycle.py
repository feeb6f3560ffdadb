"""How long documents are kept and whether they may be used: retention, no-recall and purges."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import Field

from jurat.application.documents.uploads import UploadService
from jurat.documents import pins
from jurat.infra.errors import InvalidInput
from jurat.infra.ids import VersionId
from jurat.infra.names import Moment
from jurat.infra.pagination import Page
from jurat.security import Action, purges
from jurat.security.purges import Purge
from serve.gateway.documents import Reason
from serve.gateway.requests import Caller, Paged, Reading, Writing, keyed_router

_NO_RECALL = "/collections/{collection}/no-recall/{name:path}"


class Retention(Reason, frozen=True):
    until: Moment


class PurgeOrder(Reason, frozen=True):
    collection: str | None = None
    document: str | None = None
    version: VersionId | None = Field(default=None, description="Any version of a document that is deleted.")


def routes(upload_service: UploadService) -> APIRouter:
    router = keyed_router("lifecycle")

    @router.put("/versions/{version}/retention", status_code=204)
    async def retain(auth: Writing, version: UUID, body: Retention) -> None:
        await pins.retain(auth, VersionId(version), body.until, body.reason)

    @router.put(_NO_RECALL, status_code=204)
    async def mark_no_recall(caller: Caller, collection: str, name: str, body: Reason) -> None:
        await upload_service.mark_no_recall(caller, collection, name, body.reason)

    @router.delete(_NO_RECALL, status_code=204)
    async def lift_no_recall(caller: Caller, collection: str, name: str) -> None:
        await upload_service.mark_no_recall(caller, collection, name, None)

    @router.post("/purges", status_code=202)
    async def order_purge(caller: Caller, body: PurgeOrder) -> Purge:
        match body.collection, body.document, body.version:
            case str(collection), str(document), None:
                return await upload_service.purge(caller, collection, document, body.reason)
            case None, None, UUID() as version:
                return await upload_service.purge_deleted(caller, VersionId(version), body.reason)
        raise InvalidInput("Give either `collection` and `document`, or `version`.")

    @router.get("/purges")
    async def list_purges(auth: Reading, paging: Paged) -> Page[Purge]:
        return await purges.listed(auth, paging)

    @router.get("/purges/{purge}")
    async def read_purge(auth: Reading, purge: UUID) -> Purge:
        auth.authorize(Action.CONFIGURE)
        return await purges.get(auth.tx, purge)

    return router
