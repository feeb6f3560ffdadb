"""A second tenant's documents, which are read, added and deleted while their files are damaged."""

import asyncio
import hashlib
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp

from tests.support.faults.api import Api

COLLECTION = "leases"
KEPT = 12
_BASE = f"/collections/{COLLECTION}"
_PLAYBOOK = "items: [{id: rent, title: Rent, question: 'When is the rent due?', look_for: rent + due}]"
_FILES = ("original", "text*", "prepared*", "segment")

Probe = Callable[[], Awaitable[bool]]


def _word(number: int) -> str:
    """Returns a word that only one lease has."""
    return "".join(chr(97 + it % 26) for it in hashlib.sha256(str(number).encode()).digest()[:10])


def _lease(number: int) -> bytes:
    clauses = (
        f"{it}. The rent of unit {_word(number)} is due on day {it} of the month." for it in range(1, 21)
    )
    return "\n\n".join([f"LEASE {number}", *clauses]).encode()


class Documents:
    """The first `KEPT` leases stay, and are the ones damaged. Later ones come, and every other one goes."""

    def __init__(self, api: Api, blobs: Path, seed: int) -> None:
        self._api = api
        self._blobs = blobs
        self._chance = random.Random(seed)
        self._versions: dict[int, str] = {}
        self._added = 0
        self.served_damaged = 0

    @property
    def count(self) -> int:
        return len(self._versions)

    async def prepare(self) -> None:
        for _ in range(KEPT):
            await self._add()
        await self._api.ask("PUT", "/playbooks/rent", {"playbook": _PLAYBOOK})
        kept = {"collection": COLLECTION, "documents": [f"{it}.txt" for it in range(KEPT)]}
        await self._api.ask("PUT", "/matters/leases", {"sources": [kept], "playbook": "rent"})
        while not await self._is_ready():
            pass

    async def _send(self, number: int) -> None:
        stored = await self._api.ask("PUT", f"{_BASE}/documents/{number}.txt", _lease(number))
        self._versions[number] = stored["version_id"]

    async def _add(self) -> None:
        await self._send(self._added)
        self._added += 1

    async def change(self) -> None:
        """Adds a lease, and deletes every other one again."""
        await self._add()
        if (number := self._added - 2) >= KEPT and number % 2:
            del self._versions[number]
            await self._api.ask("DELETE", f"{_BASE}/documents/{number}.txt", absent_ok=True)

    async def read(self) -> None:
        """Reads some lease as its user would, with no second try."""
        await self._is_whole(self._chance.randrange(KEPT))
        await self._resend_lost(wait_s=0)

    def damage(self) -> str:
        """Changes a byte of some stored file, cuts it short or removes it. Returns the kind of file."""
        while True:
            version, kind = self._versions[self._chance.randrange(KEPT)], self._chance.choice(_FILES)
            (folder,) = self._blobs.glob(f"*/versions/{version}")
            found = folder.parents[1].glob("segments/*") if kind == "segment" else folder.glob(kind)
            with suppress(FileNotFoundError, IndexError, ValueError):
                path = self._chance.choice(sorted(it for it in found if it.is_file()))
                place = self._chance.randrange(len(content := path.read_bytes()))
                with path.open("r+b") as file:
                    match self._chance.choice(("change", "cut", "remove")):
                        case "change":
                            file.seek(place)
                            file.write(bytes([content[place] ^ 1]))
                        case "cut":
                            file.truncate(place)
                        case _:
                            path.unlink()
                return kind.rstrip("*")

    async def _resend_lost(self, wait_s: int) -> Any:
        """Sends again the originals that readiness asks for, and no others. Returns the readiness."""
        readiness = await self._api.ask("GET", f"{_BASE}/readiness?wait={wait_s}")
        for missing in readiness["missing"]:
            if missing["cause"] == "original-lost":
                await self._send(int(missing["document"].removesuffix(".txt")))
        return readiness

    async def _is_ready(self) -> bool:
        return bool((await self._resend_lost(wait_s=2))["outcome"] == "READY")

    async def _is_whole(self, number: int) -> bool:
        """Whether the lease is found, and its original and text are served."""
        outcomes: Counter[bool] = Counter()
        with suppress(aiohttp.ClientError, TimeoutError):
            for part in ("original", "text"):
                async with self._api.once("GET", f"/versions/{self._versions[number]}/{part}") as reply:
                    self.served_damaged += reply.ok and await reply.read() != _lease(number)
                    outcomes[reply.ok] += 1
            query = {"query": _word(number), "routes": ["keyword"], "limit": 1}
            async with self._api.once("POST", f"{_BASE}/search", query) as reply:
                for hit in (await reply.json())["hits"] if reply.ok else ():
                    text = _lease(int(hit["document"].removesuffix(".txt"))).decode()
                    self.served_damaged += hit["quote"] != text[hit["start"] : hit["end"]]
                    outcomes[hit["document"] == f"{number}.txt"] += 1
        return outcomes[True] == 3

    async def _is_reviewed(self) -> bool:
        run = (await self._api.ask("POST", "/matters/leases/reviews", {}))["id"]
        while (status := (await self._api.ask("GET", f"/runs/{run}?wait=20"))["status"]) in (
            "CREATED",
            "RUNNING",
        ):
            pass
        findings = (await self._api.ask("GET", "/matters/leases/findings"))["items"]
        return status == "COMPLETED" and sum(it["conclusion"]["status"] == "found" for it in findings) == KEPT

    def lease_probes(self) -> dict[str, Probe]:
        """Returns a check of each lease whose upload was acknowledged."""
        return {f"lease {it}": partial(self._is_whole, it) for it in self._versions}

    def probes(self) -> dict[str, Probe]:
        return self.lease_probes() | {"readiness": self._is_ready, "review": self._is_reviewed}

    async def keep_resending(self) -> None:
        while True:
            await self._resend_lost(wait_s=0)
            await asyncio.sleep(1)
