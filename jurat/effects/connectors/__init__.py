"""Connectors, which send actions to remote systems. Each tells "not sent" from "may have been sent"."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import httpx

from jurat.effects.actions import PreparedAction
from jurat.effects.connectors.connector import AttemptOutcome, Connector
from jurat.effects.connectors.http import HttpCall
from jurat.effects.connectors.lookups import look_up
from jurat.effects.connectors.mail import MailCall
from jurat.effects.connectors.mcp import McpCall
from jurat.effects.connectors.runner import RunnerCall
from jurat.effects.connectors.webhooks import WebhookCall
from jurat.effects.definitions import Definition
from jurat.infra.database import Database
from jurat.infra.ids import TenantId, UserId
from jurat.infra.signals import Signals
from jurat.security.egress import Egress


def client_of(egress: Egress) -> httpx.AsyncClient:
    """Returns the connectors' HTTP client.

    It keeps no idle connections: a request on one that the server has just closed would be left in doubt.
    """
    return egress.client(keep=0, timeout=httpx.Timeout(None, connect=10), headers={"User-Agent": "Jurat"})


class Connectors:
    def __init__(self, egress: Egress, database: Database, signals: Signals) -> None:
        self._egress = egress
        self._runner_call = partial(RunnerCall, database, signals)
        self.client = client_of(egress)

    def of(self, tool: Definition, arguments: dict[str, Any], owner: tuple[TenantId, UserId]) -> Connector:
        """Returns the connector for a call. Raises InvalidArguments if the arguments cannot be sent."""
        if tool.kind == "runner":
            return self._runner_call(*owner, tool, arguments)
        if tool.kind == "smtp":
            return MailCall(self._egress, tool, arguments)
        if tool.kind == "mcp":
            return McpCall(self.client, tool, arguments)
        if tool.kind == "webhook":
            return WebhookCall(self.client, tool, arguments)
        return HttpCall.of(self.client, tool, arguments)

    async def look_up(
        self, tool: Definition, action: PreparedAction, secrets: Mapping[str, str]
    ) -> AttemptOutcome:
        if tool.kind == "runner":
            return await self._runner_call(action.tenant_id, action.user_id, tool, {}).look_up(action.id)
        return await look_up(self.client, tool, str(action.id), action.parsed_arguments, secrets)

    async def close(self) -> None:
        await self.client.aclose()
