"""Words pydantic's errors for people."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from jurat.infra.errors import InvalidInput
from jurat.infra.names import EMAIL_PATTERN

Model = TypeVar("Model", bound=BaseModel)


def message_of(error: Mapping[str, Any]) -> str:
    """Returns what is wrong with a field: pydantic's message, or words in place of a regular expression."""
    if error["type"] == "string_pattern_mismatch":
        return _asked_by(error["ctx"]["pattern"])
    return str(error["msg"]).removeprefix("Value error, ")


def validated(kind: type[Model], fields: Mapping[str, Any]) -> Model:
    """Builds a model, or refuses the first field that does not fit."""
    try:
        return kind.model_validate(fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        cause = message_of(error)
        raise InvalidInput(f"{str(error['loc'][0])[:80]}: {cause}" if error["loc"] else cause) from None


def _asked_by(pattern: str) -> str:
    if pattern == EMAIL_PATTERN:
        return "Give an email address, such as name@example.com"
    if pattern == r"\S":
        return "This may not be blank"
    if pattern.startswith("^http"):
        return "Give an address that begins with https:// or http://"
    if pattern.startswith(r"^[^\x00"):
        return "This is empty or too long, or holds a line break or another control character"
    if pattern.startswith("^[!-~]"):
        return "This is empty or too long, or holds a space or a character that is not ASCII"
    if "A-Za-z0-9" in pattern:
        return (
            "This has a character that is not allowed, or is too long. Keep to a few letters (a–z) and digits"
        )
    return "This is not in the form that is needed"
