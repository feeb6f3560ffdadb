"""From the end of speech to the first audio of the reply, over the sum of its three parts measured alone.

The parts are the recognizer and the voice in this process, and a request straight to the chat model, which is
a stand-in that writes at a hosted model's pace. Speech is sent in real time.
"""

import asyncio
import json
import time
from collections.abc import Callable
from statistics import median

import httpx
import numpy as np
import soxr
from aiohttp import web
from websockets.asyncio.client import connect

from benchmarks.running import data_folder, jurat_up
from jurat.assistant.sentences import SpeechChunker
from jurat.client import Client
from jurat.client.connection import socket_options
from jurat.infra.settings import Settings
from jurat.models.speech.interface import SPOKEN_RATE
from jurat.models.speech.local import Piper, Whisper
from jurat.models.speech.recordings import BYTES_A_SECOND, INPUT_RATE
from tests.support.web_server import serving

FIRST_TOKEN_S = 0.3
WORDS_A_SECOND = 40
ROUNDS = 2
PIECE_BYTES = BYTES_A_SECOND // 25
TURNS = {
    "When does the customer have to pay?": "Each invoice is due within thirty days.",
    "Has the review of the lease finished?": "Yes, it finished ten minutes ago.",
    "Who may terminate the supply agreement?": "Either party may terminate it with ninety days of notice.",
    "What is waiting for me today?": "Two approvals are waiting in your inbox.",
    "If the goods arrive late, what can the buyer claim?": "The buyer can claim one percent for each week.",
}
REST = " I can go into the details if you like. There is more in the console."


class Model:
    reply = ""

    async def chat(self, request: web.Request) -> web.StreamResponse:
        await request.read()
        await (response := web.StreamResponse(headers={"Content-Type": "text/event-stream"})).prepare(request)
        await asyncio.sleep(FIRST_TOKEN_S)
        for word in (self.reply + REST).split():
            chunk = {"choices": [{"delta": {"content": f" {word}"}}]}
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())
            await asyncio.sleep(1 / WORDS_A_SECOND)
        await response.write(b'data: {"choices": [{"finish_reason": "stop"}]}\n\ndata: [DONE]\n\n')
        return response


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


async def first_sentence_s(http: httpx.AsyncClient, url: str) -> float:
    began, sentences, seconds = time.perf_counter(), SpeechChunker(), 0.0
    async with http.stream("POST", f"{url}/chat/completions", json={}) as reply:
        async for line in reply.aiter_lines():
            if '"content"' in line and sentences.add(json.loads(line[6:])["choices"][0]["delta"]["content"]):
                seconds = seconds or time.perf_counter() - began
    return seconds


async def turn_s(client: Client, audio: bytes, *, is_pushed: bool) -> float:
    """The key is released at the last sample of speech. In continuous conversation, silence follows."""
    options = socket_options(client.connection.url, "/v1/assistant/socket", client.connection.key)
    async with connect(**options) as line:

        async def stream(sound: bytes) -> None:
            began = time.perf_counter()
            for at in range(0, len(sound), PIECE_BYTES):
                piece = sound[at : at + PIECE_BYTES]
                await asyncio.sleep(began + (at + len(piece)) / BYTES_A_SECOND - time.perf_counter())
                await line.send(piece)

        await line.send(json.dumps({"type": "start" if is_pushed else "listen"}))
        await stream(audio)
        ended, seconds = time.perf_counter(), 0.0
        rest = asyncio.create_task(
            line.send('{"type": "stop"}') if is_pushed else stream(bytes(BYTES_A_SECOND))
        )
        async for message in line:
            if isinstance(message, bytes):
                seconds = seconds or time.perf_counter() - ended
            elif (event := json.loads(message))["type"] in ("done", "problem"):
                break
        await rest
    if not seconds or event.get("status") != "COMPLETED":
        raise SystemExit(f"A turn gave no spoken reply: {event}")
    return seconds


def spoken(piper: Piper, question: str) -> bytes:
    """It ends with its last audible sample, so that no recognition can begin early."""
    samples = soxr.resample(np.frombuffer(piper.synthesize(question, 1), "<i2"), SPOKEN_RATE, INPUT_RATE)
    return bytes(BYTES_A_SECOND // 4) + bytes(samples[: np.flatnonzero(abs(samples) > 300)[-1]].tobytes())


async def measure(client: Client) -> dict[str, float]:
    settings, model = Settings(), Model()
    whisper, piper = Whisper(settings.recognizer), Piper(settings)
    recordings, rows = {it: spoken(piper, it) for it in TURNS}, []
    async with (
        serving(web.post("/chat/completions", model.chat)) as url,
        httpx.AsyncClient(trust_env=False) as http,
    ):
        client.connection.send(
            "POST",
            "/v1/models?check=false",
            body={"name": "m", "base_url": url, "model": "m", "roles": ["voice"]},
        )
        # The first turn loads the models, and is left out.
        for question in [next(iter(TURNS)), *list(TURNS) * ROUNDS]:
            audio, model.reply = recordings[question], TURNS[question]
            # Each part is timed on an idle machine, as a turn is.
            await asyncio.sleep(1)
            row = {
                "recognition_s": seconds_of(whisper.recognize, audio, None),
                "first_sentence_s": await first_sentence_s(http, url),
                "synthesis_s": seconds_of(piper.synthesize, model.reply, 1),
            }
            alone = sum(row.values())
            row["pushed_s"] = await turn_s(client, audio, is_pushed=True)
            row["continuous_s"] = await turn_s(client, audio, is_pushed=False)
            rows.append(
                {"ratio": row["pushed_s"] / alone, "continuous_ratio": row["continuous_s"] / alone, **row}
            )
    return {name: round(median(it[name] for it in rows[1:]), 3) for name in rows[0]}


def main() -> None:
    with data_folder() as data, jurat_up(data, {"JURAT_EGRESS_ALLOW": "127.0.0.1/32"}) as running:
        print(json.dumps(asyncio.run(measure(running.client))))


if __name__ == "__main__":
    main()
