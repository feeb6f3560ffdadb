"""The tenant's model providers, their health, and what they have used."""

from datetime import datetime
from uuid import UUID

from fastapi import APIRouter

from jurat.infra.ids import RunId
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.models.chat import providers, settings, usage
from jurat.models.chat.specs import ProviderKey, ProviderSpec
from serve.gateway.requests import Key, Reading, Writing, keyed_router


def routes(keyring: Keyring) -> APIRouter:
    router = keyed_router("models")

    @router.post("/models", status_code=201)
    async def add_model(auth: Writing, body: ProviderSpec, key: Key = None) -> providers.ListedProvider:
        """Adds a provider, or replaces the one of that name."""
        return await providers.add(auth, keyring, body, key)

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
