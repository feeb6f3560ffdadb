"""Sends a redline through a tenant's tool, as a run's effect. Only the bytes that the sender saw can go."""

import base64
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import Annotated, Any
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.application.exports import MEDIA_TYPES
from jurat.application.redlines.builder import BuiltRedline
from jurat.application.redlines.service import RedlineService, RedlineSubject, trace_of
from jurat.application.review.deliveries import Arrival, arrival_of, check_tool
from jurat.application.runs.service import RunRequest, RunService
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound
from jurat.infra.ids import RunId, id_for
from jurat.infra.names import EMAIL_PATTERN, check_path, check_text
from jurat.matters import matters
from jurat.redlines.labels import say
from jurat.runtime.document_access import recall_dependencies
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl
from jurat.text.characters import one_line
from jurat.tools import EffectClass, Tool, ToolContext, ToolSpec
from jurat.tools.typed_tool import TypedTool

_LETTER_TIMEOUT_S = 600


class RedlineChanged(Conflict):
    code = "redline-changed"


class AlreadySent(Conflict):
    code = "already-sent"


class RedlineDeliveryRequest(RedlineSubject, frozen=True, use_attribute_docstrings=True):
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    """The SHA-256 of the file that you looked at. Nothing else is sent."""
    tool: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    """A mail, webhook or HTTP tool."""
    to: list[Annotated[str, Field(pattern=EMAIL_PATTERN)]] = Field(default=[], max_length=50)
    """The recipients, for a mail tool."""
    message: str = Field(default="", max_length=4000)
    """The mail's text, in place of one line that says what is attached."""
    again: bool = False
    """Sends a file that these recipients have been sent before."""


class RedlineDelivery(BaseModel, frozen=True):
    id: UUID
    document: str
    sha256: str
    tool: str
    to: list[str]
    by: str
    at: datetime
    run: RunId | None
    state: Arrival


class _Letter(BaseModel, frozen=True, extra="forbid"):
    delivery: UUID


@dataclass(frozen=True)
class _Stored:
    id: UUID
    matter: str
    stored_request: str
    author: str
    run_id: RunId | None
    created_at: datetime

    @property
    def request(self) -> RedlineDeliveryRequest:
        return RedlineDeliveryRequest.model_validate_json(self.stored_request)


async def _find(tx: Transaction, condition: str, **params: Any) -> list[_Stored]:
    sql = f"""
        SELECT d.id, m.name AS matter, request AS stored_request, author, run_id, created_at
        FROM redline_deliveries d JOIN matters m ON m.id = d.matter_id WHERE {condition} ORDER BY created_at
    """
    return await tx.rows(_Stored, sql, **params)


async def _of_document(tx: Transaction, matter: str, document: str) -> list[_Stored]:
    return await _find(tx, "m.name = %(m)s AND document = %(d)s", m=matter, d=check_path(document))


async def _shown(tx: Transaction, it: _Stored) -> RedlineDelivery:
    request = it.request.model_dump(include={"document", "sha256", "tool", "to"})
    state = await arrival_of(tx, it.run_id)
    return RedlineDelivery(id=it.id, by=it.author, at=it.created_at, run=it.run_id, state=state, **request)


async def _check_not_sent(tx: Transaction, matter: str, id: UUID, request: RedlineDeliveryRequest) -> None:
    """Refuses a file that any of its recipients has, may have, or is about to get."""
    for earlier in await _of_document(tx, matter, request.document):
        was = earlier.request
        shared = (
            {*map(str.lower, was.to)} & {*map(str.lower, request.to)}
            if request.to
            else was.tool == request.tool
        )
        if earlier.id == id or earlier.run_id is None or was.sha256 != request.sha256 or not shared:
            continue
        state = await arrival_of(tx, earlier.run_id)
        if state == "DELIVERED" and not request.again:
            raise AlreadySent("This file has been sent there already. Say `again` to send it once more.")
        if state in ("PENDING", "UNKNOWN"):
            raise AlreadySent(
                f"Run {earlier.run_id} is sending this file there, or may have. Settle that first."
            )


