"""The gateway's end of a runner's WebSocket."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import dataclass
from uuid import UUID, uuid4

from pydantic import TypeAdapter

from jurat.application.websocket import Socket, parsed
from jurat.effects.executor import DOUBT_TOPIC
from jurat.effects.runners import presence, relay
from jurat.effects.runners.protocol import SILENCE_S, FromRunner, Hello, Pushed, RunnerReply, Withdrawal
from jurat.infra.database import Database
from jurat.infra.errors import Conflict, Unavailable
from jurat.infra.signals import Signals
from jurat.infra.tasks import shielded, until_one_ends
from jurat.security import Action, Principal, authorize
from jurat.tenancy import AccessControl

_HELLO = TypeAdapter(Hello)
_FROM_RUNNER: TypeAdapter[FromRunner] = TypeAdapter(FromRunner)


async def _next(socket: Socket) -> str | bytes:
    try:
        return await asyncio.wait_for(socket.receive(), SILENCE_S)
    except TimeoutError:
        raise Unavailable(f"The runner was silent for {SILENCE_S} s.") from None


@dataclass
class RunnerConnections:
    database: Database
    access: AccessControl
    signals: Signals

    async def serve(self, principal: Principal, socket: Socket) -> None:
        hello, connection = parsed(_HELLO, await _next(socket)), uuid4()
        async with self.access.writing(principal) as auth:
            await presence.connect(auth, connection, hello)
        self.signals.hint([DOUBT_TOPIC])
        try:
            await until_one_ends(
                self._push(principal, socket, connection), self._pull(principal, socket, connection)
            )
        finally:
            await shielded(self._leave(principal, connection))

    async def _leave(self, principal: Principal, connection: UUID) -> None:
        with suppress(Unavailable):
            async with self.database.tenant(principal.tenant_id) as tx:
                await presence.disconnect(tx, connection)

    async def _push(self, principal: Principal, socket: Socket, connection: UUID) -> None:
        pushed = None
        async with aclosing(self.signals.wakeups(relay.topic_of(connection))) as wakeups:
            async for _ in wakeups:
                async with self.access.writing(principal) as auth:
                    auth.authorize(Action.WRITE)
                    policy, calls = await presence.policy(auth.tx), await relay.take(auth.tx, connection)
                    withdrawn = await relay.withdrawn(auth.tx, connection)
                if policy != pushed:
                    await socket.send(Pushed(policy=(pushed := policy)))
                for message in (*calls, *(Withdrawal(key=it) for it in withdrawn)):
                    await socket.send(message)

    async def _pull(self, principal: Principal, socket: Socket, connection: UUID) -> None:
        while True:
            message = parsed(_FROM_RUNNER, await _next(socket))
            principal = await self.access.holder(principal.tenant_id, principal.key_id, principal.login)
            authorize(principal, principal.epoch, Action.WRITE, None)
            async with self.database.tenant(principal.tenant_id) as tx:
                if not await presence.renew(tx, connection):
                    raise Conflict("Another runner of yours has connected, and has taken this one's place.")
                if isinstance(message, RunnerReply):
                    await relay.answer(tx, connection, message)
            if isinstance(message, RunnerReply):
                self.signals.hint([relay.topic_of(message.id)])
