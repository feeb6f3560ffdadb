"""An embedder and a reranker on loopback, each as strict as the strictest provider of its protocol."""

import json
import re
import zlib
from http.server import BaseHTTPRequestHandler

from tests.support.http_server import BackgroundServer
from tests.support.scripted_models import Fail

KEY = "sesame"
SYNONYMS = {"zorblat": "deposit"}
"""What these models know, and no built-in one does."""
MOST_TEXTS = 10
_FIELDS = {
    "/v1/embeddings": {"model", "input", "encoding_format", "dimensions"},
    "/v1/rerank": {"model", "query", "documents", "top_n"},
}


def words_of(text):
    return {SYNONYMS.get(it, it) for it in re.findall(r"[a-z]{5,}|[\u4e00-\u9fff]", text.lower())}


class SearchProvider:
    """Its vectors count words, and are not of unit length. Its scores count the words in common.

    `failures` are answered first, one a request.
    """

    def __init__(self, *, host="127.0.0.1"):
        self.width, self.longest = 256, 2000
        self.requests, self.failures = [], []
        self._server = BackgroundServer((host, 0), _Handler)
        self._server.provider = self
        self.base_url = f"http://{host}:{self._server.server_port}/v1"
        self._server.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._server.close()

    def has_seen(self, text):
        return text in json.dumps(self.requests, ensure_ascii=False)

    def reply_to(self, path, authorization, body):
        self.requests.append(body)
        if authorization != f"Bearer {KEY}":
            return Fail(401, "Incorrect API key provided.")
        if path not in _FIELDS:
            return Fail(404, "No such route.")
        if unknown := body.keys() - _FIELDS[path]:
            return Fail(422, f"unknown field: parameter {min(unknown)!r} is not a valid field")
        texts = body["input"] if path == "/v1/embeddings" else body["documents"]
        if not (body["model"] and texts and all(isinstance(it, str) and it.strip() for it in texts)):
            return Fail(400, "The input may not be empty.")
        if max(map(len, texts)) > self.longest:
            return Fail(500, "input is too large to process. increase the physical batch size")
        if self.failures:
            return self.failures.pop(0)
        return self._embedded(texts, body) if path == "/v1/embeddings" else self._reranked(texts, body)

    def _embedded(self, texts, body):
        if len(texts) > MOST_TEXTS:
            return Fail(400, f"batch size is invalid, it should not be larger than {MOST_TEXTS}.")
        rows = []
        for index, text in enumerate(texts):
            vector = [0.0] * body.get("dimensions", self.width)
            for word in words_of(text):
                vector[zlib.crc32(word.encode()) % len(vector)] += 3
            # Gemini leaves out a zero.
            rows.append({"embedding": vector} | ({"index": index} if index else {}))
        return {"data": rows, "usage": {"prompt_tokens": 2 * len(texts), "total_tokens": 2 * len(texts)}}

    def _reranked(self, texts, body):
        scores = [len(words_of(it) & words_of(body["query"])) - 5.0 for it in texts]
        rows = [{"index": index, "relevance_score": score} for index, score in enumerate(scores)]
        rows.sort(key=lambda it: -it["relevance_score"])
        return {"results": rows[: body.get("top_n")], "usage": {"total_tokens": 3 * len(texts)}}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        reply = self.server.provider.reply_to(self.path, self.headers.get("authorization"), body)
        status, headers = 200, {}
        if isinstance(reply, Fail):
            status, headers = reply.status, reply.headers
            reply = reply.body or {"error": {"message": reply.message}}
        content = json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)
