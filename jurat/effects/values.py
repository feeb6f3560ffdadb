"""Arguments and results as JSON text, within their limits."""

import json
from typing import Any

from jurat.effects.errors import InvalidArguments, ToolFailed
from jurat.infra.settings import MEGABYTE

MAX_ARGUMENTS_MB = 16
MAX_RESULT_MB = 32


def _encoded(value: Any, *, sort_keys: bool) -> bytes:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"), sort_keys=sort_keys)
    return text.encode()


def encoded_arguments(arguments: Any) -> bytes:
    """Encodes arguments as canonical JSON, so that the order of their keys does not matter."""
    try:
        encoded = _encoded(arguments, sort_keys=True)
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidArguments(f"The arguments are not JSON: {error}.") from None
    if len(encoded) > MAX_ARGUMENTS_MB * MEGABYTE:
        raise InvalidArguments(f"A tool's arguments may have at most {MAX_ARGUMENTS_MB} MB.")
    return encoded


def encoded_result(result: Any) -> bytes:
    try:
        encoded = _encoded(result, sort_keys=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise ToolFailed(f"The result is not JSON: {error}.") from None
    if len(encoded) > MAX_RESULT_MB * MEGABYTE:
        raise ToolFailed(f"The result is over the limit of {MAX_RESULT_MB} MB. Ask for less.")
    return encoded
