"""Clients that send a request and hang up before, or in the middle of, its reply."""

import asyncio
import json
import random
import time
from contextlib import suppress
from urllib.parse import urlsplit

CLIENTS = 18


def _requests(collection: str) -> list[tuple[str, str, object]]:
    base = f"/v1/collections/{collection}"
    return [
        ("GET", "/v1/collections", None),
        ("GET", f"{base}/documents", None),
        ("GET", f"{base}/readiness?wait=5", None),
        ("GET", "/v1/runs", None),
        ("GET", "/v1/effects", None),
        ("GET", "/v1/audit/export", None),
        ("GET", "/readyz", None),
        ("POST", f"{base}/search", {"query": "rent", "routes": ["keyword"]}),
        ("POST", f"{base}/answers", {"question": "When is the rent due?", "stream": True}),
        ("PUT", base, {}),
    ]


async def hang_up(url: str, key: str, collection: str, *, seconds: float, seed: int) -> int:
    """Sends requests for that long, leaving each after 2 to 80 ms. Returns how many were sent."""
    address, chance, end = urlsplit(url), random.Random(seed), time.monotonic() + seconds
    requests, sent = _requests(collection), 0

    async def client() -> None:
        nonlocal sent
        while time.monotonic() < end:
            method, path, content = chance.choice(requests)
            body = "" if content is None else json.dumps(content)
            headers = (
                f"Host: {address.netloc}\r\nAuthorization: Bearer {key}\r\nContent-Type: application/json"
            )
            writer = None
            with suppress(OSError):
                _, writer = await asyncio.open_connection(address.hostname, address.port)
                head = f"{method} {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {len(body)}"
                writer.write(f"{head}\r\n\r\n{body}".encode())
                sent += 1
            await asyncio.sleep(chance.uniform(0.002, 0.08))
            if writer:
                writer.transport.abort()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return sent
