"""People's decisions on findings, and admission."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel, Field

from jurat.application.review.human_decisions import (
    Accepted,
    DecisionRequest,
    DecisionService,
    FindingHistory,
)
from jurat.matters.admission import AdmissionRequest
from jurat.matters.content import Receipt
from jurat.matters.decisions import Decision
from serve.gateway.documents import Reason
from serve.gateway.requests import Caller, Key, keyed_router


class BulkAcceptance(BaseModel, frozen=True, extra="forbid"):
    findings: list[UUID] = Field(min_length=1, max_length=20_000)
    reason: str = ""


class Acknowledgement(Reason, frozen=True):
    input_hash: str = Field(max_length=64)


def routes(decision_service: DecisionService) -> APIRouter:
    router = keyed_router("matters")

    @router.get("/matters/{matter}/findings/{finding}")
    async def read_finding(caller: Caller, matter: str, finding: UUID) -> FindingHistory:
        return await decision_service.history(caller, matter, finding)

    @router.post("/matters/{matter}/findings/{finding}/decisions", status_code=201)
    async def decide_finding(
        caller: Caller, matter: str, finding: UUID, body: DecisionRequest, key: Key = None
    ) -> Decision:
        return await decision_service.decide(caller, matter, finding, body, key)

    @router.post("/matters/{matter}/acceptances")
    async def accept_in_bulk(caller: Caller, matter: str, body: BulkAcceptance) -> Accepted:
        return await decision_service.accept(caller, matter, body.findings, body.reason)

    @router.post("/matters/{matter}/acknowledgements", status_code=204)
    async def acknowledge_gaps(caller: Caller, matter: str, body: Acknowledgement) -> None:
        await decision_service.acknowledge(caller, matter, body.input_hash, body.reason)

    @router.post("/matters/{matter}/admissions", status_code=201)
    async def admit(caller: Caller, matter: str, body: AdmissionRequest, key: Key = None) -> Receipt:
        return await decision_service.admit(caller, matter, body, key)

    return router
