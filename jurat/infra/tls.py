"""The certificates that Jurat's HTTP clients trust."""

import os
import ssl
from functools import cache

import httpx


def client_context() -> ssl.SSLContext:
    """Returns the context that a process's clients share, since loading one holds up the event loop."""
    return _loaded(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _loaded(*_sources: str | None) -> ssl.SSLContext:
    return httpx.create_ssl_context()
