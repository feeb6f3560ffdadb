"""Tenants that write, upload, search and chat without pause, and keep what they were promised."""

import asyncio
import itertools
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from jurat.runtime.states import ENDED
from tests.support.faults.load import Load
from tests.support.faults.remote import Kind, Write

PAUSE_S = 4
_GOING = ("CREATED", "PLANNING", "RUNNING")
BEATS = 40
_NUMBERS = itertools.count(1)
_BEATS = {"id": "beats", "kind": "map", "items": list(range(BEATS)), "concurrency": 1}
_BEAT = {"id": "beat", "kind": "tool", "tool": "beat", "args": {"run": "{{ input }}"}}


class Pulse:
    """A tool that long runs call twice a second. A gap in one run's calls is how long it stood still."""

    def __init__(self) -> None:
        self.calls: defaultdict[int, list[float]] = defaultdict(list)

    async def beat(self, request: web.Request) -> web.Response:
        self.calls[(await request.json())["run"]].append(time.monotonic())
        await asyncio.sleep(0.5)
        return web.json_response({})

    def longest_gap(self, since: float) -> float:
        unfinished = ([*it, time.monotonic()] if len(it) < BEATS else it for it in self.calls.values())
        pairs = (pair for calls in unfinished for pair in itertools.pairwise(calls))
        return max(later - earlier for earlier, later in pairs if later > since)


@dataclass
class Promises:
    """Each with when it was made."""

    runs: dict[str, float] = field(default_factory=dict)
    writes: dict[Write, float] = field(default_factory=dict)
    documents: dict[str, float] = field(default_factory=dict)
    citations: list[tuple[dict[str, Any], float]] = field(default_factory=list)


class Tenant:
    def __init__(self, load: Load, seed: int) -> None:
        self.load = load
        self.promises = Promises()
        self.operations = 0
        self._chance = random.Random(seed)

    async def prepare(self, model_url: str, pulse_url: str) -> None:
        await self.load.prepare()
        await self.load.ask("POST", "/models?check=false", {"name": "m", "base_url": model_url, "model": "m"})
        reading = {"method": "POST", "effect_class": "READ_ONLY", "retry_safety": "SAFE_IF_NOT_SENT"}
        await self.load.ask("POST", "/tools", {"name": "beat", "url": pulse_url, **reading})
        await self._upload()

    async def work(self, stop: asyncio.Event) -> None:
        deeds = {self._write: 3, self._search: 3, self._chat: 3, self._upload: 1}
        while not stop.is_set():
            await asyncio.sleep(self._chance.uniform(0, 2 * PAUSE_S))
            await self._chance.choices(list(deeds), list(deeds.values()))[0]()
            self.operations += 1

    async def keep_pulse(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            await self._run({"nodes": [_BEATS | {"graph": {"nodes": [_BEAT]}}]}, next(_NUMBERS))

    async def _write(self) -> None:
        await self.load.make(
            write := Write(next(_NUMBERS), self._chance.choice([Kind.LOOKED_UP, Kind.KEYED]))
        )
        self.promises.writes[write] = time.monotonic()

    async def hold_a_write(self) -> str:
        """One that its server would execute again, if it were sent again."""
        write = {"id": "write", "kind": "tool", "tool": Kind.LOOKED_UP, "args": {"number": next(_NUMBERS)}}
        graph = {"nodes": [{"id": "ok", "kind": "approval"}, write], "edges": [{"from": "ok", "to": "write"}]}
        return str((await self.load.ask("POST", "/runs?wait=30", {"graph": graph}))["id"])

    async def release(self, run: str) -> bool:
        """Whether it then completes."""
        (approval,) = (await self.load.ask("GET", f"/approvals?run={run}&status=PENDING"))["items"]
        await self.load.ask("POST", f"/approvals/{approval['id']}/decision", {"decision": "grant"})
        while (status := (await self.load.ask("GET", f"/runs/{run}?wait=20"))["status"]) not in ENDED:
            continue
        return bool(status == "COMPLETED")

    async def _chat(self) -> None:
        await self._run({}, f"Question {next(_NUMBERS)}")

    async def _run(self, graph: dict[str, Any], given: object) -> None:
        run = (
            await self.load.ask(
                "POST", "/runs", {"graph": graph, "input": given}, idempotency_key=f"run {given}"
            )
        )["id"]
        self.promises.runs[run] = time.monotonic()
        while (await self.load.ask("GET", f"/runs/{run}?wait=20"))["status"] in _GOING:
            continue

    async def _upload(self) -> None:
        number = next(_NUMBERS)
        text = f"Lease {number}\n\nThe rent of unit {number} is due on the first of each month."
        await self.load.ask("PUT", f"/collections/deals/documents/{number}.txt", text.encode())
        self.promises.documents[f"{number}.txt"] = time.monotonic()

    async def _search(self) -> None:
        found = await self.load.ask(
            "POST", "/collections/deals/search", {"query": "When is rent due?", "limit": 1}
        )
        self.promises.citations += [(it, time.monotonic()) for it in found["hits"]]

    async def come_to_rest(self) -> None:
        for run in (await self.load.ask("GET", "/runs?limit=1000"))["items"]:
            while run["status"] in (*_GOING, "WAITING_RECONCILIATION"):
                run = await self.load.ask("GET", f"/runs/{run['id']}?wait=20")

    async def broken(self, before: float) -> list[str]:
        """The promises from before this moment that the platform has not kept."""
        ask, made, faults = self.load.ask, self.promises, []
        for run in (it for it, at in made.runs.items() if at < before):
            if (state := await ask("GET", f"/runs/{run}?wait=30"))["status"] == "RUNNING":
                state = await ask("GET", f"/runs/{run}?wait=30")
            faults += [f"run {run}: {state['status']} {state['error']}"] * (state["status"] != "COMPLETED")
        for write in (it for it, at in made.writes.items() if at < before):
            if (states := await self.load.states_of(write)) != ("COMPLETED", "CONFIRMED_EXECUTED"):
                faults.append(f"{write}: {states}")
        while (await ask("GET", "/collections/deals/readiness?wait=30"))["pending"]:
            continue
        if wanted := {it for it, at in made.documents.items() if at < before}:
            query = {
                "query": "rent",
                "routes": ["keyword"],
                "rerank": False,
                "limit": 100,
                "documents": list(wanted),
            }
            faults += wanted - {
                it["document"] for it in (await ask("POST", "/collections/deals/search", query))["hits"]
            }
        return faults
