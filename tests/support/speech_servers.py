"""Speech providers on loopback, as strict as their protocols. A sentence's "audio" is its text in UTF-16."""

import gzip
import io
import json
import re
import struct
import threading
import wave
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

KEY = "sesame"


class _Provider:
    def __init__(self, hears):
        self.hears, self.heard, self.spoken, self.faults, self.is_down = hears, [], [], [], False

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        assert self.faults == []


class OpenAiAudio(_Provider):
    def __init__(self, hears="What is due?"):
        super().__init__(hears)
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status, reply = 503, b""
                try:
                    if not provider.is_down:
                        status, reply = 200, provider.answer(self.path, self.headers, body)
                except (AssertionError, KeyError) as fault:
                    provider.faults.append(fault)
                self.send_response(status)
                self.end_headers()
                self.wfile.write(reply)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        url = f"http://127.0.0.1:{self.server.server_port}/v1"
        self.spec = {"kind": "openai", "base_url": url, "api_key": KEY}
        self.spec |= {"recognizer": "ears", "synthesizer": "mouth", "voice": "alto"}

    def answer(self, path, headers, body):
        assert headers["Authorization"] == f"Bearer {KEY}"
        if path == "/v1/audio/speech":
            asked = json.loads(body)
            assert (asked["model"], asked["voice"], asked["response_format"]) == ("mouth", "alto", "pcm")
            assert 0 < len(asked["input"]) <= 4096
            self.spoken.append(asked["input"])
            return asked["input"].encode("utf-16-le")
        assert path == "/v1/audio/transcriptions"
        form = BytesParser().parsebytes(f"Content-Type: {headers['Content-Type']}\r\n\r\n".encode() + body)
        parts = {it.get_param("name", header="content-disposition"): it for it in form.get_payload()}
        assert (parts["model"].get_payload(), parts["response_format"].get_payload()) == ("ears", "json")
        assert (
            parts["file"].get_filename().endswith(".wav") and parts["file"].get_content_type() == "audio/wav"
        )
        with wave.open(io.BytesIO(parts["file"].get_payload(decode=True))) as sound:
            assert sound.getparams()[:3] == (1, 2, 16_000)
            self.heard.append(sound.readframes(sound.getnframes()))
        return json.dumps({"text": self.hears}).encode()


def _sized(data):
    return struct.pack(">I", len(data)) + data


def _unsized(data):
    (length,) = struct.unpack_from(">I", data)
    assert len(data) >= 4 + length
    return data[4 : 4 + length], data[4 + length :]


class Volcengine(_Provider):
    def __init__(self, hears="租金何时支付？", *, app_key=None):
        """An older account has an `app_key`. A newer one has a single key."""
        super().__init__(hears)
        self._login = {"x-api-app-key": app_key, "x-api-access-key": KEY} if app_key else {"x-api-key": KEY}
        self.fails_after_packets = None
        self.server = serve(self._serve, "127.0.0.1", 0)
        url = f"http://127.0.0.1:{self.server.socket.getsockname()[1]}/api/v3"
        self.spec = {"kind": "volcengine", "base_url": url, "app_key": app_key, "api_key": KEY}
        self.spec |= {"recognizer": "asr", "synthesizer": "tts", "voice": "alto"}

    def _serve(self, line):
        try:
            headers = line.request.headers
            resource, talk = {
                "/api/v3/sauc/bigmodel": ("asr", self._recognize),
                "/api/v3/tts/bidirection": ("tts", self._synthesize),
            }[line.request.path]
            assert {
                name: headers[name] for name in headers if re.fullmatch("x-api-.*key", name)
            } == self._login
            assert headers["X-Api-Resource-Id"] == resource and headers["X-Api-Connect-Id"]
            talk(line)
        except ConnectionClosed:
            pass
        except (AssertionError, KeyError, ValueError, struct.error) as fault:
            self.faults.append(fault)

    def _recognize(self, line):
        audio, number, is_last = b"", 0, False
        while not is_last:
            data, number = line.recv(), number + 1
            is_last = data[1] & 15 == 3
            assert data[:4] == (b"\x11\x11\x11\0" if number == 1 else bytes([0x11, 0x21 | 2 * is_last, 1, 0]))
            assert struct.unpack_from(">i", data, 4) == (-number if is_last else number,)
            packed, rest = _unsized(data[8:])
            payload = gzip.decompress(packed)
            assert rest == b""
            if number == 1:
                asked = json.loads(payload)
                assert asked["audio"] == {"format": "pcm", "rate": 16_000, "bits": 16, "channel": 1}
                assert asked["request"]["model_name"] == "bigmodel"
            else:
                assert (0 if is_last else 3200) <= len(payload) <= 6400
                audio += payload
            if number == self.fails_after_packets:
                return line.send(
                    b"\x11\xf0\x10\0" + struct.pack(">I", 55000031) + _sized(b'{"error":"busy"}')
                )
            if is_last:
                self.heard.append(audio)
            text = self.hears if is_last else self.hears[: number - 1]
            result = {"result": {"text": text, "utterances": [{"text": text, "definite": is_last}]}}
            header = bytes([0x11, 0x91 | 2 * is_last, 0x11, 0]) + data[4:8]
            line.send(header + _sized(gzip.compress(json.dumps(result).encode())))
        return None

    def _synthesize(self, line):
        def expect(event):
            data = line.recv()
            assert data[:8] == b"\x11\x14\x10\0" + struct.pack(">i", event)
            session, rest = _unsized(data[8:]) if event >= 100 else (b"", data[8:])
            payload, rest = _unsized(rest)
            assert rest == b""
            return session, json.loads(payload)

        def send(event, id, payload=b"{}", header=b"\x11\x94\x10\0"):
            line.send(header + struct.pack(">i", event) + _sized(id) + _sized(payload))

        expect(1)
        send(50, b"connection")
        session, asked = expect(100)
        assert (asked["namespace"], asked["event"], asked["req_params"]["speaker"]) == (
            "BidirectionalTTS",
            100,
            "alto",
        )
        send(153 if self.is_down else 150, session)
        same, asked = expect(200)
        assert same == session == expect(102)[0]
        self.spoken.append(text := asked["req_params"]["text"])
        send(350, session)
        for character in text:
            send(352, session, character.encode("utf-16-le"), b"\x11\xb4\0\0")
        send(152, session)
        expect(2)
