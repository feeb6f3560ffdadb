"""An agent's `output_schema`, and reading a model's reply against it."""

import re
from typing import Any

import pydantic_core

from jurat.effects import InvalidArguments
from jurat.effects.schemas import check_arguments, checked_schema
from jurat.infra.errors import InvalidInput


class InvalidSchema(InvalidInput):
    pass


class DoesNotFit(InvalidInput):
    code = "output-schema"


def _as_argument(schema: dict[str, Any]) -> dict[str, Any]:
    """Wraps the schema as a tool's one argument, to reuse the limits on the work of validating those."""
    shared: dict[str, Any] = {name: schema[name] for name in ("$defs", "definitions") if name in schema}
    own = {name: part for name, part in schema.items() if name not in (*shared, "$schema")}
    return {"properties": {"reply": own}, **shared}


def check(schema: dict[str, Any]) -> None:
    try:
        checked_schema(_as_argument(schema))
    except ValueError as error:
        raise InvalidSchema(f"its output_schema {error}") from None


def read(reply: str, schema: dict[str, Any]) -> Any:
    text = reply.strip()
    if text.startswith("```") and text.endswith("```"):
        text = re.sub("^```(?:json)?", "", text[:-3])
    try:
        value = pydantic_core.from_json(text, allow_inf_nan=False)
        check_arguments("", _as_argument(schema), {"reply": value})
    except ValueError as error:
        raise DoesNotFit(f"The reply is not JSON: {error}.") from None
    except InvalidArguments as error:
        raise DoesNotFit(f"The reply does not fit the schema. {str(error).partition('. ')[2]}") from None
    return value
