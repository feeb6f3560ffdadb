"""The format of a playbook: YAML that a lawyer can edit."""

from typing import Literal

from pydantic import BaseModel, Field

from jurat.capabilities.tasks import Ask


class Position(BaseModel, frozen=True, extra="forbid"):
    says: str = ""
    """In words, for people and chat models."""
    clause: Literal["required", "forbidden", "optional"] = "required"


class Item(Ask, frozen=True):
    title: str = ""
    aliases: tuple[str, ...] = ()
    """Other names for it, by which a labelled set's `category` finds it too."""
    position: Position | None = None


class Playbook(BaseModel, frozen=True, extra="forbid"):
    title: str = ""
    language: Literal["en", "zh"] = "en"
    items: tuple[Item, ...] = Field(min_length=1, max_length=200)
