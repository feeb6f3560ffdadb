"""Webhook subscriptions."""

from fastapi import APIRouter

from jurat.application.notifications import webhooks
from jurat.application.notifications.webhooks import (
    Callback,
    CallbackSubscription,
    NotificationDelivery,
    Subscribed,
)
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.tenancy import Gate
from serve.gateway.requests import Caller, Paged, keyed_router


def routes(gate: Gate, keyring: Keyring) -> APIRouter:
    router = keyed_router("callbacks")

    @router.put("/callbacks/{name}")
    async def subscribe(caller: Caller, name: str, body: CallbackSubscription) -> Subscribed:
        async with gate.writing(caller) as acting:
            return await webhooks.subscribe(acting, keyring, name, body)

    @router.delete("/callbacks/{name}", status_code=204)
    async def unsubscribe(caller: Caller, name: str) -> None:
        async with gate.writing(caller) as acting:
            await webhooks.remove(acting, name)

    @router.get("/callbacks")
    async def list_callbacks(caller: Caller, window: Paged) -> Page[Callback]:
        async with gate.reading(caller) as acting:
            return await webhooks.listed(acting, window)

    @router.get("/deliveries")
    async def list_deliveries(caller: Caller, window: Paged) -> Page[NotificationDelivery]:
        async with gate.reading(caller) as acting:
            return await webhooks.deliveries(acting, window)

    return router
