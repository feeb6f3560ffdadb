"""An ingest as a Ray job: submitted from here, and spread over the cluster from inside."""

import json
import os
import shlex
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import TypeAdapter

from cluster.cli.display.terminal import say
from cluster.ingest.importer import on_threads
from cluster.ingest.sources import SourceFile
from cluster.ingest.transfer import Transfer, TransferResult
from cluster.local import instances
from jurat.client import Client
from jurat.infra.errors import Misconfigured, Unavailable

_FOUND = TypeAdapter(SourceFile)
_STEPS = TypeAdapter(list[TransferResult])


def on_cluster(
    client: Client, collection: str, transfer: Transfer, found: Sequence[SourceFile]
) -> Iterator[list[TransferResult]]:
    if "RAY_ADDRESS" not in os.environ:
        raise Misconfigured("--distributed works inside a Ray job. To submit one, use --ray-job.")
    import ray

    from pipelines.parallel_map import spread

    ray.init(log_to_driver=False)
    url, key = client.connection.url, client.connection.key

    def send_file(rows: list[str]) -> list[str]:
        with Client(url, key) as own:
            results = on_threads(own, collection, transfer, list(map(_FOUND.validate_json, rows)))
            return [_STEPS.dump_json(steps).decode() for steps in results]

    rows = [_FOUND.dump_json(each).decode() for each in found]
    yield from map(_STEPS.validate_json, spread("upload", send_file, rows))


def submit(client: Client, arguments: Sequence[str], password: str | None) -> dict[str, Any]:
    """Runs `jurat ingest` with these arguments on the local instance's Ray, and returns its summary."""
    instance = instances.the_running()
    os.environ.pop("RAY_ADDRESS", None)
    os.environ.pop("RAY_AUTH_TOKEN", None)
    os.environ.update(
        RAY_AUTH_MODE="token", RAY_AUTH_TOKEN_PATH=instance.ray_token_file, no_proxy="127.0.0.1"
    )
    from ray.job_submission import JobSubmissionClient

    variables = {name: value for name, value in os.environ.items() if name.startswith("AWS_")}
    variables |= {"JURAT_URL": client.connection.url, "JURAT_TOKEN": client.connection.key}
    variables |= {"JURAT_FILE_PASSWORD": password} if password else {}
    jobs = JobSubmissionClient(instance.dashboard)
    command = [sys.executable, "-P", "-m", "cluster", "ingest", "--distributed", "--json", *arguments]
    job = jobs.submit_job(
        submission_id=f"jurat-ingest-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}",
        entrypoint=shlex.join(command),
        runtime_env={"env_vars": variables},
    )
    say(f"Submitted the Ray job {job}. It goes on if you leave: {instance.dashboard}/#/jobs/{job}")
    while not jobs.get_job_status(job).is_terminal():
        time.sleep(0.5)
    lines = jobs.get_job_logs(job).split("\n")
    for line in reversed(lines):
        if line.startswith('{"ok": '):
            return dict(json.loads(line))
    raise Unavailable(f"The Ray job {job} ended with no summary:\n" + "\n".join(lines[-8:]))
