"""Speaks one reply, a sentence at a time, while the rest of it is still being written."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from types import TracebackType
from typing import Self

from pydantic import BaseModel

from jurat.application.assistant.speech_failover import SpeechFailover
from jurat.assistant.events import TextEvent
from jurat.assistant.sentences import SpeechChunker, speakable
from jurat.infra.ids import RunId
from jurat.infra.tasks import stop
from jurat.models.speech.interface import SPOKEN_RATE, SpeechFailed

_PIECE_BYTES = 2 * SPOKEN_RATE
_MOST_CHARACTERS = 6000

Emit = Callable[[BaseModel | bytes], None]


@dataclass
class ReplySpeaker:
    """Speaks text as it is added. Its block exits once all is spoken, or at once on an exception."""

    speech: SpeechFailover | None
    run: RunId | None
    emit: Emit

    async def __aenter__(self) -> Self:
        self._sentences, self._queue = SpeechChunker(), asyncio.Queue[str | None]()
        self._speaking = asyncio.create_task(self._speak())
        return self

    async def __aexit__(self, kind: type[BaseException] | None, _: object, __: TracebackType | None) -> None:
        if kind:
            return await stop(self._speaking)
        self.pause()
        self._queue.put_nowait(None)
        return await self._speaking

    def add(self, text: str) -> None:
        for sentence in self._sentences.add(text):
            self._queue.put_nowait(sentence)

    def pause(self) -> None:
        for sentence in self._sentences.finish():
            self._queue.put_nowait(sentence)

    async def begin_again(self) -> None:
        await stop(self._speaking)
        await self.__aenter__()

    async def _speak(self) -> None:
        room = _MOST_CHARACTERS
        while self.speech and (sentence := await self._queue.get()) is not None:
            if not (words := speakable(sentence)):
                continue
            try:
                if (room := room - len(words)) < 0:
                    raise SpeechFailed(
                        f"Only the first {_MOST_CHARACTERS:,} characters of a reply are spoken."
                    )
                audio = await self.speech.speak(words, self.run)
            except SpeechFailed as error:
                # Skipping this sentence could change what the reply means, so speech stops here.
                return self.emit(TextEvent(type="unspoken", text=str(error)))
            self.emit(TextEvent(type="speech", text=words))
            for at in range(0, len(audio), _PIECE_BYTES):
                self.emit(audio[at : at + _PIECE_BYTES])
        return None
