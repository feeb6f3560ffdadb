"""The browsable API reference: one page, rendered from the OpenAPI document, with no script.

The manual's generated pages are made from the same routes and models.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

Json = dict[str, Any]

_FILES = Path(__file__).parent
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}
_LIMITS = {
    "minimum": "≥ {}",
    "exclusiveMinimum": "> {}",
    "maximum": "≤ {}",
    "exclusiveMaximum": "< {}",
    "minLength": "length ≥ {}",
    "maxLength": "length ≤ {}",
    "minItems": "items ≥ {}",
    "maxItems": "items ≤ {}",
    "minProperties": "keys ≥ {}",
    "maxProperties": "keys ≤ {}",
    "pattern": "matching {}",
}


@dataclass(frozen=True)
class ModelLink:
    name: str


# A type in words, with a link wherever it names a model.
TypeText = list[str | ModelLink]


@dataclass(frozen=True)
class Field:
    name: str
    type: TypeText
    default: str
    """As JSON, or `required`, or empty."""
    description: str


@dataclass(frozen=True)
class Model:
    name: str
    description: str
    type: TypeText
    fields: list[Field]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    summary: str
    description: str
    needs_key: bool
    parameters: list[Field]
    """Those of the query, and the headers."""
    body: TypeText
    reply: TypeText


def _json(value: object) -> str:
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)


def _either(types: Iterable[TypeText]) -> TypeText:
    return [part for each in types for part in (" or ", *each)][1:]


def _type_of(schema: Json) -> TypeText:
    if "$ref" in schema:
        return [ModelLink(schema["$ref"].rpartition("/")[2])]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return _either(map(_type_of, options))
    if "enum" in schema or "const" in schema:
        return _either([_json(value)] for value in schema.get("enum") or [schema["const"]])
    limits = [
        words.format(schema[key] if key == "pattern" else _json(schema[key]))
        for key, words in _LIMITS.items()
        if key in schema
    ]
    bounds = f" ({', '.join(limits)})" if limits else ""
    if schema.get("items"):
        return [f"list{bounds} of ", *_type_of(schema["items"])]
    if (values := schema.get("additionalProperties")) and isinstance(values, dict):
        return [f"map{bounds} of ", *_type_of(values)]
    name = schema.get("format") or schema.get("type", "any")
    return [("string" if name == "password" else name) + bounds]


def _field_of(name: str, schema: Json, *, is_required: bool) -> Field:
    default = "" if schema.get("default") is None else _json(schema["default"])
    return Field(
        name, _type_of(schema), "required" if is_required else default, schema.get("description", "")
    )


def model_of(name: str, schema: Json) -> Model:
    """Reads one JSON Schema as a table of fields."""
    fields = [
        _field_of(key, value, is_required=key in schema.get("required", ()))
        for key, value in schema.get("properties", {}).items()
    ]
    return Model(name, schema.get("description", ""), _type_of(schema), fields)


def _content_of(message: Json) -> TypeText:
    return _either(
        _type_of(content.get("schema", {})) if media_type == "application/json" else [media_type]
        for media_type, content in message.get("content", {}).items()
    )


def _route_of(method: str, path: str, operation: Json) -> Route:
    parameters = [
        _field_of(
            given["name"] + (" (header)" if given["in"] == "header" else ""),
            given["schema"],
            is_required=given["required"],
        )
        for given in operation.get("parameters", ())
        if given["in"] != "path"
    ]
    return Route(
        method=method.upper(),
        path=path,
        summary=operation["summary"].capitalize(),
        description=operation.get("description", ""),
        needs_key="security" in operation,
        parameters=parameters,
        body=_content_of(operation.get("requestBody", {})),
        reply=_either(
            [f"{status} ", *_content_of(reply)]
            for status, reply in operation["responses"].items()
            if status < "4"
        ),
    )


def routes_by_tag(document: Json) -> dict[str, list[Route]]:
    """An OpenAPI document's routes, sorted by tag and then by path."""
    groups: dict[str, list[Route]] = {}
    for path, operations in sorted(document["paths"].items()):
        for method, operation in sorted(operations.items()):
            tag = operation.get("tags", ["other"])[0]
            groups.setdefault(tag, []).append(_route_of(method, path, operation))
    return dict(sorted(groups.items()))


def models_in(schemas: Json) -> list[Model]:
    return [model_of(name, schema) for name, schema in sorted(schemas.items())]


@cache
def _page_of(api: FastAPI) -> str:
    document = api.openapi()
    source = (_FILES / "reference.html").read_text(encoding="utf-8")
    template = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(source)
    return template.render(
        groups=routes_by_tag(document), models=models_in(document["components"]["schemas"])
    )


def routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/reference")
    async def read_reference(request: Request) -> Response:
        return HTMLResponse(_page_of(request.app), headers=_HEADERS)

    @router.get("/reference.css")
    async def read_style() -> Response:
        return FileResponse(_FILES / "reference.css", headers=_HEADERS, media_type="text/css")

    return router
