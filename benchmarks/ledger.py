"""Spends, grants, repeated callbacks and refunds through the HTTP API, while real processes are killed.

The books are then checked against what the model's server and the payment server saw for themselves.
"""

import argparse
import asyncio
import json
import random
from collections import Counter
from contextlib import suppress
from itertools import accumulate, cycle
from pathlib import Path
from typing import Any
from uuid import uuid4

import aiohttp
import psycopg
from aiohttp import web

from benchmarks.model_server import ModelServer, sell_model
from benchmarks.running import Running, data_folder, jurat_up
from cluster.local.instances import running_in
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.tenancy import enrol
from tests.support.faults.schedule import POSTGRES
from tests.support.faults.victims import Victims
from tests.support.stripe_server import StripeServer
from tests.support.web_server import serving

TENANTS = 8
AT_ONCE = 32
PRICE, CREDITS = 1000, 300
"""Of the pack. Credit is scarce, so that many spends meet an empty wallet."""
_MIX = {"spend": 70, "grant": 8, "buy": 5, "callback": 12, "refund": 5}


class _Load:
    def __init__(self, http: aiohttp.ClientSession, stripe: StripeServer, seed: int) -> None:
        self._http, self._stripe, self._chance = http, stripe, random.Random(seed)
        self.keys: dict[str, str] = {}
        self.operator: dict[str, str] = {}
        self.login: dict[str, object] = {}
        self._logging_in = asyncio.Lock()
        self.granted: Counter[str] = Counter()
        self.paid: dict[str, dict[str, Any]] = {}
        self.refund_keys: Counter[str] = Counter()
        self.done: Counter[str] = Counter()

    async def send(
        self, method: str, path: str, tenant: str | None = None, **options: Any
    ) -> tuple[int, Any]:
        """Again, under the same key, until there is an answer."""
        bearer = self.keys[tenant] if tenant else self.operator.get("access_token")
        headers = {"Authorization": f"Bearer {bearer}", "Idempotency-Key": uuid4().hex} | options.pop(
            "headers", {}
        )
        while True:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self._http.request(method, f"/v1/{path}", headers=headers, **options) as reply:
                    if reply.status == 401 and not tenant and "callbacks" not in path:
                        await self._log_in_again(headers["Authorization"])
                        headers["Authorization"] = f"Bearer {self.operator['access_token']}"
                    elif reply.status < 500 and reply.status != 429:
                        return reply.status, await reply.json(content_type=None)
            await asyncio.sleep(0.3)

    async def _log_in_again(self, refused: str) -> None:
        async with self._logging_in:
            if refused.endswith(self.operator["access_token"]):
                self.operator = (await self.send("POST", "auth/login", json=self.login))[1]

    async def one(self) -> None:
        chance, tenant = self._chance, self._chance.choice([*self.keys])
        (kind,) = chance.choices([*_MIX], [*_MIX.values()])
        order = chance.choice([*self.paid.values()]) if self.paid else None
        if kind == "spend":
            text = f"{tenant} {'x' * chance.randrange(20, 300)}"
            status, _ = await self.send("POST", "embeddings", tenant, json={"model": "sold", "input": text})
        elif kind == "grant":
            body = {"credits": (credits := chance.randrange(1, 200)), "reason": uuid4().hex}
            status, _ = await self.send("POST", f"operator/tenants/{tenant}/grants", json=body)
            self.granted[tenant] += credits * (status == 201)
        elif kind == "buy" or order is None:
            kind, body = "buy", {"offer": "pack", "channel": "stripe"}
            status, order = await self.send("POST", "billing/orders", tenant, json=body)
            if order and order["remote_id"]:
                self._stripe.pay(order["remote_id"])
                self.paid[order["id"]] = order
        elif kind == "callback":
            refunds = [
                it for it in self._stripe.refunds if it["payment_intent"][3:] == order["remote_id"][3:]
            ]
            headers, data = self._stripe.callback(
                chance.choice([self._stripe.sessions[order["remote_id"]], *refunds])
            )
            twice = (
                self.send("POST", "billing/callbacks/stripe", headers=headers, data=data) for _ in range(2)
            )
            (status, _), _ = await asyncio.gather(*twice)
        else:
            body = {"amount": PRICE // 10, "reason": "Benchmark"}
            status, _ = await self.send("POST", f"operator/orders/{order['id']}/refunds", json=body)
            self.refund_keys[order["remote_id"][3:]] += status == 201
        self.done[f"{kind} {status}"] += 1


def _audit(url: str, load: _Load, stripe: StripeServer, model: ModelServer) -> dict[str, int]:
    served, refunded = Counter[str](), Counter(it["payment_intent"][3:] for it in stripe.refunds)
    for text, tokens in model.embedded:
        served[text.split()[0]] += tokens
    faults = Counter(
        overspent=0, drift=0, double_credited=0, refunded_twice=(refunded - load.refund_keys).total()
    )
    with psycopg.connect(url) as connection:
        faults["drift"] += connection.execute("SELECT FROM reservations").rowcount
        for tenant in load.keys:
            of_tenant = "JOIN tenants t USING (tenant_id) WHERE t.name = %s"
            entries = connection.execute(
                f"SELECT kind, amount, subject, note FROM ledger {of_tenant} ORDER BY number", [tenant]
            ).fetchall()
            ((balance,),) = connection.execute(f"SELECT balance FROM wallets {of_tenant}", [tenant])
            ((metered,),) = connection.execute(
                f"SELECT sum(cost)::bigint FROM model_attempts {of_tenant}", [tenant]
            )
            bought = [it["remote_id"][3:] for it in load.paid.values() if it["tenant"] == tenant]
            owed = load.granted[tenant] + sum(CREDITS - refunded[it] * CREDITS // 10 for it in bought)
            spent = -sum(amount for kind, amount, *_ in entries if kind == "spend")
            amounts = [amount for _, amount, *_ in entries]
            credited = Counter(
                (subject, note) for kind, _, subject, note in entries if kind in ("grant", "purchase")
            )
            faults["overspent"] += sum(it < 0 for it in accumulate(amounts)) + max(served[tenant] - owed, 0)
            faults["drift"] += (
                abs(balance - sum(amounts)) + abs(balance + spent - owed) + abs(spent - metered)
            )
            faults["drift"] += max(served[tenant] - spent, 0)
            faults["double_credited"] += credited.total() - len(credited)
    return dict(faults)


def _is_settled(url: str, paid: list[str]) -> bool:
    """Brings forward the jobs that Jurat would run by itself within 15 minutes."""
    waiting = {
        "reservations": "true",
        "refunds": "state = 'PENDING'",
        "orders": "state = 'PENDING' AND id = ANY(%(paid)s::uuid[])",
    }
    with suppress(psycopg.OperationalError), psycopg.connect(url, autocommit=True) as connection:
        hurried = (f"UPDATE {table} SET due_at = now() WHERE {which}" for table, which in waiting.items())
        left = sum(connection.execute(it, {"paid": paid}).rowcount for it in hurried)
        connection.execute("UPDATE jobs SET due_at = now() WHERE kind IN ('reservations', 'refund', 'order')")
        return not left
    return False


async def _trial(running: Running, operations: int, kills: int, seed: int) -> dict[str, Any]:
    instance, stripe = running_in(running.data), StripeServer()
    assert instance
    keyring, chance = Keyring(Path(instance.key_file)), random.Random(seed)

    async def as_stripe(request: web.Request) -> web.Response:
        headers = {name.lower(): it for name, it in request.headers.items()}
        status, reply = stripe.answer(request.method, request.path_qs, headers, await request.read())
        if request.transport and request.method == "POST" and chance.random() < 0.15:
            request.transport.close()
        return web.json_response(reply, status=status)

    session = aiohttp.ClientSession(instance.url, timeout=aiohttp.ClientTimeout(60))
    async with (
        session as http,
        ModelServer().serving() as model,
        serving(web.route("*", "/{_:.*}", as_stripe)) as url,
    ):
        load, database = _Load(http, stripe, seed), Database(instance.database_url, keyring)
        await database.open()
        await sell_model(database, keyring, model, "embedding")
        load.keys = {f"t{it}": await enrol(database, f"t{it}", None, None) for it in range(TENANTS)}
        await database.close()
        first = {
            "email": "operator@example.org",
            "password": uuid4().hex,
            "setup_token": instance.setup_token,
        }
        load.login = {name: first[name] for name in ("email", "password")}
        _, load.operator = await load.send("POST", "auth/signup", json=first)
        await load.send(
            "PATCH", "operator/billing-settings", json={"enforced": True, "stripe": stripe.settings(url)}
        )
        await load.send("PUT", "operator/offers/pack", json={"credits": CREDITS, "prices": {"USD": PRICE}})
        left, killed = iter(range(operations)), Counter[str]()

        async def client() -> None:
            for _ in left:
                await load.one()

        async def killer() -> None:
            victims = Victims(running.data, running.pid)
            for number, name in zip(
                range(1, kills + 1),
                cycle(["#gateway#", POSTGRES, "ticker", "effect-executor-0"]),
                strict=False,
            ):
                pid = await victims.find(name)
                while load.done.total() < operations * number // (kills + 1):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
                victims.kill(pid)
                killed[name.strip("#")] += 1

        await asyncio.gather(killer(), *(client() for _ in range(AT_ONCE)))
        while not await asyncio.to_thread(_is_settled, running.database_url, [*load.paid]):  # noqa: ASYNC110
            await asyncio.sleep(4)
    figures = _audit(running.database_url, load, stripe, model)
    return {
        **figures,
        "operations": load.done.total(),
        "kills": dict(killed),
        "replies": dict(sorted(load.done.items())),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--operations", type=int, default=6000)
    parser.add_argument("--kills", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with data_folder() as data, jurat_up(data) as running:
        print(json.dumps(asyncio.run(_trial(running, given.operations, given.kills, given.seed))))


if __name__ == "__main__":
    main()
