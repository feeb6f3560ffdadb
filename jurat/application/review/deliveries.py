"""Sends a product through a tenant's tool, as a run's effect, and tells the recipients if it goes stale.

Whether a product is valid, whether it arrived and whether it was acknowledged are three separate facts.
"""

import asyncio
import base64
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from typing import Annotated, Any, Literal
from uuid import UUID

from psycopg.types.json import Jsonb
from pydantic import BaseModel, Field

from jurat.application.exports.options import ReportOptions
from jurat.application.review import publication
from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.publication import Format, Publisher
from jurat.application.review.views import MatterViews
from jurat.application.runs.service import RunRequest, RunService
from jurat.effects import actions, versions
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import Conflict, Forbidden, InvalidInput, NotFound, Unauthenticated
from jurat.infra.ids import KeyId, RunId, id_for
from jurat.infra.names import EMAIL_PATTERN, check_reason
from jurat.infra.phrases import Phrases
from jurat.matters import matters, products
from jurat.matters.content import ReportData
from jurat.matters.matters import Matter
from jurat.runtime import runs
from jurat.runtime.document_access import recall_dependencies
from jurat.runtime.graphs import WEEK_S
from jurat.runtime.states import ENDED
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl

Arrival = Literal["PENDING", "DELIVERED", "UNKNOWN", "FAILED"]

_LETTERS = Phrases(
    "letter",
    {
        "delivered.subject": "{matter}: review, version {version}",
        "delivered.text": (
            "The review of {matter}, version {version}, is attached. {admitted_by} admitted it under"
            " receipt {id}.\nYou will be told if it goes out of date."
        ),
        "stale.subject": "Out of date: {matter}, version {version}",
        "stale.text": (
            "The review of {matter}, version {version} (receipt {id}), is out of date: a document that it"
            " rests on has been changed, amended or withdrawn. Do not rely on it until you get a new version."
        ),
    },
)


class DeliveryRequest(ReportOptions, frozen=True, extra="forbid", use_attribute_docstrings=True):
    tool: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    """A mail, webhook or HTTP tool."""
    to: list[Annotated[str, Field(pattern=EMAIL_PATTERN)]] = Field(default=[], max_length=50)
    """The recipients, for a mail tool."""
    format: Format = "pdf"


class Delivery(BaseModel, frozen=True):
    id: UUID
    tool: str
    to: list[str]
    format: str
    by: str
    run: RunId | None
    state: Arrival
    notice: Arrival | None
    """The delivery state of the notice that the product is out of date."""
    notice_run: RunId | None
    acknowledgement: dict[str, str] | None


@dataclass(frozen=True)
class _Dispatch:
    id: UUID
    receipt_id: UUID
    tool: str
    recipients: list[str]
    format: Format
    author: str
    key_id: KeyId
    run_id: RunId | None
    notice_run_id: RunId | None
    recoveries: int
    restored: bool
    acknowledgement: dict[str, str] | None
    title: str
    report_author: str
    appendix: bool

    @property
    def request(self) -> DeliveryRequest:
        options = {"title": self.title, "author": self.report_author, "appendix": self.appendix}
        return DeliveryRequest.model_validate(
            {"tool": self.tool, "to": self.recipients, "format": self.format, **options}
        )


_DISPATCHES = """
    SELECT id, receipt_id, tool, recipients, format, author, key_id, run_id, notice_run_id, recoveries,
           restored, acknowledgement, title, report_author, appendix
    FROM dispatches
"""
_UNSENDABLE = RunId(UUID(int=0))


async def _get(tx: Transaction, id: UUID) -> _Dispatch:
    return await tx.one(_Dispatch, f"{_DISPATCHES} WHERE id = %(id)s", id=id)


async def _of_receipt(tx: Transaction, receipt: UUID) -> list[_Dispatch]:
    return await tx.rows(
        _Dispatch, f"{_DISPATCHES} WHERE receipt_id = %(id)s ORDER BY created_at", id=receipt
    )


async def versions_sent(tx: Transaction, matter: Matter) -> list[int]:
    return await tx.values(
        "SELECT DISTINCT p.version FROM dispatches d JOIN products p USING (receipt_id)"
        " WHERE p.matter_id = %(id)s",
        id=matter.id,
    )


async def expect_new_notices(tx: Transaction, receipt: UUID) -> None:
    """Forgets a valid product's earlier notices, so that new ones are sent if it goes stale again."""
    await tx.run(
        "UPDATE dispatches SET notice_run_id = NULL, recoveries = recoveries + 1"
        " WHERE receipt_id = %(id)s AND notice_run_id IS NOT NULL",
        id=receipt,
    )
    # A notice will now be of a change that came after any restore, so it cannot have been sent before.
    await tx.run(
        "UPDATE dispatches SET restored = false"
        " WHERE receipt_id = %(id)s AND restored AND run_id IS NOT NULL",
        id=receipt,
    )