@dataclass
class RedlineDeliveryService:
    access: AccessControl
    redline_service: RedlineService
    run_service: RunService

    async def deliver(
        self, principal: Principal, name: str, request: RedlineDeliveryRequest, key: str | None
    ) -> RedlineDelivery:
        id = id_for(principal.user_id, key)
        check_text("A message", request.message, 4000)
        async with self.access.reading(principal) as auth:
            await matters.open_matter(auth, name, Action.WRITE)
            earlier = await _find(auth.tx, "d.id = %(id)s", id=id)
        if not earlier:
            await self._record(principal, name, id, request)
        async with self.access.reading(principal) as auth:
            (stored,) = await _find(auth.tx, "d.id = %(id)s", id=id)
        if (stored.matter, stored.request) != (name, request):
            raise Conflict("This Idempotency-Key was used for another delivery. Choose a new one.")
        run = stored.run_id or await self.run_service.start(principal, _run_of(id, request), f"redline/{id}")
        async with self.access.writing(principal) as auth:
            return await _shown(auth.tx, await _claim(auth.tx, id, run))

    async def listed(self, principal: Principal, name: str, document: str) -> list[RedlineDelivery]:
        async with self.access.reading(principal) as auth:
            await matters.open_matter(auth, name)
            return [await _shown(auth.tx, it) for it in await _of_document(auth.tx, name, document)]

    async def current(self, principal: Principal, id: UUID) -> str | None:
        """Returns the hash of a delivery's file, or else what has become of that redline."""
        async with self.access.reading(principal) as auth:
            found = await _find(auth.tx, "d.id = %(id)s", id=id)
        if not found:
            return None
        try:
            return (await self._as_seen(principal, found[0].matter, found[0].request)).redline.sha256
        except Conflict:
            return "no longer the file that was seen"

    @property
    def tool(self) -> Tool:
        """The first step of a delivery's run. It is hidden from models."""
        schema, effect = _Letter.model_json_schema(), EffectClass.IDEMPOTENT_WRITE
        spec = ToolSpec("redline_letter", "1", "", schema, effect, _LETTER_TIMEOUT_S, offered=False)
        return TypedTool(spec, _Letter, self._letter)

    async def _letter(self, context: ToolContext, given: _Letter) -> Any:
        """Returns the tool's arguments, and the conditions that must still hold whenever the run resumes."""
        async with self.access.writing(context.principal) as auth:
            if not (found := await _find(auth.tx, "d.id = %(id)s", id=given.delivery)):
                raise NotFound(f"There is no delivery {given.delivery}.")
            # Under the matter's lock, only the first of two requests that raced gets past the check.
            await matters.edit(auth, found[0].matter)
            stored = await _claim(auth.tx, given.delivery, context.run_id)
            if stored.run_id != context.run_id:
                raise AlreadySent(f"Run {stored.run_id} sends this delivery.")
            await _check_not_sent(auth.tx, stored.matter, stored.id, stored.request)
        built = await self._as_seen(context.principal, stored.matter, stored.request)
        rests_on = {f"redline:{stored.id}": built.redline.sha256} | recall_dependencies(
            [built.redline.version_id]
        )
        return {"arguments": _arguments(built, stored.request), "rests_on": rests_on}

    async def _record(
        self, principal: Principal, name: str, id: UUID, request: RedlineDeliveryRequest
    ) -> None:
        built = await self._as_seen(principal, name, request)
        async with self.access.writing(principal) as auth:
            matter = await matters.edit(auth, name)
            await check_tool(auth.tx, request.tool, request.to)
            await _check_not_sent(auth.tx, name, id, request)
            if await auth.tx.insert(
                "redline_deliveries",
                "DO NOTHING",
                id=id,
                matter_id=matter.id,
                document=request.document,
                author=auth.principal.user,
                request=request.model_dump_json(),
            ):
                await auth.audit("redline.dispatched", matter.id, delivery=id, **trace_of(built.redline))

    async def _as_seen(
        self, principal: Principal, name: str, request: RedlineDeliveryRequest
    ) -> BuiltRedline:
        built = await self.redline_service.built(principal, name, request, Action.WRITE)
        if built.redline.sha256 != request.sha256:
            raise RedlineChanged(
                "The redline is no longer the file that you saw. Download it, and look again."
            )
        return built


async def _claim(tx: Transaction, id: UUID, run: RunId) -> _Stored:
    """Ties a delivery to its run, unless it has one. The request and the run both do, in either order."""
    sql = "UPDATE redline_deliveries SET run_id = %(run)s WHERE id = %(id)s AND run_id IS NULL"
    await tx.run(sql, run=run, id=id)
    return (await _find(tx, "d.id = %(id)s", id=id))[0]


def _run_of(id: UUID, request: RedlineDeliveryRequest) -> RunRequest:
    letter = {"id": "letter", "kind": "tool", "tool": "redline_letter", "args": "{{ input }}"}
    send = {
        "id": "send",
        "kind": "tool",
        "tool": request.tool,
        "args": "{{ letter.arguments }}",
        "retries": 8,
    }
    graph = {"nodes": [letter, send], "edges": [{"from": "letter", "to": "send"}]}
    return RunRequest(graph=graph, input={"delivery": str(id)})


def _arguments(built: BuiltRedline, request: RedlineDeliveryRequest) -> dict[str, Any]:
    redline, name = built.redline, PurePosixPath(request.document).name
    encoded = base64.b64encode(built.data).decode()
    files = [{"name": redline.file, "media_type": MEDIA_TYPES["docx"], "base64": encoded}]
    text = request.message or say("letter", built.language, name)
    if not request.to:
        return {
            "event": "redline.delivered",
            "document": name,
            "sha256": redline.sha256,
            "text": text,
            "files": files,
        }
    subject = one_line(say("subject", built.language, name).replace("=?", "= ?"))
    return {"to": request.to, "subject": subject, "text": text, "attachments": files}
