"""`jurat run` starts an agent's run and follows it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from cluster.cli.agent import graph_in
from cluster.cli.follow import follow_run
from cluster.cli.options import AsJson, json_in
from cluster.local import instances
from jurat.infra.errors import InvalidInput


def _input_of(message: str | None, given: str | None) -> Any:
    value = {} if given is None else json_in("--input", given)
    if message is not None and not isinstance(value, dict):
        raise InvalidInput("With a message, --input must be a JSON object.")
    return value if message is None else {**value, "message": message}


def run(
    agent: Annotated[
        str, typer.Argument(help="A saved agent, a graph's YAML or JSON file, or example:NAME.")
    ],
    message: Annotated[str | None, typer.Argument(help="Becomes input.message.")] = None,
    given: Annotated[str | None, typer.Option("--input", help="The input, as JSON.")] = None,
    session: Annotated[
        str | None, typer.Option(help="Any name. Turns with the same one share a history.")
    ] = None,
    document: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Uploaded for the run.")
    ] = None,
    collection: Annotated[
        str, typer.Option("--collection", "-c", help="Where the document goes.")
    ] = "attachments",
    token_budget: Annotated[int | None, typer.Option(min=1)] = None,
    reference: Annotated[
        str | None, typer.Option(help="Your own name for the run. By default, that of its file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run an agent and follow it. Exits with 1 if it fails, and with 3 if it is left waiting."""
    graph, value = graph_in(agent), _input_of(message, given)
    with instances.connect() as client:
        version = (
            client.collection(collection).upload(document.name, document.read_bytes()).version_id
            if document
            else None
        )
        started = client.runs.start(
            value,
            graph=graph,
            agent=agent if graph is None else None,
            session=session,
            document=version,
            token_budget=token_budget,
            reference=reference or (None if graph is None else Path(agent).name),
        )
        follow_run(client, started, as_json)
