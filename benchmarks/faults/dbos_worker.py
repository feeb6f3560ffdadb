"""The same writes as DBOS workflows, with its defaults. Each line of standard input starts one."""

import os
import sys
from typing import Any

import httpx

from tests.support.faults.remote import TIMEOUT_S


def main(remote: str) -> None:
    import dbos

    api: Any = dbos.DBOS
    url = os.environ["PEER_DATABASE_URL"]
    api(config={"name": "chaos", "system_database_url": url, "log_level": "CRITICAL", "enable_otlp": False})
    http = httpx.Client(trust_env=False, timeout=TIMEOUT_S, limits=httpx.Limits(max_keepalive_connections=0))

    def send(kind: str, number: int) -> None:
        key = {"Idempotency-Key": api.workflow_id}
        http.post(f"{remote}/{kind}", json={"number": number}, headers=key).raise_for_status()

    step = api.step()(send)

    def write(kind: str, number: int) -> None:
        step(kind, number)

    workflow = api.workflow()(write)
    api.launch()
    print("ready", flush=True)
    for line in sys.stdin:
        kind, number = line.split()
        with dbos.SetWorkflowID(number):
            api.start_workflow(workflow, kind, int(number))
        print(number, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
