"""`jurat playbook`: read, save and train playbooks."""

from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.display.terminal import count, out, plain, print_json, say
from cluster.cli.options import AsJson
from cluster.local import instances
from jurat.knowledge.parsing.decoding import decode

app = typer.Typer(help="Read, save and train playbooks.", no_args_is_help=True)


@app.command("list")
def list_playbooks() -> None:
    """Name the playbooks."""
    with instances.connect() as client:
        for name, version in client.playbooks.versions().items():
            out.print(plain(f"{name}  {f'version {version}' if version else 'starter'}"))


@app.command()
def show(name: str) -> None:
    """Print a playbook's YAML, to edit and save."""
    with instances.connect() as client:
        print(plain(client.playbooks.get(name).source).rstrip())


@app.command()
def save(name: str, file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Save a YAML file as the playbook's next version."""
    with instances.connect() as client:
        saved = client.playbooks.save(name, decode(file.read_bytes()))
    say(f"{name} is at version {saved.version}, with {count(len(saved.playbook['items']), 'item')}.")


@app.command()
def delete(name: str) -> None:
    """Delete a playbook and all that it has learned."""
    with instances.connect() as client:
        client.playbooks.delete(name)


@app.command()
def learn(
    name: str,
    folder: Annotated[
        Path | None, typer.Argument(metavar="[SET_DIR]", help="Default: the decisions in your matters.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Train a playbook. A labelled set gives it an item for each category that it lacks."""
    from cluster.evaluation.review_sets import LoadedSet, train

    with instances.connect() as client:
        if folder is None:
            learned = client.playbooks.learn(name)
        else:
            loaded = LoadedSet.of(client, folder, None, labelled=True)
            learned = train(client, name, loaded, loaded.queries)
    if as_json:
        print_json(learned.model_dump())
        return
    outcome = "It is now in use" if learned.adopted else "The old one stays"
    out.print(
        f"From {count(learned.contracts, 'contract')} and {count(len(learned.items), 'item')}, the learned"
        f" provider scores {learned.score:.3f} where the old one scores {learned.old_score:.3f}. {outcome}.",
        soft_wrap=True,
    )
