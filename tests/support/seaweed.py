"""SeaweedFS as an S3 server, on loopback."""

import json
import os
import signal
from pathlib import Path
from uuid import uuid4

from cluster.local import ports
from cluster.local.processes import ProcessTable
from cluster.local.servers.server import EmbeddedServer
from jurat.infra.errors import Unavailable
from jurat.infra.s3 import connect, s3_errors


class Seaweed(EmbeddedServer):
    name = "seaweedfs"
    package = "seaweedfs==4.18"

    def __init__(self, data: Path, ledger: ProcessTable) -> None:
        self._block = ports.free_block(8)
        super().__init__(data, self._block[0], ledger)
        self.access_key, self.secret_key = uuid4().hex, uuid4().hex
        self.client = connect(self.url, self.access_key, self.secret_key, "us-east-1")

    @property
    def url(self) -> str:
        return f"http://{ports.HOST}:{self._port}"

    def new_bucket(self) -> str:
        self.client.make_bucket(name := f"b{uuid4().hex[:8]}")
        return name

    def _launch(self, programs: Path) -> None:
        (folder := self._data / self.name).mkdir(exist_ok=True)
        credentials = [{"accessKey": self.access_key, "secretKey": self.secret_key}]
        identity = {
            "name": "jurat",
            "credentials": credentials,
            "actions": ["Admin", "Read", "Write", "List"],
        }
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        kinds = (
            f"{it}.{kind}" for it in ("s3", "master", "volume", "filer") for kind in ("port", "port.grpc")
        )
        options = [f"-{kind}={port}" for kind, port in zip(kinds, self._block, strict=True)]
        options += [
            f"-ip={ports.HOST}",
            f"-ip.bind={ports.HOST}",
            "-master.telemetry=false",
            "-s3.port.iceberg=0",
        ]
        options += ["-master.volumeSizeLimitMB=256", "-volume.max=200", "-volume.minFreeSpace=0"]
        self._processes.start(
            self.name,
            [programs / "weed", "server", "-dir=.", "-s3", "-s3.config=s3.json", *options],
            log=self._log,
            # One volume at a time: making its usual seven keeps the first write waiting for 15 s.
            env={"HOME": str(folder), "PATH": os.defpath, "WEED_MASTER_VOLUME_GROWTH_COPY_1": "1"},
            stop_signal=signal.SIGKILL,
            cwd=folder,
        )

    def _answers(self) -> bool:
        try:
            with s3_errors():
                return bool(self.new_bucket())
        except Unavailable:
            return False
