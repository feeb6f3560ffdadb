"""A test's end of the assistant's socket."""

import json
from contextlib import contextmanager

import numpy as np
from websockets.sync.client import connect

from jurat.client.connection import socket_options


def quiet(seconds):
    return np.random.default_rng(0).normal(0, 20, int(seconds * 16_000)).astype("<i2").tobytes()


def voice(seconds):
    return (8000 * np.sin(np.arange(int(seconds * 16_000)) / 8)).astype("<i2").tobytes()


UTTERANCE = quiet(0.2) + voice(0.8)


class Talk:
    def __init__(self, line):
        self.line = line

    def send(self, type, **more):
        self.line.send(json.dumps({"type": type, **more}))

    def push(self, audio=UTTERANCE):
        self.send("start")
        self.line.send(audio)
        self.send("stop")

    def until(self, wanted):
        """The events up to and with the first of this type. Audio is read as a stand-in provider makes it."""
        events = []
        while not events or events[-1]["type"] != wanted:
            got = self.line.recv(timeout=120)
            events.append(
                json.loads(got)
                if isinstance(got, str)
                else {"type": "audio", "text": got.decode("utf-16-le")}
            )
            assert events[-1]["type"] != "problem" or wanted == "problem", events
        return events


def texts(events, type):
    return [it["text"] for it in events if it["type"] == type]


@contextmanager
def talking(client, query="", first="ready"):
    with connect(
        **socket_options(client.connection.url, f"/v1/assistant/socket{query}", client.connection.key)
    ) as line:
        talk = Talk(line)
        talk.first = talk.until(first)[-1]
        yield talk
