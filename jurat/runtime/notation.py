"""Graphs as people write them, in JSON or YAML."""

import re
from typing import Any

import pydantic_core
import yaml
from pydantic import ValidationError

from jurat.infra.errors import InvalidInput, TooLarge
from jurat.runtime.graphs import Graph

MAX_GRAPH_BYTES = 512 * 1024


class InvalidGraph(InvalidInput):
    code = "invalid-graph"


class _Loader(yaml.SafeLoader):
    """Reads scalars as JSON does: `yes` is a case's name, and neither `010` nor a date changes its form."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def fetch_more_tokens(self) -> Any:
        # The scanner's work grows with the square of this.
        if self.flow_level > 100:
            raise yaml.YAMLError("it is nested too deeply")
        return super().fetch_more_tokens()

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError("aliases are not allowed, as a few can stand for gigabytes")
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        if any(not isinstance(key, yaml.ScalarNode) for key, _ in node.value):
            raise yaml.YAMLError(
                f"line {node.start_mark.line + 1}: put quotes around a text that starts with {{{{"
            )
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.YAMLError(f"line {node.start_mark.line + 1}: a key is given twice")
        return mapping


for _kind, _form in {
    "bool": "true|false|True|False|TRUE|FALSE",
    "null": "null|~|",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_kind}", re.compile(f"^(?:{_form})$"), None)


def stored_form(given: dict[str, Any] | str) -> str:
    """Compact JSON, from an object or from the text of a JSON or YAML file."""
    too_large = TooLarge(f"A graph may have at most {MAX_GRAPH_BYTES // 1024} KB.")
    if isinstance(given, str):
        if len(given) > MAX_GRAPH_BYTES:
            raise too_large
        text = given.removeprefix("\ufeff")
        try:
            # YAML takes JSON too, but not where it is indented with tabs.
            is_json = re.match(r'\s*{\s*"', text)
            stored = pydantic_core.to_json(
                pydantic_core.from_json(text) if is_json else yaml.load(text, _Loader) or {}
            )
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            raise InvalidGraph(f"The graph is not valid JSON or YAML: {error}") from None
    else:
        stored = pydantic_core.to_json(given)
    if len(stored) > MAX_GRAPH_BYTES:
        raise too_large
    return stored.decode()


def read_graph(stored: str) -> Graph:
    try:
        return Graph.model_validate_json(stored)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise InvalidGraph(f"{_place(stored, error['loc'])}: {error['msg']}.") from None


def _place(stored: str, location: tuple[int | str, ...]) -> str:
    """Pydantic's path to a fault, with the innermost node named by its id."""
    value = pydantic_core.from_json(stored) if location else None
    node, fields = "", []
    for earlier, part in zip(("", *location), location, strict=False):
        if isinstance(value, dict) and part == value.get("kind") and isinstance(earlier, int):
            continue
        is_there = (
            part in value if isinstance(value, dict) else isinstance(value, list) and isinstance(part, int)
        )
        value = value[part] if is_there else None  # type: ignore[index]
        fields.append(str(part)[:64])
        if earlier == "nodes" and isinstance(value, dict) and "id" in value:
            node, fields = f"Node {str(value['id'])[:64]!r}", []
    return ", ".join(filter(None, [node or "The graph", ".".join(fields)]))
