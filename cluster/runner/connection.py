"""The runner's connection: outward, and made again whenever it drops."""

import asyncio
import hashlib
import shutil
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs
from pydantic import TypeAdapter
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from cluster.local import instances
from cluster.local.sandbox_setup import bubblewrap
from cluster.runner.calls import CallHandler, Permissions
from cluster.runner.commands import Shell
from cluster.runner.consent import Consent, on_one_line
from cluster.runner.folders import Folders
from cluster.runner.journal import RunnerJournal
from jurat.client import ApiError
from jurat.client.connection import socket_options
from jurat.effects.runners.protocol import (
    BEAT_S,
    SILENCE_S,
    Beat,
    Hello,
    Pushed,
    RunnerReply,
    RunnerRequest,
    ToRunner,
    Withdrawal,
)
from jurat.infra.errors import Unavailable
from jurat.infra.settings import MEGABYTE, Settings
from jurat.infra.tasks import stop, until_one_ends

_TO_RUNNER: TypeAdapter[ToRunner] = TypeAdapter(ToRunner)
_LONGEST_PAUSE_S = 10


class Runner:
    def __init__(
        self, allowed: Sequence[Path], permissions: Permissions, consent: Consent, say: Callable[[str], None]
    ) -> None:
        settings, self._state = Settings(), platformdirs.user_state_path("jurat")
        private = [self._state, settings.data, settings.cache, *(Path(it.data) for it in instances.running())]
        self._folders = Folders(allowed, private)
        program = None
        if permissions.exec:
            program = settings.bubblewrap or shutil.which("bwrap") or bubblewrap(settings.cache, say)
        self._shell = Shell(Path(program) if program else None, self._folders.allowed)
        self._permissions = permissions
        self._consent = consent
        self._say = say
        self._pause = 0.0

    async def serve(self, url: str, owner: str, credential: Callable[[], str]) -> None:
        """Serves until it is cancelled, or refused for good. Each `owner` has a journal on this computer."""
        journal = RunnerJournal(self._state / "runners" / hashlib.sha256(owner.encode()).hexdigest()[:32])
        handler = CallHandler(self._folders, self._permissions, self._shell, journal, self._consent)
        is_confined = self._shell.is_confined
        hello = Hello(
            journal=journal.id, computer=socket.gethostname(), confined=is_confined, **vars(self._permissions)
        )
        if self._permissions.exec and not is_confined:
            self._say("Commands cannot be confined here, so one that you confirm has all of your rights.")
        try:
            while True:
                try:
                    options = socket_options(url, "/v1/runner/socket", await asyncio.to_thread(credential))
                    options |= {"ping_interval": BEAT_S, "ping_timeout": SILENCE_S, "close_timeout": 1}
                    async with connect(**options, max_size=8 * MEGABYTE) as connection:
                        await connection.send(hello.model_dump_json())
                        await until_one_ends(
                            self._send_heartbeats(connection), self._listen(connection, handler)
                        )
                except (OSError, WebSocketException, Unavailable) as error:
                    if not self._pause:
                        self._say(f"Not connected ({error or type(error).__name__}). Trying again…")
                self._pause = min(2 * self._pause or 0.25, _LONGEST_PAUSE_S)
                await asyncio.sleep(self._pause)
        finally:
            await handler.close()
            journal.close()

    async def _send_heartbeats(self, connection: ClientConnection) -> None:
        while True:
            await asyncio.sleep(BEAT_S)
            # The listener must be the one to end, since the reason may be in a message still unread.
            with suppress(WebSocketException):
                await connection.send(Beat().model_dump_json())

    async def _listen(self, connection: ClientConnection, handler: CallHandler) -> None:
        replying: set[asyncio.Task[None]] = set()
        is_first = True
        try:
            while True:
                message = _TO_RUNNER.validate_json(await connection.recv())
                if isinstance(message, RunnerRequest):
                    replying.add(
                        task := asyncio.create_task(self._reply(connection, message, handler.take(message)))
                    )
                    task.add_done_callback(replying.discard)
                elif isinstance(message, Withdrawal):
                    handler.withdraw(message.key)
                elif isinstance(message, Pushed):
                    if is_first:
                        self._say(
                            f"Connected. Your agents may use {', '.join(map(str, self._folders.allowed))}."
                        )
                    handler.policy, self._pause, is_first = message.policy, 0, False
                else:
                    raise (Unavailable if message.retryable else ApiError)(message.detail)
        finally:
            await stop(*replying)

    async def _reply(
        self, connection: ClientConnection, call: RunnerRequest, coming: Awaitable[RunnerReply]
    ) -> None:
        reply = await coming
        if call.operation:
            subject = call.arguments.get("command") or call.arguments.get("path") or "the allowed folders"
            self._say(on_one_line(f"{call.operation} {subject}: {reply.detail or reply.ending}"))
        with suppress(WebSocketException):
            await connection.send(reply.model_copy(update={"id": call.id}).model_dump_json())
