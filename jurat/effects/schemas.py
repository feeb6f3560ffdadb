"""Argument schemas. A tenant writes them and a shared worker evaluates them, so their work is bounded."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from pydantic_core import SchemaError, SchemaValidator, core_schema

from jurat.effects.errors import InvalidArguments
from jurat.effects.pointers import pointed_at

_MAX_PARTS = 5000
MAX_DEPTH = 40
_FAULTS_SHOWN = 3
# Each would bring in Python's backtracking patterns, or references that cannot be counted beforehand.
_UNSUPPORTED = frozenset({"patternProperties", "$schema", "$id", "$dynamicRef"})


def object_of(required: Mapping[str, Any], optional: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Returns the JSON Schema of an object with these properties and no other."""
    return {
        "type": "object",
        "properties": {**required, **(optional or {})},
        "required": list(required),
        "additionalProperties": False,
    }


def checked_schema(source: Mapping[str, Any]) -> dict[str, Any]:
    """Returns an object schema that `check_arguments` can evaluate, or raises ValueError."""
    import jsonschema

    schema = {"type": "object"} | {name: value for name, value in source.items() if name != "$schema"}
    if schema["type"] != "object":
        raise ValueError("must be the schema of an object")
    for count, _ in enumerate(_parts(schema, schema, 0)):
        if count > _MAX_PARTS:
            raise ValueError(f"may have at most {_MAX_PARTS} parts, with its references written out")
    try:
        jsonschema.Draft202012Validator.check_schema(schema, jsonschema.FormatChecker(()))
    except jsonschema.SchemaError as error:
        raise ValueError(f"is not a JSON Schema: {error.message[:200]}") from None
    return schema


def check_arguments(tool: str, schema: Mapping[str, Any], arguments: Any) -> None:
    from referencing import Registry

    # With a registry of its own, the validator fetches no reference from the network.
    errors = _validator()(schema, registry=Registry()).iter_errors(arguments)
    faults = [
        f"{'.'.join(map(str, error.absolute_path))[:100] or 'arguments'}: {_shortened(error.message)}"
        for error in islice(errors, _FAULTS_SHOWN)
    ]
    if faults:
        raise InvalidArguments(f"The arguments do not fit the tool {tool!r}. {'; '.join(faults)}.")


def referred_to(root: Mapping[str, Any], reference: str) -> dict[str, Any] | None:
    """Returns the part of the schema that a `$ref` names, or None if it names no part of it."""
    target = pointed_at(root, reference[1:]) if reference.startswith("#/") and "%" not in reference else None
    return target if isinstance(target, dict) else None


def is_usable_pattern(pattern: str) -> bool:
    try:
        _linear(pattern)
    except ValueError:
        return False
    return True


def _shortened(message: str) -> str:
    return message if len(message) <= 200 else f"{message[:80]}…{message[-120:]}"


def _parts(part: Any, root: Mapping[str, Any], depth: int) -> Iterator[Any]:
    if depth > MAX_DEPTH:
        raise ValueError(f"may be at most {MAX_DEPTH} levels deep, and may not refer to itself")
    yield part
    inner = list(part) if isinstance(part, list) else []
    if isinstance(part, dict):
        inner = list(part.values())
        if unsupported := _UNSUPPORTED & part.keys():
            raise ValueError(f"may not use {min(unsupported)}")
        if isinstance(pattern := part.get("pattern"), str):
            _linear(pattern)
        if isinstance(reference := part.get("$ref"), str):
            inner.append(referred_to(root, reference))
            if inner[-1] is None:
                raise ValueError(f"may refer only to its own parts, as in #/$defs/name: {reference[:80]!r}")
    for each in inner:
        yield from _parts(each, root, depth + 1)


@lru_cache(maxsize=256)
def _linear(pattern: str) -> SchemaValidator:
    """Compiles a pattern with Rust's regex engine, which takes linear time on any text."""
    try:
        return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))
    except SchemaError:
        raise ValueError(f"the pattern {pattern[:80]!r} is invalid, or looks around or back") from None


@cache
def _validator() -> Any:
    import jsonschema

    def match(_: object, pattern: str, value: object, __: object) -> Iterator[Exception]:
        if isinstance(value, str) and not _linear(pattern).isinstance_python(value):
            yield jsonschema.ValidationError(f"does not match {pattern!r}")

    extend: Any = jsonschema.validators.extend
    return extend(jsonschema.Draft202012Validator, {"pattern": match})
