"""WebSockets. A refusal is a last message, since a browser is not shown why a handshake failed."""

import json
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel

from jurat.application.websocket import Serving
from jurat.infra.errors import JuratError, TooLarge
from jurat.infra.settings import MEGABYTE
from serve.gateway.authentication import Authenticator
from serve.gateway.problems import Problem

MAX_MESSAGE_MB = 1


class _WebSocketAdapter:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        content: str | bytes = message.get("text") or message.get("bytes") or b""
        if len(content) > MAX_MESSAGE_MB * MEGABYTE:
            raise TooLarge(f"A message may have at most {MAX_MESSAGE_MB} MB.")
        return content

    async def send(self, message: BaseModel | bytes | JuratError) -> None:
        try:
            if isinstance(message, bytes):
                await self._socket.send_bytes(message)
            elif isinstance(message, JuratError):
                problem = Problem.from_error(message).model_dump(
                    include={"status", "code", "detail", "retryable"}
                )
                await self._socket.send_text(json.dumps({"type": "problem", **problem}))
            else:
                await self._socket.send_text(message.model_dump_json())
        except RuntimeError as closed:
            raise WebSocketDisconnect from closed


async def served(socket: WebSocket, serving: Serving) -> None:
    """Authenticates and serves a socket. No cookie is a credential, so another site's page gains nothing."""
    authenticator: Authenticator = socket.app.state.authenticator
    adapter = _WebSocketAdapter(socket)
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await serving(await authenticator.admit(socket), adapter)
        except JuratError as error:
            await adapter.send(error)
            await socket.close(1013 if error.retryable else 1008)
