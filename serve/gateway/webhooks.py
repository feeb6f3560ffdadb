"""Webhook subscriptions."""

from fastapi import APIRouter

from jurat.application.notifications import webhooks
from jurat.application.notifications.webhooks import (
    Callback,
    CallbackSubscription,
    CallbackWithSecret,
    NotificationDelivery,
)
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from serve.gateway.requests import Paged, Reading, Writing, keyed_router


def routes(keyring: Keyring) -> APIRouter:
    router = keyed_router("callbacks")

    @router.put("/callbacks/{name}")
    async def subscribe(auth: Writing, name: str, body: CallbackSubscription) -> CallbackWithSecret:
        return await webhooks.subscribe(auth, keyring, name, body)

    @router.delete("/callbacks/{name}", status_code=204)
    async def unsubscribe(auth: Writing, name: str) -> None:
        await webhooks.remove(auth, name)

    @router.get("/callbacks")
    async def list_callbacks(auth: Reading, paging: Paged) -> Page[Callback]:
        return await webhooks.listed(auth, paging)

    @router.get("/deliveries")
    async def list_deliveries(auth: Reading, paging: Paged) -> Page[NotificationDelivery]:
        return await webhooks.deliveries(auth, paging)

    return router
