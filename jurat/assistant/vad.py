"""Voice activity detection: splits streamed audio into utterances, by push-to-talk or by silence."""

from collections import deque
from collections.abc import Callable

from jurat.infra.errors import TooLarge
from jurat.models.speech.recordings import BYTES_A_SECOND, FRAME_BYTES, Recording, VoiceDetector

LONGEST_S = 60
ENDING_SILENCE_S = 0.7
_LEAD_FRAMES = 25
_VOICED_FRAMES_TO_BEGIN = 8
"""How many voiced frames start an utterance. A click or a knock is shorter."""


def too_long() -> TooLarge:
    return TooLarge(f"An utterance may last at most {LONGEST_S} s. Say it in parts.")


class UtteranceDetector:
    def __init__(self, on_utterance: Callable[[Recording], None]) -> None:
        self._on_utterance = on_utterance
        self._detector = VoiceDetector()
        self._rest = b""
        self._lead: deque[tuple[bytes, bool]] = deque(maxlen=_LEAD_FRAMES)
        self._is_continuous = False
        self._recording: Recording | None = None

    def start(self) -> None:
        self.stop()
        self._begin()

    def listen(self) -> None:
        self.stop()
        self._is_continuous = True

    def stop(self) -> None:
        self._end()
        self._is_continuous, self._rest = False, b""

    def feed(self, audio: bytes) -> None:
        """Takes in audio. Raises TooLarge if the utterance passes its limit."""
        audio = self._rest + audio
        whole = len(audio) - len(audio) % FRAME_BYTES
        self._rest = audio[whole:]
        for at in range(0, whole, FRAME_BYTES):
            if self._recording or self._is_continuous:
                self._take(audio[at : at + FRAME_BYTES])

    def _take(self, frame: bytes) -> None:
        is_voiced = self._detector.is_speech(frame)
        if not self._recording:
            self._lead.append((frame, is_voiced))
            if sum(voiced for _, voiced in self._lead) >= _VOICED_FRAMES_TO_BEGIN:
                self._begin()
            return
        self._recording.add(frame, is_voiced)
        if self._is_continuous and self._recording.silence_s >= ENDING_SILENCE_S:
            self._end()
        elif len(self._recording.audio) > LONGEST_S * BYTES_A_SECOND:
            self._end()
            # The rest goes to a recording that nobody reads: alone, it could mean something else.
            self._recording = Recording() if self._is_continuous else None
            raise too_long()

    def _begin(self) -> None:
        self._recording = Recording()
        while self._lead:
            self._recording.add(*self._lead.popleft())
        self._on_utterance(self._recording)

    def _end(self) -> None:
        if self._recording:
            self._recording.end()
        self._recording = None
        self._lead.clear()
