"""Several gateway replicas, as a cluster has them."""

import os
import signal
import threading
from contextlib import ExitStack

import httpx
import pytest

from jurat.client import Client
from tests.runtime.graphs import finished, graph, node
from tests.support.clusters import cluster_in
from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import until
from tests.support.terminal import Terminal, call

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with cluster_in(tmp_path_factory.mktemp("gateways")) as made:
        made.add_node("head")
        made.deploy()
        yield made


def gateways(cluster):
    return {it["pid"] for name, it in cluster.actors().items() if "#gateway" in name}


def test_a_runner_is_reached_through_whichever_replica_holds_its_socket(cluster, tmp_path):
    key = cluster.run("token", "--tenant", "acme").strip()
    jurat, runner = Client(cluster.url, key), Terminal(tmp_path, cluster.url, key)
    try:
        runner.sees("Connected")
        first = gateways(cluster)
        assert len(first) == 2
        for pid in first:
            os.kill(pid, signal.SIGKILL)
            until(lambda: finished(jurat, call("list")).status == "COMPLETED", pause=1)
            until(lambda pid=pid: pid not in (now := gateways(cluster)) and len(now) == 2, pause=1)
            run = jurat.runs.start(graph=call("exec", command="echo x >> count"))
            runner.answer("y")
            assert run.state(wait=60).status == "COMPLETED"
        assert (runner.folder / "count").read_text() == "x\nx\n"
    finally:
        runner.stop()


def test_open_streams_bring_another_replica(cluster):
    key, may_answer = cluster.run("token", "--tenant", "busy").strip(), threading.Event()
    jurat = Client(cluster.url, key)
    with CountingServer(lambda _: Reply(after=may_answer)) as remote, ExitStack() as streams:
        classes = {"effect_class": "READ_ONLY", "retry_safety": "MANUAL_ONLY", "timeout_s": 600}
        jurat.tools.register("wait", method="POST", url=remote.url, **classes)
        run = jurat.runs.start(graph=graph(node("wait", "tool", tool="wait")))
        assert len(gateways(cluster)) == 2
        http = httpx.Client(
            headers={"Authorization": f"Bearer {key}"},
            limits=httpx.Limits(max_connections=None),
            timeout=60,
            trust_env=False,
        )
        streams.enter_context(http)
        for _ in range(330):
            stream = http.stream("GET", f"{cluster.url}/v1/runs/{run.id}/events")
            streams.enter_context(stream).raise_for_status()
        until(lambda: len(gateways(cluster)) == 3, 180, pause=1)
        may_answer.set()
        assert run.state(wait=60).status == "COMPLETED"