async def arrival_of(tx: Transaction, run: RunId | None) -> Arrival:
    """Returns the delivery state from the effect's record: a run can fail or be deleted after sending."""
    if run is None:
        return "PENDING"
    found = await runs.get(tx, run)
    writes = await actions.writes_of(tx, run)
    if any(write.is_executed for write in writes):
        return "DELIVERED"
    if any(write.in_doubt for write in writes):
        return "UNKNOWN"
    return "PENDING" if found and found.status not in ENDED else "FAILED"


async def _shown(tx: Transaction, dispatch: _Dispatch) -> Delivery:
    return Delivery(
        **vars(dispatch),
        to=dispatch.recipients,
        by=dispatch.author,
        run=dispatch.run_id,
        state=await arrival_of(tx, dispatch.run_id),
        notice=await arrival_of(tx, dispatch.notice_run_id) if dispatch.notice_run_id else None,
        notice_run=None if dispatch.notice_run_id == _UNSENDABLE else dispatch.notice_run_id,
    )


async def note_restore(tx: Transaction) -> None:
    await tx.run("UPDATE dispatches SET restored = true WHERE run_id IS NULL OR notice_run_id IS NULL")
    for matter in await tx.values(
        "SELECT DISTINCT matter_id FROM dispatches JOIN products USING (receipt_id) WHERE restored"
    ):
        matters.recheck(tx, matter)


def _graph(dispatch: _Dispatch, letter: dict[str, Any]) -> dict[str, Any]:
    """Returns the graph that sends a letter. After a restore it asks first: the earlier key is unknown."""
    send = {
        "id": "send",
        "kind": "tool",
        "tool": dispatch.tool,
        "args": "{{ letter.arguments }}",
        "retries": 8,
    }
    asking = "Jurat was restored from a backup, and may have sent this letter since. Send it?"
    nodes = [{"id": "letter", **letter}, send]
    if dispatch.restored:
        nodes.insert(0, {"id": "ok", "kind": "approval", "prompt": asking, "expires_s": 52 * WEEK_S})
    return {"nodes": nodes, "edges": [{"from": a["id"], "to": b["id"]} for a, b in pairwise(nodes)]}


def _arguments(
    report_data: ReportData, to: list[str], files: list[dict[str, str]], *, stale: bool
) -> dict[str, Any]:
    receipt = report_data.receipt
    assert receipt
    if not to:
        event = products.STALE if stale else "product.delivered"
        return {"event": event, "receipt": receipt.model_dump(mode="json"), "files": files}
    language, letter = report_data.content.language, "stale" if stale else "delivered"
    subject, text = (_LETTERS(language, f"{letter}.{part}", **dict(receipt)) for part in ("subject", "text"))
    subject = " ".join(subject.replace("=?", "= ?").split())
    return {"to": to, "subject": subject, "text": text, **({"attachments": files} if files else {})}


