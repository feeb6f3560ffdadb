"""Running agents, and answering what they ask."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import configs
from cluster.cli.display.run_display import RunDisplay, show_request, show_result
from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson, json_in
from cluster.ingest.transfer import patiently
from cluster.local import instances
from jurat.client import Client, Request, Run, RunState
from jurat.infra.errors import InvalidInput
from jurat.knowledge.parsing.decoding import decode

agent_app = typer.Typer(help="Save and list agents.", no_args_is_help=True)

_EXAMPLES = configs.FOLDER / "agents"
_WAITING = 3
_RECONCILING_S = 300


def _graph_in(name: str) -> str | None:
    """The text of a graph's file, or of a bundled example."""
    path = _EXAMPLES / f"{name.removeprefix('example:')}.yaml" if name.startswith("example:") else Path(name)
    if path.is_file():
        if not (text := decode(path.read_bytes())).strip():
            raise InvalidInput(f"{name} is empty. For one chat turn, use example:chat.")
        return text
    if name.startswith("example:") or path.suffix in (".yaml", ".yml", ".json"):
        examples = ", ".join(f"example:{each.stem}" for each in sorted(_EXAMPLES.glob("*.yaml")))
        raise InvalidInput(f"There is no file {name}. The bundled graphs are {examples}.")
    return None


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
    reference: Annotated[str | None, typer.Option(help="Your own name for the run.")] = None,
    as_json: AsJson = False,
) -> None:
    """Run an agent and follow it. Exits with 1 if it fails, and with 3 if it is left waiting."""
    graph, value = _graph_in(agent), _input_of(message, given)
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
            reference=reference,
        )
        _follow(client, started, as_json)


def follow(run: str, as_json: AsJson = False) -> None:
    """Follow a run that has started, and answer what it asks."""
    with instances.connect() as client:
        _follow(client, client.runs.get(run), as_json)


def _for_me(client: Client, run: Run) -> list[Request]:
    me = client.user_name()
    return [it for it in client.runs.pending(run.id) if not it.approvers or me in it.approvers]


def _follow(client: Client, run: Run, as_json: bool) -> None:
    display = RunDisplay(quiet=as_json)

    def until_rest() -> RunState:
        for event in run.events(display.last_id):
            display.show(event)
            # A write in doubt is usually settled with no person needed.
            wait = _RECONCILING_S if getattr(event, "status", None) == "WAITING_RECONCILIATION" else 0
            if event.type == "run.waiting" and (state := run.state(wait=wait)).status.startswith("WAITING"):
                return state
        return run.state()

    try:
        state = patiently(until_rest)
        while not as_json and sys.stdin.isatty() and (pending := _for_me(client, run)):
            for request in pending:
                show_request(request)
                if request.kind == "input":
                    client.runs.answer(request.id, typer.prompt("Your answer", err=True))
                else:
                    client.runs.decide(
                        request.id, "grant" if typer.confirm("Grant it?", err=True) else "deny"
                    )
            state = patiently(until_rest)
    except (KeyboardInterrupt, typer.Abort):
        say(f"\nThe run goes on. Use `jurat follow {run.id}` or `jurat cancel {run.id}`.")
        raise typer.Exit(_WAITING) from None
    if as_json:
        print_json(state.model_dump())
    else:
        show_result(state, display, client.runs.pending(run.id))
    raise typer.Exit(
        _WAITING if state.status.startswith("WAITING") else state.status in ("FAILED", "CANCELLED")
    )


def cancel(run: str) -> None:
    """Stop a run. What it has done stays done."""
    with instances.connect() as client:
        client.runs.get(run).cancel()
        say(f"The run is {client.runs.get(run).state(wait=30).status}.")


def approvals(as_json: AsJson = False) -> None:
    """List what runs are asking of you."""
    with instances.connect() as client:
        pending = client.runs.pending()
    if as_json:
        print_json({"items": [request.model_dump() for request in pending]})
        return
    for request in pending:
        show_request(request, with_id=True)
    if not pending:
        out.print("Nothing waits for you.")


def decide(
    request: Annotated[str, typer.Argument(help="From `jurat approvals`.")],
    answer: Annotated[str, typer.Argument(help="grant, deny, edit or revoke; for an input, its text.")],
    reason: str = "",
    arguments: Annotated[str | None, typer.Option(help="With edit: the new arguments, as JSON.")] = None,
) -> None:
    """Decide an approval, or give an input."""
    with instances.connect() as client:
        if any(each.id == request and each.kind == "input" for each in client.runs.pending()):
            client.runs.answer(request, answer)
        elif (answer == "edit") != (arguments is not None):
            raise InvalidInput("`edit` and --arguments go together.")
        elif arguments is not None:
            client.runs.edit(request, json_in("--arguments", arguments), reason)
        elif answer == "revoke":
            client.runs.revoke(request, reason)
        elif answer in ("grant", "deny"):
            client.runs.decide(request, "grant" if answer == "grant" else "deny", reason)
        else:
            raise InvalidInput(
                "No input of that id is waiting, and an approval takes grant, deny, edit or revoke."
            )
    say("Done.")


@agent_app.command()
def save(
    name: str,
    file: Annotated[str, typer.Argument(help="A graph's YAML or JSON file, or example:NAME.")],
    space: str | None = None,
) -> None:
    """Save a graph as an agent's next version."""
    if (graph := _graph_in(file)) is None:
        raise InvalidInput(f"There is no file {file}.")
    with instances.connect() as client:
        saved = client.agents.save(name, graph, space=space)
    say(f"{saved.name} is at version {saved.version}.")


@agent_app.command("list")
def list_agents(as_json: AsJson = False) -> None:
    """List the saved agents."""
    with instances.connect() as client:
        saved = client.agents.listed()
    if as_json:
        print_json({"items": [agent.model_dump() for agent in saved]})
    for agent in () if as_json else saved:
        out.print(plain(f"{agent.name} (version {agent.version}) {agent.graph.get('description', '')}"))
