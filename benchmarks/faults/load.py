"""Jurat's side of the load: tools, runs and approvals through the HTTP API, by a client that keeps trying."""

import asyncio
from contextlib import suppress
from typing import Any

import aiohttp

from benchmarks.faults.remote import ALLOWED, SETTLE_S, TIMEOUT_S, Kind, Remote, Write
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.security import Role, cedar
from jurat.tenancy import enrol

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
    def __init__(self, http: aiohttp.ClientSession, database: Database, tenant: str, remote: Remote) -> None:
        self.http = http
        self._database = database
        self._tenant = tenant
        self._remote = remote
        self.owner = ""
        self.runs: dict[Write, str] = {}

    async def ask(self, method: str, path: str, body: Any = None, key: str = "", once: str = "") -> Any:
        headers = {"Authorization": f"Bearer {key or self.owner}"} | (
            {"Idempotency-Key": once} if once else {}
        )
        content: dict[str, Any] = {"data" if isinstance(body, bytes) else "json": body}
        while True:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self.http.request(method, f"/v1{path}", headers=headers, **content) as reply:
                    if reply.ok:
                        return await reply.json() if reply.status != 204 else None
                    if reply.status not in (502, 503, 504):
                        raise RuntimeError(f"{method} {path}: {await reply.text()}")
            await asyncio.sleep(0.5)

    async def _key(self, user: str | None, role: Role) -> str:
        while True:
            with suppress(Unavailable):
                return await enrol(self._database, self._tenant, user, role)
            await asyncio.sleep(0.5)

    async def prepare(self) -> None:
        self.owner = await self._key(None, Role.OWNER)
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
        graph, key, user = {"nodes": nodes}, "", f"{self._tenant}-{write.number}"
        if write.kind is Kind.LAPSED:
            key = await self._key(user, Role.MEMBER)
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

    async def standing(self, write: Write) -> tuple[str, str]:
        """Of its run and of its effect, as Jurat tells them."""
        if (run := self.runs.get(write)) is None:
            return "", ""
        effects = (await self.ask("GET", f"/effects?run={run}"))["items"]
        return (await self.ask("GET", f"/runs/{run}"))["status"], " ".join(it["state"] for it in effects)