@dataclass
class DeliveryService:
    database: Database
    access: AccessControl
    family_detector: FamilyDetector
    matter_views: MatterViews
    publisher: Publisher
    run_service: RunService

    async def deliver(
        self, principal: Principal, name: str, version: int, request: DeliveryRequest, key: str | None
    ) -> Delivery:
        await self.family_detector.settle(principal, name, action=Action.WRITE)
        async with self.access.writing(principal) as auth:
            tx, matter, id = auth.tx, await matters.edit(auth, name), id_for(principal.user_id, key)
            receipt = await products.receipt_at(tx, matter.id, version)
            if not await tx.value("SELECT true FROM dispatches WHERE id = %(id)s", id=id):
                await check_tool(tx, request.tool, request.to)
                await publication.publish(auth, self.matter_views.cache, name, version)
                await tx.run(
                    "INSERT INTO dispatches (id, receipt_id, tool, recipients, format, author, key_id,"
                    " title, report_author, appendix)"
                    " VALUES (%(id)s, %(receipt)s, %(tool)s, %(to)s, %(format)s, %(by)s, %(key)s,"
                    " %(title)s, %(author)s, %(appendix)s)",
                    **request.model_dump(),
                    id=id,
                    receipt=receipt.id,
                    by=auth.principal.user,
                    key=auth.principal.key_id,
                )
                matters.recheck(tx, matter.id)
                await auth.audit("product.dispatched", receipt.id, delivery=id)
            dispatch = await _get(tx, id)
        if (dispatch.receipt_id, dispatch.request) != (receipt.id, request):
            raise Conflict("This Idempotency-Key was used for another delivery. Choose a new one.")
        if dispatch.run_id is None:
            await self._send(matter, version, dispatch)
        return next(it for it in await self.listed(principal, name, version) if it.id == id)

    async def _send(self, matter: Matter, version: int, dispatch: _Dispatch) -> None:
        letter = {"kind": "tool", "tool": "product_letter", "args": "{{ input }}"}
        given = {
            "matter": matter.name,
            "version": version,
            "to": dispatch.recipients,
            "format": dispatch.format,
        }
        # Left out at their defaults, so that a run which an earlier release began has the same input.
        given |= dispatch.request.model_dump(include={*ReportOptions.model_fields}, exclude_defaults=True)
        await self._run(matter, dispatch, "run_id", RunRequest(graph=_graph(dispatch, letter), input=given))

    async def _run(self, matter: Matter, dispatch: _Dispatch, column: str, request: RunRequest) -> None:
        """Starts the run as the delivery's author, with their current rights. A repeat finds the same run."""
        try:
            principal = await self.access.holder(matter.tenant_id, dispatch.key_id)
            suffix = "/restored" if dispatch.restored else ""
            key = f"delivery/{dispatch.id}/{column}/{dispatch.recoveries}{suffix}"
            run = await self.run_service.start(principal, request, key)
        except (Unauthenticated, Forbidden, InvalidInput):
            run = _UNSENDABLE
        async with self.database.tenant(matter.tenant_id) as tx:
            await tx.run(
                f"UPDATE dispatches SET {column} = %(run)s WHERE id = %(id)s", run=run, id=dispatch.id
            )

    async def letter(
        self,
        principal: Principal,
        name: str,
        version: int,
        to: list[str],
        format: Format,
        options: ReportOptions,
    ) -> dict[str, Any]:
        """Returns the tool's arguments, and the conditions that must still hold whenever the run resumes."""
        report_data = await self.matter_views.report_data(principal, name, version, wait=300)
        async with self.access.writing(principal) as auth:
            receipt = await publication.publish(auth, self.matter_views.cache, name, version)
        file = await self.publisher.export(principal, name, version, format, options)
        encoded = base64.b64encode(await asyncio.to_thread(b"".join, file.pieces())).decode()
        attached = {"name": file.name, "media_type": file.media_type, "base64": encoded}
        basis = {version for entry in report_data.content.entries for version in entry.basis}
        return {
            "arguments": _arguments(report_data, to, [attached], stale=False),
            "rests_on": {f"product:{receipt.id}": "VALID", **recall_dependencies(basis)},
        }

    async def follow_up(self, matter: Matter, report_data: ReportData, *, stale: bool) -> bool:
        """Starts the deliveries and stale notices that are due. Returns whether none is left to await."""
        assert report_data.receipt
        is_done = True
        async with self.database.tenant(matter.tenant_id) as tx:
            dispatches = await _of_receipt(tx, report_data.receipt.id)
            found = [(it, await arrival_of(tx, it.run_id)) for it in dispatches]
        for dispatch, arrival in found:
            if dispatch.run_id is None:
                await self._send(matter, report_data.receipt.version, dispatch)
            if stale and dispatch.notice_run_id is None and arrival in ("DELIVERED", "UNKNOWN"):
                arguments = _arguments(report_data, dispatch.recipients, [], stale=True)
                request = RunRequest(
                    graph=_graph(dispatch, {"kind": "input"}), input={"arguments": arguments}
                )
                await self._run(matter, dispatch, "notice_run_id", request)
            is_done &= not (stale and arrival == "PENDING")
        return is_done

    async def listed(self, principal: Principal, name: str, version: int) -> list[Delivery]:
        async with self.access.reading(principal) as auth:
            receipt = await products.receipt_at(auth.tx, (await matters.open_matter(auth, name)).id, version)
            return [await _shown(auth.tx, it) for it in await _of_receipt(auth.tx, receipt.id)]

    async def acknowledge(
        self, principal: Principal, name: str, version: int, id: UUID, reason: str
    ) -> Delivery:
        """Records a member's statement that the recipient confirmed the delivery. The first one stands."""
        async with self.access.writing(principal) as auth:
            matter = await matters.open_matter(auth, name, Action.WRITE)
            receipt = await products.receipt_at(auth.tx, matter.id, version)
            author = {"by": auth.principal.user, "at": datetime.now(UTC).isoformat()}
            if not await auth.tx.run(
                "UPDATE dispatches SET acknowledgement = coalesce(acknowledgement, %(given)s)"
                " WHERE (id, receipt_id) = (%(id)s, %(receipt)s)",
                given=Jsonb(author | {"reason": check_reason("An acknowledgement", reason)}),
                id=id,
                receipt=receipt.id,
            ):
                raise NotFound(f"This product has no delivery {id}.")
            await auth.audit("delivery.acknowledged", id)
            return await _shown(auth.tx, await _get(auth.tx, id))


async def check_tool(tx: Transaction, tool: str, to: list[str]) -> None:
    """Raises unless a tool can send a file, to these recipients or to none."""
    found = await versions.current(tx, [tool])
    if not found:
        raise versions.missing(tool)
    definition = found[0].definition
    if not definition.sends_files:
        raise InvalidInput("A file is sent through a mail or webhook tool, or an HTTP tool that writes.")
    if (definition.kind == "smtp") != bool(to):
        raise InvalidInput("A mail tool, and no other, needs the recipients in `to`.")
