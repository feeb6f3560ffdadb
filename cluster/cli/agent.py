"""`jurat agent` saves and lists agents."""

from pathlib import Path
from typing import Annotated

import typer

import configs
from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson
from cluster.local import instances
from jurat.infra.errors import InvalidInput
from jurat.knowledge.parsing.decoding import decode

app = typer.Typer(help="Save and list agents.", no_args_is_help=True)
_EXAMPLES = configs.FOLDER / "agents"


def graph_in(name: str) -> str | None:
    """Returns the text of a graph's file or of a bundled example, or None for a saved agent's name."""
    path = _EXAMPLES / f"{name.removeprefix('example:')}.yaml" if name.startswith("example:") else Path(name)
    if path.is_file():
        if not (text := decode(path.read_bytes())).strip():
            raise InvalidInput(f"{name} is empty. For one chat turn, use example:chat.")
        return text
    if name.startswith("example:") or path.suffix in (".yaml", ".yml", ".json"):
        examples = ", ".join(f"example:{each.stem}" for each in sorted(_EXAMPLES.glob("*.yaml")))
        raise InvalidInput(f"There is no file {name}. The bundled graphs are {examples}.")
    return None


@app.command()
def save(
    name: str,
    file: Annotated[str, typer.Argument(help="A graph's YAML or JSON file, or example:NAME.")],
    space: str | None = None,
) -> None:
    """Save a graph as an agent's next version."""
    if (graph := graph_in(file)) is None:
        raise InvalidInput(f"There is no file {file}.")
    with instances.connect() as client:
        saved = client.agents.save(name, graph, space=space)
    say(f"{saved.name} is at version {saved.version}.")


@app.command("list")
def list_agents(as_json: AsJson = False) -> None:
    """List the saved agents."""
    with instances.connect() as client:
        saved = client.agents.listed()
    if as_json:
        print_json({"items": [agent.model_dump() for agent in saved]})
    for agent in () if as_json else saved:
        out.print(plain(f"{agent.name} (version {agent.version}) {agent.graph.get('description', '')}"))
