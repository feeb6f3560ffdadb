"""Jurat's side of the load: tools, runs and approvals through the HTTP API."""

import asyncio
from typing import Any

from jurat.security import Role, cedar
from tests.support.faults.api import Api
from tests.support.faults.remote import ALLOWED, SETTLE_S, TIMEOUT_S, Kind, Remote, Write

_AT_REST = {"COMPLETED", "FAILED", "WAITING_RECONCILIATION"}


def _tools(remote: Remote) -> dict[Kind, dict[str, Any]]:
    found = {"retry_safety": "REQUIRES_RECONCILIATION", "reconcile_url": remote.url + "/find/{key}"}
    searched = {"reconcile_url": remote.url + "/search/{key}", "reconcile_pointer": "/results"}
    risky = found | {"effect_class": "IRREVERSIBLE_OR_HIGH_RISK"}
    return dict.fromkeys(Kind, found) | {
        Kind.SEARCHED: found | searched | {"reconcile_id": "/results/0/id"},
        Kind.KEYED: {"retry_safety": "SAFE_WITH_REMOTE_IDEMPOTENCY"},
        Kind.UNTRACEABLE: {"retry_safety": "SAFE_IF_NOT_SENT"},
        Kind.RISKY: risky,
        Kind.DENIED: risky,
    }


class Load:
    def __init__(self, api: Api, remote: Remote) -> None:
        self.api = api
        self.ask = api.ask
        self._remote = remote
        self.runs: dict[Write, str] = {}

    async def prepare(self) -> None:
        await self.api.open()
        usual = {
            "method": "POST",
            "effect_class": "NON_IDEMPOTENT_WRITE",
            "timeout_s": TIMEOUT_S,
            "settle_s": SETTLE_S,
        }
        for kind, fields in _tools(self._remote).items():
            await self.ask(
                "POST", "/tools", {"name": kind, "url": f"{self._remote.url}/{kind}", **usual, **fields}
            )
        rule = f'forbid (principal, action == Action::"call", resource == Tool::"{Kind.FORBIDDEN}");'
        await self.ask("PUT", "/policy", {"rules": cedar.DEFAULT + rule})

    async def make(self, write: Write) -> None:
        """Starts its run, and plays whatever person that needs. Nobody helps with a write in doubt."""
        nodes: list[Any] = [
            {"id": "write", "kind": "tool", "tool": write.kind, "args": {"number": write.number}}
        ]
        graph, key, user = {"nodes": nodes}, "", f"{self.api.tenant}-{write.number}"
        if write.kind is Kind.LAPSED:
            key = await self.api.new_key(user, Role.MEMBER)
            graph = {
                "nodes": [{"id": "wait", "kind": "approval"}, *nodes],
                "edges": [{"from": "wait", "to": "write"}],
            }
        if write.kind in ALLOWED and write.kind is not Kind.RISKY:
            self._remote.permitted.add(write.number)
        run = self.runs[write] = (await self.ask("POST", "/runs", {"graph": graph}, key, str(write.number)))[
            "id"
        ]
        while (status := (await self.ask("GET", f"/runs/{run}?wait=20"))["status"]) not in _AT_REST or (
            status == "WAITING_RECONCILIATION" and write.kind is not Kind.UNTRACEABLE
        ):
            if status == "WAITING_APPROVAL":
                await self._decide(write, user)
            elif status == "WAITING_RECONCILIATION":
                await asyncio.sleep(1)

    async def _decide(self, write: Write, user: str) -> None:
        for approval in (await self.ask("GET", f"/approvals?run={self.runs[write]}&status=PENDING"))["items"]:
            if write.kind is Kind.LAPSED:
                await self.ask("PUT", f"/members/{user}", {"role": "viewer"})
            if write.kind is Kind.RISKY:
                self._remote.permitted.add(write.number)
            decision = "deny" if write.kind is Kind.DENIED else "grant"
            await self.ask("POST", f"/approvals/{approval['id']}/decision", {"decision": decision})

    async def states_of(self, write: Write) -> tuple[str, str]:
        """Returns the status of the write's run, and the state of its effect."""
        if (run := self.runs.get(write)) is None:
            return "", ""
        effects = (await self.ask("GET", f"/effects?run={run}"))["items"]
        return (await self.ask("GET", f"/runs/{run}"))["status"], " ".join(it["state"] for it in effects)

    async def error_of(self, write: Write) -> str:
        return str((await self.ask("GET", f"/runs/{self.runs[write]}"))["error"])
