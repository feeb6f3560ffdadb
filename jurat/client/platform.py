"""The SDK's entry point: a client for one tenant."""

import hashlib
from typing import Self
from uuid import UUID

from jurat.client.assistant import Assistant
from jurat.client.collection import Collection
from jurat.client.connection import Connection, escaped
from jurat.client.experiments import Experiments
from jurat.client.matters import Assignment, Matter
from jurat.client.models import Models, Prompts
from jurat.client.playbooks import Capabilities, Playbooks
from jurat.client.replies import Citation, Omission, Version
from jurat.client.runs import Agents, Runs
from jurat.client.security import Security
from jurat.client.tools import Tools
from jurat.matters.comparisons import DraftComparison
from jurat.matters.content import Quotation


class Client:
    def __init__(self, url: str, key: str) -> None:
        self.connection = Connection(url, key)
        self.agents = Agents(self.connection)
        self.assistant = Assistant(self.connection)
        self.runs = Runs(self.connection)
        self.models = Models(self.connection)
        self.prompts = Prompts(self.connection)
        self.tools = Tools(self.connection)
        self.playbooks = Playbooks(self.connection)
        self.experiments = Experiments(self.connection)
        self.capabilities = Capabilities(self.connection)
        self.security = Security(self.connection)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def user_name(self) -> str:
        return str(self.connection.fetch_json("GET", "/v1/me")["user"])

    def collection(self, name: str) -> Collection:
        return Collection(self.connection, name)

    def collection_names(self) -> list[str]:
        return [collection["name"] for collection in self.connection.pages("/v1/collections")]

    def matter(self, name: str) -> Matter:
        return Matter(self.connection, name)

    def matter_versions(self) -> dict[str, int]:
        return {matter["name"]: matter["version"] for matter in self.connection.pages("/v1/matters")}

    def assignments(self) -> list[Assignment]:
        """Lists your contracts in every matter, and those whose reviewer you should replace."""
        return self.connection.fetch_all(Assignment, "/v1/assignments")

    def version(self, version_id: str | UUID) -> Version:
        return self.connection.fetch(Version, "GET", f"/v1/versions/{escaped(str(version_id))}")

    def compare(
        self, old: str | UUID | None, new: str | UUID, *, matter: str | None = None, wait: float = 120
    ) -> DraftComparison:
        """Compares two versions. With None for `old`, compares `new` with its tracked changes rejected."""
        body = {"old": old and str(old), "new": str(new), "matter": matter}
        params = {"wait": wait}
        return self.connection.fetch(DraftComparison, "POST", "/v1/comparisons", body=body, params=params)

    def text(self, version_id: str | UUID, text_hash: str | None = None) -> str:
        path = f"/v1/versions/{escaped(str(version_id))}/text"
        return self.connection.send("GET", path, params={"text_hash": text_hash}).decode()

    def omitted(self, version_id: str | UUID, text_hash: str | None = None) -> list[Omission]:
        """Returns the spans of a text that are struck through or hidden."""
        path = f"/v1/versions/{escaped(str(version_id))}/omitted"
        found = self.connection.fetch_json("GET", path, params={"text_hash": text_hash})
        return [Omission(**it) for it in found["omitted"]]

    def check(self, cited: Citation | Quotation) -> bool:
        """Whether the stored text has the cited hash, and holds the quotation at its span."""
        text = self.text(cited.version_id, cited.text_hash)
        is_same_text = hashlib.sha256(text.encode()).hexdigest() == cited.text_hash
        return is_same_text and text[cited.start : cited.end] == cited.quote
