"""`python -m docs.generate` writes the pages in docs/reference from the code."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer.main
import yaml
from pydantic import BaseModel
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from cluster.cli.app import app
from jurat.capabilities.playbooks.schema import Playbook
from jurat.infra.settings import CLIENT_VARIABLES, PREFIX, Settings
from jurat.runtime.graphs import Graph
from serve.gateway.reference import Field, Json, Model, TypeText, model_of, models_in, routes_by_tag

DOCS = Path(__file__).parent
FOLDER = DOCS / "reference"


def _text(words: str) -> str:
    """One line of Markdown, in which only code spans keep their meaning."""
    parts = re.split(r"(`[^`]*`)", " ".join(words.split()))
    parts[::2] = [re.sub(r"[\\*<\[$]|\b_", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


def _type(parts: TypeText, page: str = "") -> str:
    return "".join(
        re.sub(r"[\\*<\[$`]", r"\\\g<0>", part)
        if isinstance(part, str)
        else f"[`{part.name}`]({page}#{part.name.lower()})"
        for part in parts
    )


def _table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [heads := list(heads), ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _default(field: Field) -> str:
    return field.default if field.default in ("", "required") else f"`{field.default}`"


def _models(models: Iterable[Model]) -> Iterator[str]:
    for model in models:
        yield f"## `{model.name}`"
        yield _text(model.description)
        rows = [(f"`{it.name}`", _type(it.type), _default(it), _text(it.description)) for it in model.fields]
        yield _table(("Field", "Type", "Default", "Meaning"), rows) if rows else _type(model.type)


def _format(root: type[BaseModel]) -> Iterator[str]:
    schema = root.model_json_schema()
    # A recursive model is listed among its own definitions.
    schemas = dict(schema["$defs"])
    first = model_of(root.__name__, schemas.pop(root.__name__, schema))
    return _models([first, *models_in(schemas)])


def _routes(document: Json) -> Iterator[str]:
    for tag, routes in routes_by_tag(document).items():
        yield f"## {tag}"
        rows = [
            (
                f"`{route.method} {route.path}`",
                _text(f"{route.summary}. {route.description}" + ("" if route.needs_key else " No key.")),
                ", ".join(f"`{parameter.name}`" for parameter in route.parameters),
                _type(route.body, "schemas.md"),
                _type(route.reply, "schemas.md").strip(),
            )
            for route in routes
        ]
        yield _table(("Route", "Does", "Parameters", "Body", "Reply"), rows)


def _parameter(parameter: TyperArgument | TyperOption) -> tuple[str, str, str]:
    if isinstance(parameter, TyperArgument):
        name = _argument_name(parameter)
    else:
        name = ", ".join([*parameter.opts, *parameter.secondary_opts])
        name += "" if parameter.is_flag else f" {parameter.metavar or 'VALUE'}"
    meaning, annotation = _text(parameter.help or ""), parameter.type_descriptor.annotation
    origin: object = get_origin(annotation)
    choices = get_args(annotation) if origin is Literal else ()
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        choices = tuple(member.value for member in annotation)
    if choices:
        meaning += " One of " + ", ".join(f"`{choice}`" for choice in choices) + "."
    is_unset = parameter.default is None or parameter.default is False or parameter.default == ""
    default = "required" if parameter.required else "" if is_unset else f"`{parameter.default}`"
    return f"`{name}`", default, meaning.strip()


def _argument_name(argument: TyperArgument) -> str:
    name = (argument.metavar or argument.opts[0].upper()).strip("[]") + ("..." if argument.nargs < 0 else "")
    return name if argument.required else f"[{name}]"


def _commands(name: str, command: object) -> Iterator[str]:
    assert isinstance(command, TyperCommand | TyperGroup)
    parameters = [it for it in command.params if isinstance(it, TyperArgument | TyperOption)]
    arguments = [_argument_name(it) for it in parameters if isinstance(it, TyperArgument)]
    yield f"## `{name}`"
    yield _text(command.help or "")
    if arguments:
        yield f"```\n{name} {' '.join(arguments)}\n```"
    if parameters:
        yield _table(("Argument or option", "Default", "Meaning"), map(_parameter, parameters))
    if isinstance(command, TyperGroup):
        context = typer.Context(command)
        for word in sorted(command.list_commands(context)):
            yield from _commands(f"{name} {word}", command.get_command(context, word))


def _settings() -> Iterator[str]:
    """Types and defaults come from the code, and meanings from settings.yaml, which must have each."""
    groups = yaml.safe_load((DOCS / "settings.yaml").read_text(encoding="utf-8"))
    fields = {PREFIX + it.name.upper(): it for it in model_of("", Settings.model_json_schema()).fields}
    fields |= {name: Field(name, ["string"], "", "") for name in CLIENT_VARIABLES}
    if unmatched := fields.keys() ^ {name for meanings in groups.values() for name in meanings}:
        raise ValueError(f"docs/settings.yaml and the code disagree on {', '.join(sorted(unmatched))}.")
    for title, meanings in groups.items():
        yield f"## {title}"
        rows = [
            (
                f"`{name}`",
                _type(fields[name].type).removesuffix(" or null"),
                _default(fields[name]).replace('"', "").replace("`[]`", ""),
                meaning,
            )
            for name, meaning in meanings.items()
        ]
        yield _table(("Variable", "Type", "Default", "Meaning"), rows)


def _page(title: str, opening: str, blocks: Iterable[str]) -> str:
    note = "<!-- Written by `python -m docs.generate`. Change the code, and run that again. -->"
    return "\n\n".join(filter(None, [f"# {title}", note, opening, *blocks])) + "\n"


def _openapi() -> Json:
    environment = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    command = [sys.executable, "-m", "serve.gateway.openapi"]
    document: Json = json.loads(subprocess.check_output(command, env=environment, cwd=DOCS.parent))
    return document


def pages() -> dict[str, str]:
    """Each page's text, by its file's name."""
    document = _openapi()
    return {
        "routes.md": _page(
            "Routes",
            "The routes of the [HTTP API](../api.md). A running Jurat shows them at `/reference`, with the"
            " parameters' types. Not listed are [`/metrics`](../operations.md#metrics) and the WebSockets of"
            " the [assistant](../assistant.md#the-socket) and the [runner](../runner.md).",
            _routes(document),
        ),
        "schemas.md": _page(
            "Schemas",
            "The JSON bodies and replies of the [routes](routes.md).",
            _models(models_in(document["components"]["schemas"])),
        ),
        "commands.md": _page(
            "Commands",
            "Each command takes `--help`. [Running](../running.md#how-commands-find-it) says how it finds"
            " the platform.",
            _commands("jurat", typer.main.get_command(app)),
        ),
        "settings.md": _page(
            "Settings",
            "Settings are environment variables. A wrong value or an unknown `JURAT_` name stops the start,"
            " and is named. A list is separated by commas.",
            _settings(),
        ),
        "playbook-format.md": _page(
            "The playbook format",
            "The keys of a playbook, with their types and limits. [Playbooks](../playbooks.md#the-format)"
            " says what each means, and has an example. A list of one wording may be written as that"
            " wording, and a position as just its `clause`.",
            _format(Playbook),
        ),
        "graph-format.md": _page(
            "The graph format",
            "Every field of an agent's graph. [Agents](../agents.md#graphs) says how a graph runs, and has"
            " an example.",
            _format(Graph),
        ),
    }


if __name__ == "__main__":
    for file_name, text in pages().items():
        (FOLDER / file_name).write_text(text, encoding="utf-8")
