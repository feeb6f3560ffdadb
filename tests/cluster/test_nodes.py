"""Three nodes with no disk in common, deployed from the Kubernetes manifest's own Serve config."""

import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest
import yaml

import configs
from cluster.ray.environment import COMMON
from jurat.client import Client
from tests.runtime.graphs import graph, node
from tests.support.clusters import cluster_in
from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import fill, found, problem, until

BASE = Path(__file__).parents[2] / "k8s" / "base"


def embedded_config():
    return yaml.safe_load(yaml.safe_load((BASE / "rayservice.yaml").read_text())["spec"]["serveConfigV2"])


def test_the_manifests_repeat_the_shipped_config_and_rays_environment():
    assert embedded_config() == yaml.safe_load((configs.FOLDER / "serve.yaml").read_text())
    assert (BASE / "ray.env").read_text().split() == [f"{name}={it}" for name, it in COMMON.items()]


def serve_deploy(cluster):
    config = embedded_config() | {"http_options": {"host": "127.0.0.1", "port": cluster.port}}
    (file := cluster.folder / "serve.yaml").write_text(yaml.safe_dump(config))
    ray = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": cluster.keyring.derive("ray token").hex()}
    command = [Path(sys.executable).with_name("serve"), "deploy", file, "--address", cluster.dashboard]
    subprocess.run(command, env=cluster.bare_env | ray | {"RAY_USAGE_STATS_ENABLED": "0"}, check=True)


@pytest.mark.long
def test_three_nodes_share_the_work_take_a_new_release_and_lose_a_node(tmp_path):
    def ready():
        return httpx.get(f"{cluster.url}/readyz", trust_env=False, timeout=30)

    def places(kind):
        return {it["node"] for name, it in cluster.actors().items() if kind in name}

    with cluster_in(tmp_path, {"SHARD_CHUNKS": "1", "EMBED_ON_GPU": "true"}) as cluster:
        cluster.add_node("head")
        cluster.add_node("gpu", ["--gpus", "1", "--role", "gpu"])
        serve_deploy(cluster)
        until(lambda: ready().is_success, 600)
        cluster.add_node("late")
        for kind in ("run-worker", "effect-executor", "index-shard"):
            until(lambda kind=kind: places(kind) == {"head", "late"}, 180, pause=1)
        assert cluster.actors()["run-worker-0"]["class_name"] == "RunWorker" and "gpu" not in places("")

        jurat = Client(cluster.url, cluster.run("token", "--tenant", "acme").strip())
        deals = jurat.collection("deals")
        for name, text in {
            "rent": "The rent is due monthly.",
            "dog": "No dog is kept.",
            "租": "押金三万元。",
        }.items():
            fill(deals, {f"{name}.txt": text})
        assert [found(deals, it)[0] for it in ("When do I pay?", "pets", "押金")] == [
            "rent.txt",
            "dog.txt",
            "租.txt",
        ]
        assert jurat.check(deals.search("rent").hits[0]) and not list(tmp_path.glob("*/blobs/*"))
        has_torch = {
            name: any(
                "libtorch" in Path(f"/proc/{it.pid}/maps").read_text() for it in cluster.processes(name)
            )
            for name in cluster.nodes
        }
        assert has_torch == {"head": False, "gpu": True, "late": False}

        may_answer = threading.Event()
        with CountingServer(lambda it: Reply(after=may_answer if it.path == "/wait" else None)) as remote:
            for name, kind in (("pay", "NON_IDEMPOTENT_WRITE"), ("wait", "READ_ONLY")):
                classes = {"effect_class": kind, "retry_safety": "MANUAL_ONLY", "timeout_s": 600}
                jurat.tools.register(name, method="POST", url=f"{remote.url}/{name}", **classes)
            steps = graph(node("pay", "tool", tool="pay"), node("wait", "tool", tool="wait"))
            runs = [jurat.runs.start(graph=steps) for _ in range(6)]
            until(lambda: remote.count == 12)
            before = {
                it["pid"] for name, it in cluster.actors().items() if "worker" in name or "#gateway" in name
            }
            cluster.deploy()
            until(lambda: before.isdisjoint(it["pid"] for it in cluster.actors().values()))
            cluster.kill("late")
            may_answer.set()
            for run in runs:
                until(lambda run=run: run.state().status == "COMPLETED")
            assert [it.path for it in remote.requests].count("/pay") == 6
        until(lambda: found(deals, "pets")[0] == "dog.txt")

        cluster.add_node("later")
        until(lambda: places("run-worker") == {"head", "later"}, 180, pause=1)
        cluster.kill("later")
        workers = [f"run-worker-{n}" for n in range(3)]
        until(lambda: {cluster.actors().get(it, {}).get("node") for it in workers} == {"head"}, 180, pause=1)

        cluster.run("backup", tmp_path / "backup")
        del cluster.env["JURAT_DATABASE_URL"], cluster.env["JURAT_S3_URL"]
        cluster.run("restore", tmp_path / "backup", "--data", tmp_path / "restored")
        assert not (tmp_path / "backup" / "master.key").exists()
        cluster.ledger.stop(cluster.s3.name)
        problem(until(lambda: (it := ready()).is_error and "Index" not in it.text and it), 503, "Blobs")
