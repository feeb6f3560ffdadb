"""Writes and reads server-sent events."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pydantic_core import to_json

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE = b": keep-alive\n\n"
OPENAI_DONE = b"data: [DONE]\n\n"
# Lines are split as bytes: text would also split at U+2028, which JSON strings may hold.
_LINE_END = re.compile(rb"\r\n|[\r\n]")


def encode(content: object, name: str | None = None, *, id: int | None = None, ascii: bool = False) -> bytes:
    """Returns one event with `content` as JSON. `ascii` is for clients that split at U+2028 and U+0085."""
    head = ("" if id is None else f"id: {id}\n") + ("" if name is None else f"event: {name}\n")
    return b"%sdata: %s\n\n" % (head.encode(), to_json(content, ensure_ascii=ascii))


class ServerEvent(NamedTuple):
    name: str
    data: bytes


class EventReader:
    """Reads events from a stream that arrives in pieces of any size.

    With `by_line`, each data line is an event at once, for servers that leave out the blank line.
    """

    def __init__(self, *, by_line: bool = False) -> None:
        self._by_line = by_line
        self._unfinished: list[bytes] = []
        self._after_return = False
        self._name = ""
        self._data: list[bytes] = []

    def feed(self, piece: bytes) -> Iterator[ServerEvent]:
        """Yields the events that `piece` completes."""
        if not piece:
            return
        *ends, rest = _LINE_END.split(piece.removeprefix(b"\n") if self._after_return else piece)
        self._after_return = piece.endswith(b"\r")
        for end in ends:
            line, self._unfinished = b"".join([*self._unfinished, end]), []
            field, _, value = line.partition(b":")
            if field == b"event":
                self._name = value.strip().decode(errors="replace")
            elif field == b"data":
                self._data.append(value.removeprefix(b" "))
            if self._data and (self._by_line or not line):
                yield ServerEvent(self._name, b"\n".join(self._data))
                self._data = []
            if not line:
                self._name = ""
        self._unfinished.append(rest)
