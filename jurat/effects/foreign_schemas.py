"""Rewrites an MCP server's argument schema as one that Jurat can evaluate.

The server checks its own arguments, so a rule that Jurat cannot evaluate is dropped and the tool is kept.
"""

from copy import deepcopy
from typing import Any

from jurat.effects.schemas import MAX_DEPTH, is_usable_pattern, referred_to

_HOLDS_SCHEMAS = (
    *("items", "prefixItems", "additionalItems", "contains", "additionalProperties", "propertyNames"),
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "unevaluatedItems", "unevaluatedProperties"),
)
_HOLDS_NAMED_SCHEMAS = ("properties", "$defs", "definitions", "dependentSchemas", "dependencies")
# Under these, a subschema that accepts more can make the whole accept less.
_INVERTING = ("not", "if", "then", "else", "maxContains", "unevaluatedItems", "unevaluatedProperties")

Schema = dict[str, Any]


def adapted(source: Any) -> Any:
    """Returns the schema in the 2020-12 dialect. It accepts whatever the source does, and perhaps more."""
    if not isinstance(source, dict):
        return source
    root = deepcopy(source)
    parts = _written_parts(root)
    dropped = [_drop_unsupported(part) for part in parts]
    for part in parts:
        _update_dialect(part)
    if _cut_references(root, root, [], set()) or any(dropped):
        for part in parts:
            for keyword in _INVERTING:
                part.pop(keyword, None)
            if "oneOf" in part:
                part.setdefault("anyOf", part.pop("oneOf"))
    return root


def _children(part: Schema) -> list[Schema]:
    found: list[Any] = []
    for keyword, value in part.items():
        if keyword in _HOLDS_SCHEMAS:
            found += value if isinstance(value, list) else [value]
        elif keyword in _HOLDS_NAMED_SCHEMAS and isinstance(value, dict):
            found += value.values()
    return [child for child in found if isinstance(child, dict)]


def _written_parts(root: Schema) -> list[Schema]:
    parts = [root]
    for part in parts:
        parts.extend(_children(part))
    return parts


def _drop_unsupported(part: Schema) -> bool:
    """Drops the rules that Jurat cannot evaluate, and returns whether there were any."""
    keywords = {"patternProperties", "$dynamicRef"} & part.keys()
    if "patternProperties" in keywords:
        keywords.add("additionalProperties")
    if isinstance(pattern := part.get("pattern"), str) and not is_usable_pattern(pattern):
        keywords.add("pattern")
    for keyword in keywords:
        part.pop(keyword, None)
    return bool(keywords)


def _update_dialect(part: Schema) -> None:
    """Rewrites the tuples of draft 7 and the exclusive bounds of draft 4."""
    part.pop("$schema", None)
    part.pop("$id", None)
    if isinstance(part.get("items"), list):
        first, part["items"] = part["items"], part.pop("additionalItems", True)
        part.update({"prefixItems": first} if first else {})
    for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if isinstance(part.get(flag), bool) and part.pop(flag) and bound in part:
            part[flag] = part.pop(bound)


def _cut_references(part: Schema, root: Schema, above: list[int], seen: set[int]) -> bool:
    """Drops each reference that closes a loop or leads outside, and returns whether there were any."""
    if id(part) in seen or len(above) > MAX_DEPTH:
        return False
    seen.add(id(part))
    above, onward, is_cut = [*above, id(part)], _children(part), False
    if isinstance(reference := part.get("$ref"), str):
        target = referred_to(root, reference)
        if is_cut := target is None or id(target) in above:
            del part["$ref"]
        elif target:
            onward.append(target)
    below = [_cut_references(child, root, above, seen) for child in onward]
    return is_cut or any(below)
