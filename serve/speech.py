"""The local speech models. They have no replica until someone speaks."""

import asyncio
from typing import TYPE_CHECKING

from jurat.infra.settings import load_settings
from jurat.models.speech.interface import Language
from jurat.models.speech.local import Piper, Whisper
from jurat.models.speech.recordings import BYTES_A_SECOND
from serve.replicas import listen_on_own_address


class Recognizer:
    def __init__(self) -> None:
        """Loads no model: one that cannot be fetched must fail a call, and not the application."""
        listen_on_own_address()
        self._whisper: Whisper | None = None
        self._turn = asyncio.Lock()

    async def load(self) -> None:
        if not self._whisper:
            await self.recognize(bytes(BYTES_A_SECOND // 10), "en")

    async def recognize(self, audio: bytes, language: Language | None) -> str:
        async with self._turn:
            self._whisper = self._whisper or await asyncio.to_thread(Whisper, load_settings().recognizer)
            return await asyncio.to_thread(self._whisper.recognize, audio, language)


class Synthesizer:
    def __init__(self) -> None:
        listen_on_own_address()
        self._piper = Piper(load_settings())

    async def load(self) -> None:
        await self.synthesize("Ready.", 1)

    async def synthesize(self, sentence: str, speed: float) -> bytes:
        return await asyncio.to_thread(self._piper.synthesize, sentence, speed)


if TYPE_CHECKING:
    from actors.served_models import RecognizerApi, SynthesizerApi

    # This holds the deployments to the interfaces by which they are called.
    _APIS: tuple[type[RecognizerApi], type[SynthesizerApi]] = Recognizer, Synthesizer
