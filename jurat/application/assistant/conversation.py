"""One user's WebSocket to their assistant. It handles one turn or one announcement at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass

from pydantic import BaseModel, TypeAdapter

from jurat.application.assistant.announcements import Announcer, PendingAnnouncement
from jurat.application.assistant.graphs import TurnMode
from jurat.application.assistant.reply_stream import reply_of
from jurat.application.assistant.speech_failover import SpeechBackends, SpeechFailover
from jurat.application.assistant.speech_synthesis import ReplySpeaker
from jurat.application.assistant.turns import TurnService
from jurat.application.runs.event_stream import RunEventStream
from jurat.application.runs.service import RunService
from jurat.application.websocket import Socket, parsed
from jurat.assistant.events import (
    FromUser,
    Pause,
    Say,
    SetSpeech,
    Signal,
    TextDelta,
    TextEvent,
    TextReset,
    TurnEnded,
)
from jurat.assistant.vad import LONGEST_S, UtteranceDetector, too_long
from jurat.infra.errors import JuratError, TooFast, TooLarge, Unavailable
from jurat.infra.ids import RunId
from jurat.infra.tasks import stop, until_one_ends
from jurat.models.speech.recordings import BYTES_A_SECOND, Recording
from jurat.security import Action, Principal, authorize
from jurat.security.rate_limits import RateLimiter
from jurat.tenancy import AccessControl

log = logging.getLogger(__name__)

TURNS_A_MINUTE = 120
_NEWS_S = 2
_MOST_UNSENT = 20_000
_FROM_USER: TypeAdapter[FromUser] = TypeAdapter(FromUser)


@dataclass(frozen=True)
class AssistantService:
    access: AccessControl
    run_service: RunService
    event_stream: RunEventStream
    turns: TurnService
    rates: RateLimiter
    backends: SpeechBackends

    async def converse(self, principal: Principal, line: Socket, *, announces: bool) -> None:
        authorize(principal, principal.epoch, Action.WRITE, None)
        await _Conversation(self, principal, line).hold(announces)


class _Conversation:
    def __init__(self, parts: AssistantService, principal: Principal, line: Socket) -> None:
        self._parts = parts
        self._principal = principal
        self._line = line
        self._speech = SpeechFailover(parts.access, parts.run_service, parts.backends, principal)
        self._announcer = Announcer(parts.access, parts.run_service, principal)
        self._ear = UtteranceDetector(self._on_utterance)
        self._unsent: asyncio.Queue[BaseModel | bytes | JuratError] = asyncio.Queue()
        self._tell = self._unsent.put_nowait
        self._is_aloud = False
        self._doing: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._hearing: asyncio.Task[str] | None = None
        self._recordings: list[Recording] = []
        self._run: RunId | None = None
        self._warming: asyncio.Task[None] | None = None

    async def hold(self, announces: bool) -> None:
        """Serves the socket until it closes. An unfinished turn goes on, and the session keeps its reply."""
        news = await self._announcer.news() if announces else None
        self._tell(Signal(type="ready"))
        try:
            await until_one_ends(self._listen(), self._send(), self._keep_watch(news))
        finally:
            await stop(*self._tasks, *filter(None, [self._hearing]))

    async def _send(self) -> None:
        while True:
            await self._line.send(await self._unsent.get())

    async def _listen(self) -> None:
        while self._unsent.qsize() < _MOST_UNSENT:
            message = await self._line.receive()
            try:
                if isinstance(message, bytes):
                    self._ear.hear(message)
                else:
                    self._obey(parsed(_FROM_USER, message))
            except JuratError as error:
                if isinstance(error, TooLarge):
                    self._interrupt()
                self._tell(error)
        raise TooFast("The replies on this socket are not being read.")

    def _obey(self, order: FromUser) -> None:
        if isinstance(order, Say):
            self._interrupt()
            self._doing = self._spawn(lambda: self._answer(order.text, TurnMode.TYPED))
        elif isinstance(order, SetSpeech):
            self._is_aloud = order.on
        elif order.type == "interrupt":
            self._interrupt()
        else:
            {"start": self._ear.start, "listen": self._ear.listen, "stop": self._ear.stop}[order.type]()
            self._warming = self._warming or self._spawn(self._warm)

    def _on_utterance(self, recording: Recording) -> None:
        """Starts a turn from an utterance, joined to any earlier one that is still being transcribed."""
        self._recordings = [*(self._recordings if self._hearing else ()), recording]
        if sum(len(it.audio) for it in self._recordings) > LONGEST_S * BYTES_A_SECOND:
            raise too_long()
        earlier, self._hearing = self._hearing, None
        self._interrupt()
        self._tell(Signal(type="hearing"))
        self._hearing = hearing = asyncio.create_task(self._transcribe(recording, earlier))
        self._doing = self._spawn(lambda: self._hear(hearing))

    def _interrupt(self) -> None:
        for task in filter(None, [self._doing, self._hearing]):
            task.cancel()
        self._hearing = None
        if run := self._run:
            self._run = None
            self._spawn(lambda: self._cancel(run))
        # Sent even when no turn is running, since audio is sent faster than it is played.
        self._tell(Signal(type="interrupted"))

    def _spawn(self, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def reported() -> None:
            try:
                await work()
            except JuratError as error:
                self._tell(error)
            except Exception:
                log.exception("A turn failed")
                self._tell(JuratError("Jurat failed. The operator's log has the details."))

        self._tasks.add(task := asyncio.create_task(reported()))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _warm(self) -> None:
        with suppress(JuratError):
            await self._speech.warm()

    async def _cancel(self, run: RunId) -> None:
        await self._parts.run_service.cancel(self._principal, run)

    async def _count(self) -> None:
        who = f"turns:{self._principal.tenant_id}:{self._principal.user_id}"
        await self._parts.rates.admit(who, TURNS_A_MINUTE, "turns of one user")

    async def _transcribe(self, recording: Recording, earlier: asyncio.Task[str] | None) -> str:
        """Transcribes after any earlier part, and fails if that did: the rest alone could mislead."""
        try:
            await self._count()
            before = f"{await earlier} " if earlier else ""
        finally:
            if earlier:
                earlier.cancel()

        def on_partial(text: str) -> None:
            self._tell(TextEvent(type="partial", text=before + text))

        return (before + await self._speech.transcribe(recording, on_partial)).strip()

    async def _hear(self, hearing: asyncio.Task[str]) -> None:
        try:
            text = await asyncio.shield(hearing)
        finally:
            if self._hearing is hearing and hearing.done():
                self._hearing = None
        self._tell(TextEvent(type="transcript", text=text))
        if text:
            await self._answer(text, TurnMode.SPOKEN)
        else:
            self._tell(TurnEnded())

    async def _start(self, text: str, mode: TurnMode) -> RunId:
        """Starts a turn's run, and cancels it if an interruption comes while it is being created."""
        starting = asyncio.ensure_future(self._parts.turns.start(self._principal, text, mode))

        async def undo() -> None:
            await self._cancel(await starting)

        try:
            return await asyncio.shield(starting)
        except asyncio.CancelledError:
            self._spawn(undo)
            raise

    async def _answer(self, text: str, mode: TurnMode) -> None:
        if mode is TurnMode.TYPED:
            await self._count()
        run = self._run = await self._start(text, mode)
        speech = self._speech if mode is TurnMode.SPOKEN or self._is_aloud else None
        pieces = reply_of(self._parts.run_service, self._parts.event_stream, self._principal, run)
        async with aclosing(pieces), ReplySpeaker(speech, run, self._tell) as speaker:
            while not isinstance(piece := await anext(pieces), TurnEnded):
                if isinstance(piece, Pause):
                    speaker.pause()
                    continue
                if isinstance(piece, TextReset):
                    await speaker.begin_again()
                self._tell(piece)
                if isinstance(piece, TextDelta | TextReset):
                    speaker.add(piece.text)
            self._run = None
            self._announcer.watch(run, piece.status or "")
        self._tell(piece)

    async def _keep_watch(self, news: list[PendingAnnouncement] | None) -> None:
        """Polls for announcements, and ends the conversation when its key or login is revoked."""
        while True:
            with suppress(Unavailable):
                for each in news or ():
                    await self._announce(each)
            await asyncio.sleep(_NEWS_S)
            news = news and []
            with suppress(Unavailable):
                was = self._principal
                now = await self._parts.access.holder(was.tenant_id, was.key_id, was.login)
                authorize(now, now.epoch, Action.WRITE, None)
                news = None if news is None else await self._announcer.news()

    async def _announce(self, news: PendingAnnouncement) -> None:
        async def say() -> None:
            speech = self._speech if self._is_aloud else None
            async with ReplySpeaker(speech, news.announcement.run, self._tell) as speaker:
                speaker.add(news.announcement.text)

        while self._doing and not self._doing.done():
            await asyncio.wait([self._doing])
        self._tell(news.announcement)
        self._doing = self._spawn(say)
        await self._announcer.heard(news)
