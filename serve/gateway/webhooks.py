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
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Paged, keyed_router


def routes(access: AccessControl, keyring: Keyring) -> APIRouter:
    router = keyed_router("callbacks")

    @router.put("/callbacks/{name}")
    async def subscribe(caller: Caller, name: str, body: CallbackSubscription) -> CallbackWithSecret:
        async with access.writing(caller) as auth:
            return await webhooks.subscribe(auth, keyring, name, body)

    @router.delete("/callbacks/{name}", status_code=204)
    async def unsubscribe(caller: Caller, name: str) -> None:
        async with access.writing(caller) as auth:
            await webhooks.remove(auth, name)

    @router.get("/callbacks")
    async def list_callbacks(caller: Caller, window: Paged) -> Page[Callback]:
        async with access.reading(caller) as auth:
            return await webhooks.listed(auth, window)

    @router.get("/deliveries")
    async def list_deliveries(caller: Caller, window: Paged) -> Page[NotificationDelivery]:
        async with access.reading(caller) as auth:
            return await webhooks.deliveries(auth, window)

    return router
