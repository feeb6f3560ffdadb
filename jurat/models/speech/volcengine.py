"""Volcengine's streaming recognition and bidirectional synthesis."""

import asyncio
import socket
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit
from uuid import uuid4

from pydantic import BaseModel
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from jurat.infra.tasks import until_one_ends
from jurat.models.speech import volcengine_frames as frames
from jurat.models.speech.interface import MAX_SPOKEN_BYTES, SPOKEN_RATE, Language, OnPartial, SpeechFailed
from jurat.models.speech.providers import SpeechSpec
from jurat.models.speech.recordings import BYTES_A_SECOND, INPUT_RATE, Recording
from jurat.models.speech.volcengine_frames import FrameEvent
from jurat.security.egress import Egress

_CONNECTING_S = 5
_TIMEOUT_S = 20
_USER = {"uid": "jurat"}


class _Result(BaseModel):
    text: str = ""


class _Recognized(BaseModel):
    result: _Result = _Result()


class VolcengineSpeech:
    def __init__(self, egress: Egress, spec: SpeechSpec, key: str | None) -> None:
        self._egress = egress
        self._spec = spec
        self._key = key

    async def transcribe(self, recording: Recording, language: Language | None, on_partial: OnPartial) -> str:
        transcript = ""

        async def send() -> None:
            audio = {"format": "pcm", "rate": INPUT_RATE, "bits": 16, "channel": 1}
            request = {"model_name": "bigmodel", "enable_punc": True}
            await connection.send(
                frames.numbered(number := 1, {"user": _USER, "audio": audio, "request": request})
            )
            async for packet, is_last in recording.packets(BYTES_A_SECOND // 5):
                await connection.send(frames.numbered(number := number + 1, packet, is_last=is_last))
            await asyncio.sleep(_TIMEOUT_S)
            raise TimeoutError

        async def receive() -> None:
            nonlocal transcript
            while True:
                frame = frames.read(await connection.recv())
                text = _Recognized.model_validate(frame.content).result.text or transcript
                if text != transcript and not frame.is_last:
                    on_partial(text)
                transcript = text
                if frame.is_last:
                    return

        async with self._connected("sauc/bigmodel", self._spec.recognizer) as connection:
            await until_one_ends(send(), receive())
        if not recording.has_ended:
            raise SpeechFailed("it stopped listening before the end")
        return transcript

    async def speak(self, sentence: str, speed: float) -> bytes:
        session, audio = uuid4().hex, bytearray()
        sound = {"format": "pcm", "sample_rate": SPOKEN_RATE, "speech_rate": round(100 * (speed - 1))}

        async def send(event: FrameEvent, **more: str) -> None:
            params = {"speaker": self._spec.voice, "audio_params": sound, **more}
            content = {"user": _USER, "event": event, "namespace": "BidirectionalTTS", "req_params": params}
            await connection.send(frames.of_event(event, session, content))

        async def wait_for(event: FrameEvent) -> None:
            while (frame := frames.read(await connection.recv())).event != event:
                if frame.type == frames.Type.SERVER_AUDIO:
                    audio.extend(frame.payload)
                if len(audio) > MAX_SPOKEN_BYTES:
                    raise SpeechFailed("its reply is too large")

        async with (
            self._connected("tts/bidirection", self._spec.synthesizer) as connection,
            asyncio.timeout(_TIMEOUT_S),
        ):
            await connection.send(frames.of_event(FrameEvent.CONNECT))
            await wait_for(FrameEvent.CONNECTED)
            await send(FrameEvent.START)
            await wait_for(FrameEvent.STARTED)
            await send(FrameEvent.TEXT, text=sentence)
            await connection.send(frames.of_event(FrameEvent.FINISH, session))
            await wait_for(FrameEvent.FINISHED)
            await connection.send(frames.of_event(FrameEvent.DISCONNECT))
        if not audio or len(audio) % 2:
            raise SpeechFailed("its reply is not PCM audio")
        return bytes(audio)

    @asynccontextmanager
    async def _connected(self, path: str, resource: str | None) -> AsyncIterator[ClientConnection]:
        url = urlsplit(self._spec.base_url)
        port = url.port or (443 if url.scheme == "https" else 80)
        headers = {"X-Api-Resource-Id": resource or "", "X-Api-Connect-Id": str(uuid4())}
        if self._spec.app_key:
            headers |= {"X-Api-App-Key": self._spec.app_key, "X-Api-Access-Key": self._key or ""}
        else:
            headers["X-Api-Key"] = self._key or ""
        try:
            address, *_ = await self._egress.addresses(url.hostname or "", port)
            # With a socket of its own, the library neither resolves the name again nor follows a redirect.
            opened = await asyncio.to_thread(socket.create_connection, (address, port), _CONNECTING_S)
            async with connect(
                f"ws{self._spec.base_url.removeprefix('http')}/{path}",
                sock=opened,
                additional_headers=headers,
                proxy=None,
                open_timeout=_CONNECTING_S,
                close_timeout=0.2,
            ) as connection:
                yield connection
        except InvalidStatus as error:
            raise SpeechFailed(f"it answered {error.response.status_code}") from error
        except (OSError, WebSocketException, ValueError, EOFError, zlib.error) as error:
            raise SpeechFailed(f"it gave no usable answer ({type(error).__name__})") from error
