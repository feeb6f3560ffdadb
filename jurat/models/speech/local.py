"""Whisper and Piper: the models themselves, and the provider that reaches them in their deployments."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from jurat.infra.settings import Settings
from jurat.models.encoding import ModelUnavailable
from jurat.models.speech.interface import SPOKEN_RATE, Language, OnPartial
from jurat.models.speech.recordings import INPUT_RATE, Recording

_VOICES = "rhasspy/piper-voices"
_WINDOW = 30 * INPUT_RATE
_STEP = INPUT_RATE // 10


class SpeechModels(Protocol):
    async def load(self) -> None: ...

    async def recognize(self, audio: bytes, language: Language | None) -> str: ...

    async def synthesize(self, sentence: str, speed: float) -> bytes: ...


@dataclass(frozen=True)
class LocalSpeech:
    models: SpeechModels

    async def transcribe(self, recording: Recording, language: Language | None, on_partial: OnPartial) -> str:
        """Transcribes all audio so far at each pause: Whisper cannot stream, and any pause may be last."""
        transcribed_until, text = 0, ""
        while True:
            await recording.paused_after(transcribed_until)
            if recording.voiced_until == transcribed_until:
                return text
            transcribed_until = recording.voiced_until
            text = await self.models.recognize(bytes(recording.audio), language)
            if not recording.has_ended:
                on_partial(text)

    async def speak(self, sentence: str, speed: float) -> bytes:
        return await self.models.synthesize(sentence, speed)


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelUnavailable(f"{name} could not be loaded ({cause[:200]}).") from error


def _windows(samples: NDArray[np.float32]) -> Iterator[NDArray[np.float32]]:
    """Splits audio into Whisper's 30-second windows, each cut at the quietest moment of its last ten."""
    while len(samples) > _WINDOW:
        levels = samples[:_WINDOW].reshape(-1, _STEP).std(axis=1)
        cut = (len(levels) - 100 + int(levels[-100:].argmin())) * _STEP + _STEP // 2
        yield samples[:cut]
        samples = samples[cut:]
    yield samples


class Whisper:
    def __init__(self, name: str) -> None:
        import torch
        from transformers import WhisperForConditionalGeneration, WhisperProcessor

        self._threads = min(os.cpu_count() or 1, 8)
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        with _loading(name):
            self._processor = WhisperProcessor.from_pretrained(name)
            self._model = WhisperForConditionalGeneration.from_pretrained(name).to(self._device).eval()

    def recognize(self, audio: bytes, language: Language | None) -> str:
        samples = np.frombuffer(audio, "<i2").astype(np.float32) / np.float32(32768)
        return "".join(self._read(it, language) for it in _windows(samples)).strip()

    def _read(self, samples: NDArray[np.float32], language: Language | None) -> str:
        import torch

        torch.set_num_threads(self._threads)
        features = self._processor(samples, sampling_rate=INPUT_RATE, return_tensors="pt").input_features
        options = {"language": language, "task": "transcribe"}
        with torch.inference_mode():
            # Given the features instead, it would encode them a second time to tell the language.
            encoded = self._model.get_encoder()(features.to(self._device, self._model.dtype))
            tokens = self._model.generate(
                encoder_outputs=encoded,
                # Noise can set it repeating itself.
                max_new_tokens=min(440, 16 + 15 * len(samples) // INPUT_RATE),
                **(options if getattr(self._model.generation_config, "is_multilingual", True) else {}),
            )
        return str(self._processor.decode(tokens[0], skip_special_tokens=True))


@cache
def _voice(name: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    with _loading(f"The voice {name}"):
        if Path(name).is_file():
            return PiperVoice.load(name)
        locale, speaker, quality = name.split("-")
        path = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
        return PiperVoice.load(hf_hub_download(_VOICES, path), hf_hub_download(_VOICES, f"{path}.json"))


class Piper:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()

    def synthesize(self, sentence: str, speed: float) -> bytes:
        import soxr
        from piper import SynthesisConfig

        is_chinese = re.search("[\u3400-\u9fff]", sentence)
        with self._lock:
            voice = _voice(self._settings.voice_zh if is_chinese else self._settings.voice_en)
            chunks = voice.synthesize(sentence, SynthesisConfig(length_scale=1 / speed))
            audio = np.frombuffer(b"".join(it.audio_int16_bytes for it in chunks), "<i2")
        return bytes(soxr.resample(audio, voice.config.sample_rate, SPOKEN_RATE).tobytes())
