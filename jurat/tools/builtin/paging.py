"""A long text in parts that a model can ask for in turn."""

from typing import Any

DEFAULT_CHARACTERS = 20_000
PARAMETERS = {
    "offset": {"type": "integer", "minimum": 0, "description": "The `next_offset` of the part before."},
    "limit": {"type": "integer", "minimum": 1, "maximum": 1_000_000, "description": "In characters."},
}


def part_of(text: str, arguments: dict[str, Any]) -> dict[str, Any]:
    start = int(arguments.get("offset", 0))
    end = start + int(arguments.get("limit", DEFAULT_CHARACTERS))
    return {
        "text": text[start:end],
        "offset": start,
        "next_offset": end if end < len(text) else None,
        "characters": len(text),
    }
