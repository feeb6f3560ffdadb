import json
import os
import select
import shutil
import signal
import socket
import stat
import subprocess

import psutil
import psycopg
import pytest

from cluster.local.processes import send, wait_for_end
from tests.runtime.graphs import graph, node
from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import Platform, PlatformWithoutRay, fill, found, until

AS_A_USER = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]


@pytest.fixture
def other(tmp_path):
    """Makes a second instance beside the suite's."""
    made = []

    def make(kind=Platform, **options):
        made.append(kind(tmp_path / ("a long name, 中文 and spaces " * 4), **options))
        return made[0]

    yield make
    for each in made:
        each.stop()


@pytest.mark.ray
def test_it_listens_on_loopback_only(platform, collection):
    fill(collection, {"a.txt": "The pipeline's workers have started too."})
    listening = {
        connection.laddr.ip
        for process in filter(None, (identity.find() for identity in platform.processes()))
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert "127.0.0.1" in listening and listening <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}


@pytest.mark.ray
def test_secrets_are_private_and_shown_nowhere(platform):
    secrets = list((platform.data / "secrets").iterdir())
    assert len(secrets) == 5
    commands = " ".join(
        " ".join(it.cmdline()) for identity in platform.processes() if (it := identity.find())
    )
    for path in [*secrets, platform.data / "run" / "instance.json"]:
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert path.read_text() not in commands + platform.output
    assert platform.instance.url in platform.output and platform.instance.dashboard in platform.output


def test_a_start_that_cannot_work_says_why_and_harms_nothing(platform, tmp_path):
    assert "already runs" in platform.call("up", "--data", platform.data, status=1).stderr
    port = platform.instance.url.rpartition(":")[2]
    assert (
        f"Port {port} is in use"
        in platform.spawn("up", "--data", tmp_path / "new", "--port", port, status=1).stderr
    )
    assert "JURAT_PORT" in platform.call("up", status=1, JURAT_PORT="http").stderr
    (tmp_path / "scratch").mkdir()
    assert "not Jurat's folder" in platform.call("up", "--data", tmp_path, status=1).stderr
    assert platform.is_ready()


def test_a_failed_migration_stops_the_start(platform, other):
    url = platform.new_database()
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE documents (of_another_program text)")
    second = other(PlatformWithoutRay, JURAT_DATABASE_URL=url).launch()
    assert second.process.wait(timeout=180) == 1
    assert "could not be migrated" in second.output
    assert json.loads((second.data / "run" / "processes.json").read_text()) == {}


@pytest.mark.long
def test_an_ordinary_users_instance_survives_kills_and_leaves_nothing(other):
    can_pose = os.geteuid() == 0 and shutil.which("unshare") and not subprocess.call([*AS_A_USER, "true"])
    second = other(wrapper=AS_A_USER if can_pose else (), JURAT_EGRESS_ALLOW="127.0.0.1/32").start()
    key = second.key("acme")
    fill(second.client(key).collection("c"), {"a.txt": "The rent is due monthly."})
    second.client(key).collection("c").upload("b.txt", b"The garden is shared.")
    remote = CountingServer(lambda request: Reply(body="made after the backup"))
    paying = second.client(key)
    classes = {"effect_class": "NON_IDEMPOTENT_WRITE", "retry_safety": "REQUIRES_RECONCILIATION"}
    paying.tools.register(
        "pay", method="POST", url=remote.url, reconcile_url=remote.url + "/{key}", **classes
    )
    run = paying.runs.start(graph=graph(node("ok", "approval"), node("pay", "tool", tool="pay")))
    run.state(wait=60)

    # With the watchdog dead too, the next start has to deal with all that is left.
    orphans = second.processes()
    send([it for it in orphans if "cluster.local.watchdog" in it.find().cmdline()], signal.SIGKILL)
    second.stop(signal.SIGKILL)
    assert not wait_for_end(orphans, 1)
    second.start("--restored")
    assert wait_for_end(orphans, 0)
    with remote, second.client(key) as paying:
        paying.runs.decide(paying.runs.pending()[0].id, "grant")
        assert paying.runs.get(run.id).state(wait=60).output == "made after the backup"
        assert [request.method for request in remote.requests] == ["GET"]
    deals = second.client(key).collection("c")
    assert deals.readiness(wait=120).read == 2 and found(deals, "garden")[0] == "b.txt"

    (raylet,) = [it.pid for it in second.processes() if it.find() and it.find().name() == "raylet"]
    address = second.instance.ray_address
    second.kill(raylet)
    until(lambda: second.instance.ray_address != address, seconds=180)
    assert found(deals, "rent")[0] == "a.txt"

    running = second.processes()
    assert second.stop(signal.SIGINT) == 0
    assert len(running) > 15 and wait_for_end(running, 0)


@pytest.mark.long
def test_named_servers_replace_the_embedded_ones_and_no_other_host_is_called(platform, other, s3):
    bucket = s3.new_bucket()
    valkey = dict(
        line.split(" ", 1) for line in (platform.data / "run" / "valkey.conf").read_text().splitlines()
    )
    outside = socket.create_server(("127.0.0.1", 0))
    proxy = f"http://127.0.0.1:{outside.getsockname()[1]}"
    second = other(
        https_proxy=proxy,
        http_proxy=proxy,
        JURAT_DATABASE_URL=platform.new_database(),
        JURAT_REDIS_URL=f"redis://:{valkey['requirepass']}@127.0.0.1:{valkey['port']}",
        JURAT_S3_URL=f"{s3.url}/{bucket}",
        JURAT_S3_ACCESS_KEY=s3.access_key,
        JURAT_S3_SECRET_KEY=s3.secret_key,
        JURAT_INDEX_SHARDS="2",
    ).start()
    client = second.client(second.key("acme"))
    fill(client.collection("c"), {"a.txt": "The rent is due monthly."})
    assert client.check(client.collection("c").search("rent").hits[0])

    def stored():
        return [
            it for it in s3.client.list_objects(bucket, recursive=True) if "/audit/" not in it.object_name
        ]

    assert len(stored()) == 4
    assert not (second.data / "postgres").exists() and not any((second.data / "blobs").iterdir())
    client.collection("c").drop()
    until(lambda: not stored())
    with outside:
        called, _, _ = select.select([outside], [], [], 0)
        assert not called, outside.accept()[0].recv(200)

    running, port = second.processes(), int(second.instance.url.rpartition(":")[2])
    second.stop(signal.SIGKILL)
    assert wait_for_end(running, 60), "the watchdog ends what a killed supervisor leaves"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    assert platform.is_ready()
