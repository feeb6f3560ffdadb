"""Playbooks, and calling or evaluating a capability."""

from collections.abc import Mapping
from typing import Any, Literal

from jurat.capabilities.tasks import FindingStatus, Severity, Side
from jurat.client.connection import Connection, Resource, escaped
from jurat.client.replies import Reply


class Playbook(Reply, frozen=True):
    name: str
    version: int
    source: str
    playbook: dict[str, Any]


class ModelCoverage(Reply, frozen=True):
    items: dict[str, Literal["learned", "shipped"] | None]
    statements: dict[str, Literal["learned", "shipped"]]


class ListedPlaybook(Reply, frozen=True):
    name: str
    version: int
    models: ModelCoverage


class ShippedModel(Reply, frozen=True):
    name: str
    capability: str
    score: float | None
    text_hashes: list[str]


class Lesson(Reply, frozen=True):
    adopted: bool
    contracts: int
    items: list[str]
    grade: dict[str, Any]
    score: float
    old_score: float
    capability: str = "clause_review"


class Learning(Lesson, frozen=True):
    statements: tuple[Lesson, ...] = ()


class ApprovedWording(Reply, frozen=True):
    fallback: int | None
    says: str
    wording: str
    is_filled: bool


class ItemTrial(Reply, frozen=True):
    status: FindingStatus
    position_met: bool | None
    fallback: int | None
    binds: Side | None
    benefits: Side | None
    summary: str
    quotes: list[str]
    provider: str
    severity: Severity | None
    wordings: list[ApprovedWording]
    comment: str


def _slowly(connection: Connection, path: str, body: Mapping[str, Any]) -> Any:
    """Posts with no timeout, since the reply comes only when all the work is done."""
    return connection.fetch_json("POST", path, body=body, timeout=None)


class Playbooks(Resource):
    def versions(self) -> dict[str, int]:
        return {it["name"]: it["version"] for it in self._connection.pages("/v1/playbooks")}

    def listed(self) -> list[ListedPlaybook]:
        return list(map(ListedPlaybook.model_validate, self._connection.pages("/v1/playbooks")))

    def models(self, name: str) -> ModelCoverage:
        """Returns which of a playbook's items and statements have a model, and whose it is."""
        described = self._connection.fetch_json("GET", f"/v1/playbooks/{escaped(name)}")
        return ModelCoverage.model_validate(described["models"])

    def shipped_models(self) -> list[ShippedModel]:
        return list(map(ShippedModel.model_validate, self._connection.pages("/v1/shipped-models")))

    def get(self, name: str) -> Playbook:
        return self._connection.fetch(Playbook, "GET", f"/v1/playbooks/{escaped(name)}")

    def save(self, name: str, playbook: Mapping[str, Any] | str, *, replaces: int | None = None) -> Playbook:
        """Saves the next version. With `replaces`, it is refused unless that is the current one."""
        return self._connection.fetch(
            Playbook,
            "PUT",
            f"/v1/playbooks/{escaped(name)}",
            body={"playbook": playbook},
            params={"replaces": replaces},
        )

    def rename(self, name: str, to: str) -> Playbook:
        return self._connection.fetch(Playbook, "PATCH", f"/v1/playbooks/{escaped(name)}", body={"name": to})

    def delete(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/playbooks/{escaped(name)}")

    def try_item(self, name: str, item: str, clause: str, **request: Any) -> ItemTrial:
        """Judges a clause by one item. It takes `party`, `other_party`, and a draft as `playbook`."""
        body = {"item": item, "clause": clause, **request}
        return self._connection.fetch(ItemTrial, "POST", f"/v1/playbooks/{escaped(name)}/trials", body=body)

    def learn(self, name: str, **request: Any) -> Learning:
        """Trains a playbook on a `collection` and its labelled `examples`, or else on your decisions."""
        path = f"/v1/playbooks/{escaped(name)}/lessons"
        return Learning.model_validate(_slowly(self._connection, path, request))


class Capabilities(Resource):
    def call(self, capability: str, collection: str, **request: Any) -> list[dict[str, Any]]:
        path = f"/v1/capabilities/{escaped(capability)}/calls"
        return list(_slowly(self._connection, path, {"collection": collection, **request})["items"])

    def evaluate(self, capability: str, collection: str, **request: Any) -> dict[str, Any]:
        path = f"/v1/capabilities/{escaped(capability)}/evaluations"
        return dict(_slowly(self._connection, path, {"collection": collection, **request}))
