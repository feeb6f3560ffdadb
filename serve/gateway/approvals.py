"""Runs' requests for approval or input."""

from typing import Any, Literal, Self
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field, model_validator

from jurat.application.runs.approvals import ApprovalService
from jurat.infra.ids import RunId
from jurat.infra.pagination import Page
from jurat.runtime import requests
from jurat.runtime.requests import HumanRequest, RequestStatus
from serve.gateway.documents import Reason
from serve.gateway.requests import Caller, Paged, Reading, keyed_router

_STATUSES = {"grant": RequestStatus.GRANTED, "deny": RequestStatus.DENIED, "edit": RequestStatus.EDITED}


class ApprovalDecision(BaseModel, frozen=True, extra="forbid"):
    decision: Literal["grant", "deny", "edit"]
    reason: str = Field(default="", max_length=10_000)
    arguments: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if (self.decision == "edit") != (self.arguments is not None):
            raise ValueError("`arguments` go with the decision `edit`, which makes a new action to approve")
        return self


class Given(BaseModel, frozen=True, extra="forbid"):
    value: Any


def routes(approval_service: ApprovalService) -> APIRouter:
    router = keyed_router("approvals")

    @router.get("/approvals")
    async def list_approvals(
        auth: Reading,
        paging: Paged,
        run: RunId | None = None,
        status: RequestStatus | None = None,
        newest_first: bool = False,
    ) -> Page[HumanRequest]:
        return await requests.listed(auth, "approval", paging, run, status, newest_first=newest_first)

    @router.get("/approvals/{approval}")
    async def read_approval(auth: Reading, approval: UUID) -> HumanRequest:
        return await requests.open_request(auth, "approval", approval)

    @router.post("/approvals/{approval}/decision")
    async def decide(caller: Caller, approval: UUID, body: ApprovalDecision) -> HumanRequest:
        return await approval_service.answer(
            caller, "approval", approval, _STATUSES[body.decision], body.reason, body.arguments
        )

    @router.post("/approvals/{approval}/revocation")
    async def revoke(caller: Caller, approval: UUID, body: Reason) -> HumanRequest:
        return await approval_service.revoke(caller, approval, body.reason)

    @router.get("/inputs")
    async def list_inputs(
        auth: Reading, paging: Paged, run: RunId | None = None, status: RequestStatus | None = None
    ) -> Page[HumanRequest]:
        return await requests.listed(auth, "input", paging, run, status)

    @router.post("/inputs/{request}/answer")
    async def give_input(caller: Caller, request: UUID, body: Given) -> HumanRequest:
        return await approval_service.answer(
            caller, "input", request, RequestStatus.ANSWERED, value=body.value
        )

    return router
