"""The caller's runner, its socket, and the tenant's policy for runners."""

from fastapi import APIRouter, WebSocket

from jurat.application.runners.connection import RunnerConnections
from jurat.effects.runners import presence
from jurat.effects.runners.presence import RunnerStatus
from jurat.effects.runners.protocol import RunnerPolicy
from jurat.security import Action
from serve.gateway.requests import Reading, Writing, keyed_router
from serve.gateway.sockets import served


def routes() -> APIRouter:
    router = keyed_router("runner")

    @router.get("/runner")
    async def read_runner(auth: Reading) -> RunnerStatus | None:
        """Returns the status of the caller's runner, or null if they have never connected one."""
        return await presence.of(auth)

    @router.get("/runner-policy")
    async def read_runner_policy(auth: Reading) -> RunnerPolicy:
        auth.authorize(Action.READ)
        return await presence.policy(auth.tx)

    @router.put("/runner-policy")
    async def set_runner_policy(auth: Writing, body: RunnerPolicy) -> RunnerPolicy:
        return await presence.set_policy(auth, body)

    return router


def socket_routes(runner_connections: RunnerConnections) -> APIRouter:
    router = APIRouter()

    @router.websocket("/v1/runner/socket")
    async def connect(socket: WebSocket) -> None:
        await served(socket, runner_connections.serve)

    return router
