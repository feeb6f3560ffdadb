"""Options that several commands share."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from jurat.client import Client, Collection
from jurat.infra.errors import InvalidInput

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
ChosenCollection = Annotated[
    str | None, typer.Option("--collection", "-c", help="May be left out if there is only one.")
]
Documents = Annotated[
    list[str] | None, typer.Option("--document", "-d", help="Only this one. Can be repeated.")
]
PathPattern = Annotated[
    str | None, typer.Option("--path", help="Only this folder, or a pattern such as '*.pdf'.")
]
Where = Annotated[
    list[str] | None,
    typer.Option("--where", help="A condition on metadata, such as 'value>=1000'. Can be repeated."),
]
Routes = Annotated[str | None, typer.Option(help="Some of keyword,vector,graph. Default: Jurat's choice.")]
Rerank = Annotated[bool, typer.Option(help="Let the reranker reorder the best hits.")]
Data = Annotated[
    Path | None, typer.Option(help="The data folder. Default: JURAT_DATA, or your user data folder.")
]
TimeZone = Annotated[str | None, typer.Option(help="Default: your assistant's, or this computer's.")]
Words = Annotated[list[str], typer.Argument(metavar="TEXT", help="In English or Chinese.")]
ExistingFile = Annotated[Path | None, typer.Argument(exists=True, dir_okay=False)]
Allowed = Annotated[
    list[Path] | None,
    typer.Option("--allow", help="A folder that agents may list and read. More may follow."),
]
More = Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="")]
Writes = Annotated[bool, typer.Option("--write", help="Let them write there, once you confirm.")]
Executes = Annotated[bool, typer.Option("--exec", help="Let them run commands there, once you confirm.")]

_OPERATORS = {"!=": "ne", ">=": "gte", "<=": "lte", "==": "eq", "=": "eq", ">": "gt", "<": "lt"}


def chosen(client: Client, name: str | None) -> Collection:
    if name is not None:
        return client.collection(name)
    names = client.collection_names()
    if len(names) == 1:
        return client.collection(names[0])
    if not names:
        raise InvalidInput("There is no collection yet. Make one with `jurat ingest PATH --collection NAME`.")
    raise InvalidInput(f"Choose a --collection from: {', '.join(names[:20])}.")


def time_zone_of(client: Client, given: str | None) -> str:
    """Returns the time zone that was given, or else the assistant's, or else this computer's."""
    import tzlocal

    return given or client.assistant.profile()["time_zone"] or tzlocal.get_localzone_name()


def json_in(option: str, given: str) -> Any:
    try:
        return json.loads(given)
    except ValueError as error:
        raise InvalidInput(f"{option} is not JSON: {error}.") from None


def routes_of(routes: str | None) -> list[str] | None:
    return None if routes is None else [route.strip() for route in routes.split(",")]


def task_of(documents: list[str] | None, path: str | None, where: list[str] | None) -> dict[str, Any]:
    metadata: dict[str, dict[str, Any]] = {}
    for condition in where or ():
        parts = re.fullmatch(rf"\s*(.+?)\s*({'|'.join(_OPERATORS)})\s*(.+?)\s*", condition)
        if parts is None:
            raise InvalidInput(
                f"--where {condition!r} must look like FIELD=VALUE, with one of = != < <= > >=."
            )
        field, operator, value = parts.groups()
        if _OPERATORS[operator] in metadata.setdefault(field, {}):
            raise InvalidInput(f"--where gives {field} {operator} twice, and all conditions must hold.")
        is_json = re.fullmatch(r'true|false|-?(0|[1-9]\d*)(\.\d+)?|"[^"\\]*"', value)
        metadata[field][_OPERATORS[operator]] = json.loads(value, strict=False) if is_json else value
    narrowed = {"path": path, "metadata": metadata} if path is not None or metadata else None
    return {"documents": documents or None, "filter": narrowed}
