"""The ways to remote systems. Each tells "not sent" from "may have been sent"."""

from collections.abc import Mapping
from typing import Any

import httpx

from jurat.effects.connectors.connector import Connector, Outcome
from jurat.effects.connectors.http import HttpCall
from jurat.effects.connectors.lookups import look_up
from jurat.effects.connectors.mail import MailCall
from jurat.effects.connectors.mcp import McpCall
from jurat.effects.connectors.webhooks import WebhookCall
from jurat.effects.definitions import Definition
from jurat.security.egress import Egress


class Connectors:
    def __init__(self, egress: Egress) -> None:
        self._egress = egress
        # No idle connections: a request on one that the server has just closed would be an unknown.
        self.client = egress.client(
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            timeout=httpx.Timeout(None, connect=10),
            headers={"User-Agent": "Jurat"},
        )

    def of(self, tool: Definition, arguments: dict[str, Any]) -> Connector:
        """Raises InvalidArguments if they cannot be sent."""
        if tool.kind == "smtp":
            return MailCall(self._egress, tool, arguments)
        if tool.kind == "mcp":
            return McpCall(self.client, tool, arguments)
        if tool.kind == "webhook":
            return WebhookCall(self.client, tool, arguments)
        return HttpCall.of(self.client, tool, arguments)

    async def look_up(
        self, tool: Definition, key: str, arguments: dict[str, Any], secrets: Mapping[str, str]
    ) -> Outcome:
        return await look_up(self.client, tool, key, arguments, secrets)

    async def close(self) -> None:
        await self.client.aclose()
