"""Three nodes under load from 50 tenants: a node dies, PostgreSQL restarts, Valkey is flushed, and S3 stops.

A backup is taken under that load, and then restored into an empty folder. `--soak 20` watches memory instead.
"""

import argparse
import asyncio
import json
import subprocess
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import aiohttp
import psycopg
import redis
from aiohttp import web

from benchmarks.model_server import ModelServer
from benchmarks.nodes.tenants import Pulse, Tenant
from benchmarks.running import data_folder, jurat_up, proportional_mb
from jurat.client import Citation, Client
from jurat.infra.database import Database
from tests.support.clusters import JURAT, Cluster, cluster_in
from tests.support.faults.api import Api
from tests.support.faults.load import Load
from tests.support.faults.remote import Remote
from tests.support.startup import wait_for
from tests.support.web_server import serving

NODES = ("head", "second", "third")
PULSES = 12
HELD = 20
CALM_S = 25
S3_DOWN_S = 15


def worker_nodes(cluster: Cluster) -> set[str]:
    return {it["node"] for name, it in cluster.actors().items() if name.startswith("run-worker")}


def faults_of(cluster: Cluster) -> dict[str, Callable[[], object]]:
    def stop_s3() -> None:
        cluster.ledger.stop(cluster.s3.name)
        time.sleep(S3_DOWN_S)
        cluster.start(cluster.s3)

    return {
        "no_fault": lambda: None,
        "node_killed": lambda: cluster.kill(max(worker_nodes(cluster) - {"head"})),
        "postgres_restarted": lambda: cluster.start(cluster.postgres),
        "valkey_flushed": lambda: redis.Redis.from_url(cluster.valkey.url).flushall(),
        "s3_stopped": stop_s3,
    }


async def under_faults(cluster: Cluster, pulse: Pulse) -> dict[str, Any]:
    stood_still = {}
    for name, fault in faults_of(cluster).items():
        began = time.monotonic()
        await asyncio.to_thread(fault)
        await asyncio.sleep(CALM_S)
        stood_still[name] = round(pulse.longest_gap(began), 1)
    return {"resume_s": stood_still["node_killed"], "longest_pause_s": stood_still}


async def soak(cluster: Cluster, minutes: int) -> dict[str, Any]:
    def sample() -> tuple[int, int]:
        with psycopg.connect(cluster.postgres.url) as connection:
            ((connections,),) = connection.execute(
                "SELECT count(*) FROM pg_stat_activity WHERE datname = 'platform'"
            )
        return sum(proportional_mb(it.pid) for it in cluster.nodes.values()), connections

    samples = []
    for _ in range(2 * minutes):
        await asyncio.sleep(30)
        samples.append(await asyncio.to_thread(sample))
    quarters = [samples[at * minutes // 2 : (at + 1) * minutes // 2] for at in range(4)]
    return {
        name: [round(median(it[place] for it in quarter)) for quarter in quarters]
        for place, name in enumerate(["memory_mb_by_quarter", "connections_by_quarter"])
    }


async def broken(tenants: list[Tenant], before: float) -> int:
    faults = [it for tenant in tenants for it in await tenant.broken(before)]
    for fault in faults[:20]:
        print("Lost:", fault)
    return len(faults)


async def restored(
    cluster: Cluster, tenants: list[Tenant], taken_at: float, held: dict[Tenant, str]
) -> dict[str, Any]:
    data = cluster.folder / "restored"
    command = [*JURAT, "restore", str(cluster.folder / "backup"), "--data", str(data)]
    await asyncio.to_thread(subprocess.check_call, command, env=cluster.bare_env)
    with jurat_up(data, {"JURAT_EGRESS_ALLOW": "127.0.0.1/32"}) as running:
        url, whole_logs, checks = running.client.connection.url, 0, []
        async with aiohttp.ClientSession(url) as http:
            for tenant in tenants:
                tenant.load.api.http = http
                env = cluster.bare_env | {"JURAT_URL": url, "JURAT_TOKEN": tenant.load.api.owner}
                verify = await asyncio.create_subprocess_exec(
                    *JURAT, "audit", "verify", env=env, stdout=subprocess.DEVNULL
                )
                whole_logs += await verify.wait() == 0
                with Client(url, tenant.load.api.owner) as client:
                    checks += [
                        client.check(Citation(**it)) for it, at in tenant.promises.citations if at < taken_at
                    ]
            again = await asyncio.gather(*(it.release(run) for it, run in held.items()))
            lost = await broken(tenants, taken_at)
            for tenant in tenants:
                await tenant.come_to_rest()
    return {
        "lost": lost,
        "sent_after_the_backup_and_completed": sum(again),
        "whole_audit_logs": whole_logs,
        "citations": len(checks),
        "failed_citations": checks.count(False),
    }


async def measure(cluster: Cluster, count: int, soak_minutes: int) -> dict[str, Any]:
    await (database := Database(cluster.database_url, cluster.keyring)).open()
    pulse, stop, remote = Pulse(), asyncio.Event(), Remote(1)
    session = aiohttp.ClientSession(
        cluster.url, timeout=aiohttp.ClientTimeout(60), connector=aiohttp.TCPConnector(limit=0)
    )
    async with (
        session as http,
        remote.serving(),
        ModelServer().serving() as model,
        serving(web.post("/", pulse.beat)) as url,
    ):
        tenants = [Tenant(Load(Api(http, database, f"tenant-{n}"), remote), n) for n in range(count)]
        for tenant in tenants:
            await tenant.prepare(model.url, url)
        await database.close()
        await broken(tenants, 0)
        work = asyncio.gather(
            *(it.work(stop) for it in tenants), *(it.keep_pulse(stop) for it in tenants[:PULSES])
        )
        await asyncio.sleep(CALM_S)
        figures = await (soak(cluster, soak_minutes) if soak_minutes else under_faults(cluster, pulse))
        held = {it: await it.hold_a_write() for it in tenants[-HELD:]}
        taken_at = time.monotonic()
        await asyncio.to_thread(cluster.run, "backup", cluster.folder / "backup", "--key")
        figures["backup_s"] = round(time.monotonic() - taken_at, 1)
        await asyncio.gather(*(it.release(run) for it, run in held.items()))
        stop.set()
        await work
        lost = await broken(tenants, time.monotonic()) + sum(
            not remote.executed[it] for it in remote.permitted
        )
        figures |= {
            "tenants": count,
            "operations": sum(it.operations for it in tenants),
            "writes": len(remote.permitted),
        }
        figures = {"lost": lost, "duplicated": remote.duplicated, **figures}
        await asyncio.to_thread(cluster.ledger.stop_all)
        if not soak_minutes:
            figures["restored"] = await restored(cluster, tenants, taken_at, held) | {
                "duplicated": remote.duplicated
            }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenants", type=int, default=50)
    parser.add_argument("--soak", type=int, default=0, metavar="MINUTES")
    asked = parser.parse_args()
    with data_folder() as folder, cluster_in(folder) as cluster:
        for name in NODES:
            cluster.add_node(name)
        cluster.deploy()
        wait_for(lambda: len(worker_nodes(cluster)) == len(NODES), cluster.nodes["head"])
        print(json.dumps(asyncio.run(measure(cluster, asked.tenants, asked.soak))))


if __name__ == "__main__":
    main()
