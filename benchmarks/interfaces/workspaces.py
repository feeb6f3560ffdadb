"""A tenant with one collection, its register, an admitted matter, and runs that wait for approval."""

import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from uuid import uuid4

from jurat.client import Client
from jurat.client.collection import Collection
from jurat.client.matters import Matter

NAME = "deals"
"""The name of the collection, and of the matter."""
PLAYBOOK = "commercial"
_PATIENCE_S = 3000
_ADDED = (
    "SUPPLY AGREEMENT\n\nThis Supply Agreement ({name}) is made on 3 March 2025 between Alder Foods Ltd and"
    " Birch Packaging Ltd.\n\n1. Term. This Agreement continues until 2 March 2030."
)
_ASKING = {
    "nodes": [{"id": "in", "kind": "input"}, {"id": "ok", "kind": "approval", "prompt": "Sign {{ input }}?"}],
    "edges": [{"from": "in", "to": "ok"}],
}


@dataclass
class Workspace:
    client: Client
    size: int
    """The number of files."""
    _added: list[str] = field(default_factory=list)

    @property
    def collection(self) -> Collection:
        return self.client.collection(NAME)

    @property
    def matter(self) -> Matter:
        return self.client.matter(NAME)

    @cached_property
    def document(self) -> str:
        """The first contract, which is a DOCX."""
        return next(self.matter.grid()).document

    @cached_property
    def finding(self) -> str:
        return str(self.matter.findings(document=self.document)[0].id)

    @cached_property
    def versions(self) -> list[str]:
        """The first two documents' versions."""
        documents = self.collection.documents()
        return [str(next(documents).version_id) for _ in range(2)]

    @cached_property
    def run(self) -> str:
        """A run that waits for approval."""
        return str(next(self.client.connection.pages("/v1/approvals"))["run"])

    def add_contract(self) -> None:
        """Uploads a contract whose name comes first, so that it is on the first page."""
        self._added.append(name := f"0-{uuid4()}.txt")
        self.collection.upload(name, _ADDED.format(name=name).encode())

    def delete_added(self) -> None:
        self.collection.delete(self._added.pop())

    def fill(self, files: Mapping[str, bytes]) -> dict[str, float]:
        """Does a team's work on the files, and returns the seconds that each stage took."""
        seconds: dict[str, float] = {}

        @contextmanager
        def stage(name: str) -> Iterator[None]:
            began = time.perf_counter()
            yield
            seconds[name] = round(time.perf_counter() - began, 1)

        with stage("ingest"), ThreadPoolExecutor(4) as threads:
            list(threads.map(self.collection.upload, files, files.values()))
            self.collection.readiness(wait=_PATIENCE_S)
        with stage("review"):
            self.matter.save(NAME, playbook=PLAYBOOK, party="Company")
            if (state := self.matter.review().state(wait=_PATIENCE_S)).status != "COMPLETED":
                raise SystemExit(f"The review failed: {state.error}")
        with stage("register"):
            self.collection.register.page(wait=_PATIENCE_S)
        with stage("admission"):
            self._admit()
        self.matter.assign([it.document for it in self.matter.grid()], self.client.user_name())
        self.matter.comment("Ask them about this.", finding=self.finding)
        for name in files:
            self.client.runs.start(name, graph=_ASKING)
        while len(self.client.runs.pending()) < len(files):
            time.sleep(0.5)
        return seconds

    def _admit(self) -> None:
        matter = self.matter
        for link in matter.links():
            if link.state == "PROPOSED" and link.target:
                matter.link(link.source, link.relation, link.target)
        matter.review().state(wait=_PATIENCE_S)
        matter.accept(matter.findings())
        matter.acknowledge(matter.state(), "Some amendments came without their agreements.")
        matter.admit(matter.state())
