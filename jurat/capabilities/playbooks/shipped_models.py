"""Describes the models that ship with the starters, for processes that never load their weights."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pydantic import BaseModel

import configs
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks.schema import Playbook, starters
from jurat.infra.settings import load_settings

FOLDER = configs.FOLDER / "playbooks" / "models"


class ShippedModel(BaseModel, frozen=True, use_attribute_docstrings=True):
    name: str
    """The name of its files, `NAME.npz` and `NAME.json`."""
    capability: Capability
    digest: str
    """The SHA-256 of its weights."""
    score: float | None = None
    """Its held-out score on public contracts, if any were labelled for it. It is no qualification."""
    recall: dict[str, float | None]
    """For the meaning of each item or statement that it covers, the held-out recall if that was measured."""
    text_hashes: list[str]
    """The hashes of its training texts. An evaluation on these would prove nothing."""
    starter: str | None = None
    """For statements, the starter that has them."""
    statements: list[str] = []

    def serves(self, name: str, playbook: Playbook) -> bool:
        """Whether it covers an item of a playbook or, for statements, that is its starter or a copy of it."""
        if self.starter is None:
            return any(item.meaning in self.recall for item in playbook.items)
        original = {item.meaning for item in starters()[self.starter].items}
        kept = sum(item.meaning in original for item in playbook.items)
        return name == self.starter or 2 * kept > min(len(original), len(playbook.items))


@cache
def folder_in_use() -> Path:
    return load_settings().starter_models or FOLDER


@cache
def in_use(capability: Capability) -> tuple[ShippedModel, ...]:
    paths = sorted(folder_in_use().glob("*.json"))
    models = (ShippedModel.model_validate_json(path.read_bytes()) for path in paths)
    return tuple(it for it in models if it.capability is capability)


def covering(capability: Capability, meanings: Iterable[str]) -> list[ShippedModel]:
    wanted = set(meanings)
    return [it for it in in_use(capability) if not wanted.isdisjoint(it.recall)]


def write(
    folder: Path, name: str, weights: bytes, *, text_hashes: Iterable[str], **described: object
) -> ShippedModel:
    """Writes a model's weights and, beside them, the rest of the fields of `ShippedModel`."""
    digest = hashlib.sha256(weights).hexdigest()
    fields = {"name": name, "digest": digest, "text_hashes": sorted(set(text_hashes))}
    model = ShippedModel.model_validate(fields | described)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.npz").write_bytes(weights)
    (folder / f"{name}.json").write_text(model.model_dump_json(exclude_defaults=True) + "\n", "utf-8")
    return model
