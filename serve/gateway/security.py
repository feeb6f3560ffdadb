"""The policy, the audit log and the guardrails' events."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query
from fastapi.responses import PlainTextResponse, StreamingResponse
from pydantic import BaseModel

from jurat.application import audit_log
from jurat.infra.database import Database, Transaction
from jurat.infra.pagination import Page
from jurat.security import Action, Principal, Role, cedar, guardrails, policies
from jurat.security.audit_signer import AuditSigner
from jurat.security.authority import Authority
from jurat.security.policies import Policy, PolicyVersion
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Paged, Replaces, keyed_router


class PublicKey(BaseModel, frozen=True):
    ed25519: str


def routes(database: Database, access: AccessControl, authority: Authority, signer: AuditSigner) -> APIRouter:
    router = keyed_router("security")

    @asynccontextmanager
    async def entitled(principal: Principal, action: Action) -> AsyncIterator[Transaction]:
        async with access.reading(principal) as auth:
            # An owner whom the policy forbids everything must still be able to read it.
            is_mending = action is Action.READ and auth.principal.role is Role.OWNER
            auth.authorize(Action.MANAGE_POLICY if is_mending else action)
            yield auth.tx

    @router.get("/policy")
    async def read_policy(caller: Caller) -> PolicyVersion:
        async with entitled(caller, Action.READ) as tx:
            return await policies.current(tx)

    @router.put("/policy")
    async def replace_policy(caller: Caller, body: Policy, replaces: Replaces = None) -> PolicyVersion:
        return await authority.replace_policy(caller, body, replaces)

    @router.get("/policy/versions")
    async def list_policies(caller: Caller, paging: Paged) -> Page[PolicyVersion]:
        async with entitled(caller, Action.READ) as tx:
            return await policies.history(tx, paging)

    @router.get("/policy/schema", response_class=PlainTextResponse)
    async def read_policy_schema() -> str:
        """Returns the Cedar schema, and the built-in rules that a tenant's rules can only tighten."""
        return f"{cedar.SCHEMA}\n{cedar.FLOOR}"

    @router.get("/audit")
    async def list_audit(
        caller: Caller,
        paging: Paged,
        event: Annotated[str | None, Query(description="An event, or its beginning.")] = None,
        subject: UUID | None = None,
    ) -> Page[audit_log.NamedAuditEntry]:
        return await audit_log.listed(database, access, caller, paging, event, subject)

    @router.get("/audit/export", response_class=StreamingResponse)
    async def export_audit(caller: Caller) -> StreamingResponse:
        async with access.writing(caller) as auth:
            auth.authorize(Action.READ_AUDIT)
            await auth.audit("audit.exported", caller.tenant_id)
        return StreamingResponse(signer.export(caller.tenant_id), media_type="application/jsonl")

    @router.get("/audit/key")
    async def read_audit_key(caller: Caller) -> PublicKey:
        async with entitled(caller, Action.READ_AUDIT):
            return PublicKey(ed25519=signer.key(caller.tenant_id).public_key().public_bytes_raw().hex())

    @router.get("/guardrail-events")
    async def list_guardrail_events(caller: Caller, paging: Paged) -> Page[guardrails.GuardrailEvent]:
        async with entitled(caller, Action.READ_AUDIT) as tx:
            return await guardrails.listed(tx, paging)

    return router
