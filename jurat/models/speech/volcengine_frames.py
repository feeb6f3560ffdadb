"""The binary frames of Volcengine's V3 speech protocol."""

import gzip
import io
import json
import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from jurat.models.speech.interface import MAX_SPOKEN_BYTES, SpeechFailed

_HAS_SEQUENCE, _IS_LAST, _HAS_EVENT = 1, 2, 4
_JSON, _GZIP = 0x10, 0x01


class Type(IntEnum):
    REQUEST = 1
    AUDIO = 2
    SERVER_AUDIO = 11
    ERROR = 15


class FrameEvent(IntEnum):
    CONNECT = 1
    DISCONNECT = 2
    CONNECTED = 50
    START = 100
    FINISH = 102
    STARTED = 150
    FINISHED = 152
    TEXT = 200


_FAILURES = (51, 151, 153)


@dataclass(frozen=True)
class Frame:
    type: int
    is_last: bool
    event: int | None
    payload: bytes

    @property
    def content(self) -> Any:
        return json.loads(self.payload or b"{}")


def _sized(data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + data


def numbered(number: int, content: dict[str, Any] | bytes, *, is_last: bool = False) -> bytes:
    """Encodes a numbered frame for speech recognition."""
    is_audio = isinstance(content, bytes)
    first = (Type.AUDIO if is_audio else Type.REQUEST) << 4 | _HAS_SEQUENCE | (_IS_LAST if is_last else 0)
    payload = content if isinstance(content, bytes) else json.dumps(content).encode()
    header = bytes([0x11, first, _GZIP if is_audio else _JSON | _GZIP, 0])
    return header + struct.pack(">i", -number if is_last else number) + _sized(gzip.compress(payload))


def of_event(event: FrameEvent, session: str | None = None, content: dict[str, Any] | None = None) -> bytes:
    """Encodes an event frame for speech synthesis."""
    header = bytes([0x11, Type.REQUEST << 4 | _HAS_EVENT, _JSON, 0]) + struct.pack(">i", event)
    return (
        header + (_sized(session.encode()) if session else b"") + _sized(json.dumps(content or {}).encode())
    )


def read(data: bytes | str) -> Frame:
    if isinstance(data, str) or len(data) < 8:
        raise SpeechFailed("it sent something that is no frame")
    kind, flags, rest = data[1] >> 4, data[1] & 15, io.BytesIO(data[4 * (data[0] & 15) :])

    def number() -> int:
        return int.from_bytes(rest.read(4))

    if kind == Type.ERROR:
        raise SpeechFailed(f"it reported the error {number()}")
    if flags & _HAS_SEQUENCE:
        number()
    event = number() if flags & _HAS_EVENT else None
    if event in _FAILURES:
        raise SpeechFailed(f"it ended with the event {event}")
    if event is not None:
        rest.read(number())
    payload = rest.read(number())
    if data[2] & _GZIP:
        payload = gzip.GzipFile(fileobj=io.BytesIO(payload)).read(MAX_SPOKEN_BYTES)
    return Frame(kind, bool(flags & _IS_LAST), event, payload)
