"""The tenant's model providers, their health, and what they have used."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Query

from jurat.infra.ids import RunId
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.models.chat import providers, settings, usage
from jurat.models.chat.connection_check import AddedProvider, ConnectionCheck, ConnectionChecker
from jurat.models.chat.specs import ProviderKey, ProviderSpec
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Key, Reading, Writing, keyed_router

WantsCheck = Annotated[bool, Query(description="Whether to make a test call.")]


def routes(access: AccessControl, keyring: Keyring, checker: ConnectionChecker) -> APIRouter:
    router = keyed_router("models")

    @router.post("/models", status_code=201)
    async def add_model(
        caller: Caller, body: ProviderSpec, key: Key = None, check: WantsCheck = True
    ) -> AddedProvider:
        """Adds a provider, or replaces the one of that name, and makes a test call to it."""
        async with access.writing(caller) as auth:
            provider = await providers.add(auth, keyring, body, key)
        return await checker.added(provider, check)

    @router.patch("/providers/{name}")
    async def edit_provider(
        caller: Caller, name: str, body: dict[str, Any], check: WantsCheck = True
    ) -> AddedProvider:
        """Changes the given fields of a provider, and makes a test call. Null resets a field."""
        async with access.writing(caller) as auth:
            provider = await providers.edit(auth, keyring, name, body)
        return await checker.added(provider, check)

    @router.post("/providers/{name}/check")
    async def check_provider(caller: Caller, name: str) -> ConnectionCheck:
        """Makes a test call to one of the tenant's own providers."""
        async with access.reading(caller) as auth:
            provider = await providers.own(auth, keyring, name)
        return await checker.check(provider)

    @router.get("/providers")
    async def list_providers(auth: Reading) -> Page[providers.ListedProvider]:
        """Lists the model providers in the order in which they are tried."""
        return Page(await providers.listed(auth), None)

    @router.put("/providers/{name}/key")
    async def rotate_provider_key(auth: Writing, name: str, body: ProviderKey) -> providers.ListedProvider:
        return await providers.rotate(auth, keyring, name, body.api_key)

    @router.delete("/providers/{name}", status_code=204)
    @router.delete("/models/{name}", status_code=204, include_in_schema=False)
    async def remove_provider(auth: Writing, name: str) -> None:
        await providers.remove(auth, keyring, name)

    @router.get("/model-settings")
    async def read_model_settings(auth: Reading) -> settings.ModelSettings:
        return await settings.current(auth)

    @router.put("/model-settings")
    async def change_model_settings(auth: Writing, body: settings.ModelSettings) -> settings.ModelSettings:
        """Chooses whether the tenant's prompts may go to the operator's models."""
        return await settings.change(auth, body)

    @router.get("/usage/models")
    async def total_model_usage(
        auth: Reading, since: datetime | None = None, run: UUID | None = None
    ) -> Page[usage.Total]:
        return Page(await usage.totals(auth, since, RunId(run) if run else None), None)

    return router
