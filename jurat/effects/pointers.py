"""JSON Pointers (RFC 6901)."""

import re
from typing import Any


def pointed_at(value: Any, pointer: str) -> Any:
    """Returns the part of `value` that the pointer names, or None if there is none."""
    for escaped in pointer.split("/")[1:]:
        step = escaped.replace("~1", "/").replace("~0", "~")
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and re.fullmatch("[0-9]{1,9}", step) and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def parts_of(value: Any, parts: str | dict[str, str]) -> Any:
    if isinstance(parts, str):
        return pointed_at(value, parts)
    return {name: pointed_at(value, pointer) for name, pointer in parts.items()}
