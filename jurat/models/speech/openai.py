"""OpenAI's audio endpoints, and servers that copy them."""

import asyncio
import io
import wave
from typing import Any

import httpx

from jurat.infra.http_replies import HttpReply, exchange
from jurat.models.speech.interface import MAX_SPOKEN_BYTES, Language, OnPartial, SpeechFailed
from jurat.models.speech.providers import SpeechSpec
from jurat.models.speech.recordings import INPUT_RATE, Recording

_TIMEOUT_S = 20


def wav_of(audio: bytes, rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(audio)
    return file.getvalue()


class OpenAiSpeech:
    def __init__(self, client: httpx.AsyncClient, spec: SpeechSpec, key: str | None) -> None:
        self._client = client
        self._spec = spec
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    async def transcribe(self, recording: Recording, language: Language | None, on_partial: OnPartial) -> str:
        """Transcribes the finished recording. It gives no partial results, since each would be paid for."""
        audio = await recording.whole()
        if not recording.voiced_until:
            return ""
        fields = {"model": self._spec.recognizer, "response_format": "json"}
        reply = await self._post(
            "transcriptions",
            data=fields | ({"language": language} if language else {}),
            files={"file": ("speech.wav", wav_of(audio, INPUT_RATE), "audio/wav")},
        )
        match reply.value():
            case {"text": str(text)}:
                return text
        raise SpeechFailed("its reply holds no text")

    async def speak(self, sentence: str, speed: float) -> bytes:
        body = {
            "model": self._spec.synthesizer,
            "voice": self._spec.voice,
            "input": sentence,
            "speed": speed,
        }
        reply = await self._post("speech", json=body | {"response_format": "pcm"})
        if (
            not reply.body
            or len(reply.body) % 2
            or reply.media_type.endswith(("json", "html", "mpeg", "wav"))
        ):
            raise SpeechFailed("its reply is not PCM audio")
        return reply.body

    async def _post(self, path: str, **body: Any) -> HttpReply:
        url = f"{self._spec.base_url}/audio/{path}"
        try:
            async with asyncio.timeout(_TIMEOUT_S):
                request = self._client.build_request("POST", url, headers=self._headers, **body)
                reply = await exchange(self._client, request, MAX_SPOKEN_BYTES, lambda _: False)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            raise SpeechFailed(f"it gave no answer ({type(error).__name__})") from error
        if not (reply.is_success and reply.is_whole):
            raise SpeechFailed(f"it answered {reply.status}" if reply.is_whole else "its reply is too large")
        return reply
