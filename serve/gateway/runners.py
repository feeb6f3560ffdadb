"""The caller's runner, its socket, and the tenant's policy for runners."""

from fastapi import APIRouter, WebSocket

from jurat.application.runners.connection import RunnerConnections
from jurat.effects.runners import presence
from jurat.effects.runners.presence import RunnerStatus
from jurat.effects.runners.protocol import RunnerPolicy
from jurat.security import Action
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, keyed_router
from serve.gateway.sockets import served


def routes(access: AccessControl) -> APIRouter:
    router = keyed_router("runner")

    @router.get("/runner")
    async def read_runner(caller: Caller) -> RunnerStatus | None:
        """Returns the status of the caller's runner, or null if they have never connected one."""
        async with access.reading(caller) as auth:
            return await presence.of(auth)

    @router.get("/runner-policy")
    async def read_runner_policy(caller: Caller) -> RunnerPolicy:
        async with access.reading(caller) as auth:
            auth.authorize(Action.READ)
            return await presence.policy(auth.tx)

    @router.put("/runner-policy")
    async def set_runner_policy(caller: Caller, body: RunnerPolicy) -> RunnerPolicy:
        async with access.writing(caller) as auth:
            return await presence.set_policy(auth, body)

    return router


def socket_routes(runner_connections: RunnerConnections) -> APIRouter:
    router = APIRouter()

    @router.websocket("/v1/runner/socket")
    async def tend(socket: WebSocket) -> None:
        await served(socket, runner_connections.tend)

    return router
