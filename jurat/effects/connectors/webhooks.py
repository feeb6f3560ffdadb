"""Webhooks, signed as the Standard Webhooks specification says."""

import base64
import hmac
import time
from collections.abc import Mapping
from typing import Any

import httpx

from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult
from jurat.effects.connectors.http import HttpCall
from jurat.effects.definitions import WebhookDefinition
from jurat.effects.values import encoded_arguments

KEY_PREFIX = "whsec_"


def signed_headers(key: bytes, message_id: str, body: bytes) -> dict[str, str]:
    now = str(int(time.time()))
    signature = hmac.digest(key, f"{message_id}.{now}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


class WebhookCall(HttpCall):
    def __init__(self, client: httpx.AsyncClient, tool: WebhookDefinition, arguments: dict[str, Any]) -> None:
        self._message = encoded_arguments({"type": tool.event or tool.name, "data": arguments})
        self._secret = tool.secret
        super().__init__(client, tool, arguments, self._message)

    async def send(self, attempt: Attempt, secrets: Mapping[str, str]) -> AttemptOutcome:
        encoded = secrets[self._secret].removeprefix(KEY_PREFIX)
        try:
            key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except ValueError:
            return AttemptOutcome(
                AttemptResult.DENIED, f"the secret {self._secret!r} is not {KEY_PREFIX} and then Base64"
            )
        # The key alone is redacted too, should the receiver echo it.
        return await self._send(
            attempt, {**secrets, "": encoded}, signed_headers(key, attempt.key, self._message), self._body
        )
