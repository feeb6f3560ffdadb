"""For operators: how the platform is doing, across tenants. None of it shows a tenant's text."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any
from uuid import UUID

from fastapi import APIRouter
from pydantic import BaseModel

from jurat.infra import jobs
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.models.chat import providers
from jurat.models.chat.connection_check import AddedProvider, ConnectionChecker
from jurat.models.chat.providers import Registry
from jurat.models.chat.specs import ProviderSpec
from jurat.runtime import runs
from jurat.runtime.states import RunStatus
from jurat.security import guardrails
from jurat.tenancy import operators, spaces
from serve.gateway.health import Check, Service, run_checks
from serve.gateway.models import WantsCheck
from serve.gateway.requests import Paged, Person, operator_router


class Overview(BaseModel, frozen=True):
    version: str
    dashboard: str | None
    services: list[Service]
    tenants: int
    users: int
    runs_of_last_day: dict[str, int]


def routes(
    database: Database,
    keyring: Keyring,
    checker: ConnectionChecker,
    checks: Mapping[str, Check],
    dashboard: str | None,
) -> APIRouter:
    router = operator_router("operator")

    @router.get("/overview")
    async def read_overview() -> Overview:
        services = await run_checks(checks)
        async with database.statement() as system:
            return Overview(
                version=version("jurat"),
                dashboard=dashboard,
                services=services,
                runs_of_last_day=await runs.counts_of_last_day(system),
                **vars(await operators.census(system)),
            )

    @router.get("/runs")
    async def list_all_runs(paging: Paged, status: RunStatus | None = None) -> Page[runs.OperatorRunView]:
        async with database.statement() as system:
            return await runs.of_all_tenants(system, paging, status and status.value)

    @router.get("/jobs")
    async def list_dead_jobs(paging: Paged) -> Page[jobs.DeadJob]:
        """Lists the background jobs that keep failing, each with its last error."""
        async with database.statement() as system:
            return await jobs.dead(system, paging)

    @router.post("/jobs/{job}/retry", status_code=204)
    async def retry_dead_job(who: Person, job: UUID) -> None:
        """Runs a dead job again at once."""
        async with operators.changing(database, who.account.id, "job.retried", job=job) as system:
            await jobs.retry(system, job)

    @router.get("/models")
    async def list_shared_models() -> Page[providers.ListedProvider]:
        async with database.statement() as system:
            return Page([it.shown_to(None) for it in await Registry(system, keyring, None).all()], None)

    @router.post("/models", status_code=201)
    async def add_shared_model(who: Person, body: ProviderSpec, check: WantsCheck = True) -> AddedProvider:
        """Adds or replaces a model provider that every tenant may call, and makes a test call to it."""
        async with operators.changing(
            database, who.account.id, "shared_model.added", model=body.name
        ) as system:
            provider = await Registry(system, keyring, None).put(body)
        return await checker.added(provider, check)

    @router.patch("/models/{name}")
    async def edit_shared_model(
        who: Person, name: str, body: dict[str, Any], check: WantsCheck = True
    ) -> AddedProvider:
        """Changes the given fields of a shared model, and makes a test call to it."""
        async with operators.changing(database, who.account.id, "shared_model.changed", model=name) as system:
            provider = await Registry(system, keyring, None).edit(name, body)
        return await checker.added(provider, check)

    @router.delete("/models/{name}", status_code=204)
    async def remove_shared_model(who: Person, name: str) -> None:
        async with operators.changing(database, who.account.id, "shared_model.removed", model=name) as system:
            await Registry(system, keyring, None).remove(name)

    @router.get("/tenants/{tenant}/spaces")
    async def list_tenants_spaces(tenant: str, paging: Paged) -> Page[spaces.Space]:
        async with operators.inside(database, tenant) as tx:
            return await spaces.among(tx, None, paging)

    @router.get("/tenants/{tenant}/guardrail-events")
    async def list_tenants_guardrail_events(tenant: str, paging: Paged) -> Page[guardrails.GuardrailEvent]:
        async with operators.inside(database, tenant) as tx:
            return await guardrails.listed(tx, paging)

    return router
