"""Audio of an utterance as it arrives, and voice activity detection (VAD)."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable

import numpy as np

INPUT_RATE = 16_000
BYTES_A_SECOND = 2 * INPUT_RATE
FRAME_BYTES = BYTES_A_SECOND // 50

_PAUSE_BYTES = 12 * FRAME_BYTES
_QUIETEST_VOICE = 100
_OVER_NOISE = 3
_NOISE_FRAMES = 150


class VoiceDetector:
    """Detects speech as sound well above the noise floor: the quietest frame of the last three seconds."""

    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_NOISE_FRAMES)

    def is_speech(self, frame: bytes) -> bool:
        level = float(np.frombuffer(frame, "<i2").std())
        self._levels.append(level)
        return level > max(_QUIETEST_VOICE, _OVER_NOISE * min(self._levels))


class Recording:
    """A growing utterance. It keeps all its audio, so that another provider can take over from the start."""

    def __init__(self) -> None:
        self.audio = bytearray()
        self.voiced_until = 0
        self.has_ended = False
        self._changed = asyncio.Event()

    @property
    def silence_s(self) -> float:
        return (len(self.audio) - self.voiced_until) / BYTES_A_SECOND

    def add(self, frame: bytes, is_voiced: bool) -> None:
        self.audio += frame
        if is_voiced:
            self.voiced_until = len(self.audio)
        self._changed.set()

    def end(self) -> None:
        self.has_ended = True
        self._changed.set()

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits until the condition holds or the recording ends."""
        while not (condition() or self.has_ended):
            self._changed.clear()
            await self._changed.wait()

    async def whole(self) -> bytes:
        await self.until(lambda: False)
        return bytes(self.audio)

    async def paused_after(self, offset: int) -> None:
        await self.until(
            lambda: self.voiced_until > offset and len(self.audio) - self.voiced_until >= _PAUSE_BYTES
        )

    async def packets(self, size: int) -> AsyncIterator[tuple[bytes, bool]]:
        """Yields the audio in packets as it arrives, each with whether it is the last."""
        sent = 0
        while True:
            await self.until(lambda: len(self.audio) > sent + size)  # noqa: B023
            is_last = self.has_ended and len(self.audio) <= sent + size
            yield bytes(self.audio[sent : sent + size]), is_last
            if is_last:
                return
            sent += size
