"""Takes secrets out of what a remote system sends back, since many echo a request's headers."""

import base64
import html
import json
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote, quote_plus

from jurat.security.credentials import MARK

_EXCERPT_CHARACTERS = 500
MIN_SECRET_CHARACTERS = 8
"""A shorter secret would also match ordinary text."""


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        # A secret stored as "Bearer TOKEN" may come back as its token alone.
        parts = {part for secret in secrets for part in (secret, *secret.split())}
        forms = {form for part in parts if len(part) >= MIN_SECRET_CHARACTERS for form in _forms(part)}
        self._forms = sorted(forms, key=len, reverse=True)

    def text(self, text: str) -> str:
        for form in self._forms:
            text = text.replace(form, MARK)
        return text

    def excerpt(self, reply: Any) -> str:
        """Returns a short, redacted excerpt. It is cut after redaction, or part of a secret could remain."""
        value = self.value(reply) or ""
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        start = text[:_EXCERPT_CHARACTERS]
        return "".join(it if it.isprintable() else " " for it in start).strip().removesuffix(".")

    def value(self, value: Any) -> Any:
        if not self._forms:
            return value
        if isinstance(value, dict):
            return {self.text(name): self.value(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.value(inner) for inner in value]
        cleaned = self.text(str(value))
        return value if cleaned == str(value) else cleaned


def _forms(secret: str) -> Iterator[str]:
    in_json = json.dumps(secret)[1:-1]
    yield from (secret, in_json, in_json.replace("/", "\\/"), html.escape(secret))
    yield from (quote(secret), quote(secret, safe=""), quote_plus(secret), secret.encode().hex())
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        # Inside a longer text it starts at any of three offsets, and shares its ends with its neighbours.
        for offset, shared in enumerate((0, 2, 3)):
            data = bytes(offset) + secret.encode()
            yield encode(data).decode()[shared : len(data) * 4 // 3]
