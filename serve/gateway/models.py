"""The tenant's model providers, their health, and what they have used."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Header

from jurat.infra.ids import RunId
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.models.chat import providers, settings, usage
from jurat.models.chat.specs import ProviderKey, ProviderSpec
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, keyed_router


def routes(access: AccessControl, keyring: Keyring) -> APIRouter:
    router = keyed_router("models")

    @router.post("/models", status_code=201)
    async def add_model(
        caller: Caller, body: ProviderSpec, idempotency_key: Annotated[str | None, Header()] = None
    ) -> providers.ListedProvider:
        """Adds a provider, or replaces the one of that name."""
        async with access.writing(caller) as auth:
            return await providers.add(auth, keyring, body, idempotency_key)

    @router.get("/providers")
    async def list_providers(caller: Caller) -> Page[providers.ListedProvider]:
        """Lists the model providers in the order in which they are tried."""
        async with access.reading(caller) as auth:
            return Page(await providers.listed(auth), None)

    @router.put("/providers/{name}/key")
    async def rotate_provider_key(caller: Caller, name: str, body: ProviderKey) -> providers.ListedProvider:
        async with access.writing(caller) as auth:
            return await providers.rotate(auth, keyring, name, body.api_key)

    @router.delete("/providers/{name}", status_code=204)
    @router.delete("/models/{name}", status_code=204, include_in_schema=False)
    async def remove_provider(caller: Caller, name: str) -> None:
        async with access.writing(caller) as auth:
            await providers.remove(auth, keyring, name)

    @router.get("/model-settings")
    async def read_model_settings(caller: Caller) -> settings.ModelSettings:
        async with access.reading(caller) as auth:
            return await settings.current(auth)

    @router.put("/model-settings")
    async def change_model_settings(caller: Caller, body: settings.ModelSettings) -> settings.ModelSettings:
        """Chooses whether the tenant's prompts may go to the operator's models."""
        async with access.writing(caller) as auth:
            return await settings.change(auth, body)

    @router.get("/usage/models")
    async def total_model_usage(
        caller: Caller, since: datetime | None = None, run: UUID | None = None
    ) -> Page[usage.Total]:
        async with access.reading(caller) as auth:
            return Page(await usage.totals(auth, since, RunId(run) if run else None), None)

    return router
