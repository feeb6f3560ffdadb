"""What every provider of speech does. Audio is 16-bit little-endian PCM, in one channel."""

from collections.abc import Callable
from typing import Literal, Protocol

from jurat.infra.errors import Unavailable
from jurat.models.speech.recordings import Recording

SPOKEN_RATE = 24_000
MAX_SPOKEN_BYTES = 2 * SPOKEN_RATE * 300

Language = Literal["en", "zh"]
OnPartial = Callable[[str], None]


class SpeechFailed(Unavailable):
    code = "speech-failed"


class SpeechProvider(Protocol):
    async def transcribe(self, recording: Recording, language: Language | None, on_partial: OnPartial) -> str:
        """Transcribes a recording while it still grows, and returns the text once it has ended."""

    async def speak(self, sentence: str, speed: float) -> bytes:
        """Returns the sentence as audio at SPOKEN_RATE."""
