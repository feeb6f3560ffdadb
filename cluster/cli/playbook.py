"""`jurat playbook`: read, save, try and train playbooks."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.display import matter_display
from cluster.cli.display.terminal import count, out, plain, print_json, say
from cluster.cli.options import AsJson
from cluster.local import instances
from jurat.client.playbooks import Lesson, ModelCoverage
from jurat.knowledge.parsing.decoding import decode

app = typer.Typer(help="Read, save, try and train playbooks.", no_args_is_help=True)


def _models_in(models: ModelCoverage) -> str:
    parts = []
    for origin, whose in (("learned", "your own model"), ("shipped", "a shipped model")):
        items, statements = (
            sum(each == origin for each in it.values()) for it in (models.items, models.statements)
        )
        counts = [
            count(number, noun) for number, noun in ((items, "item"), (statements, "statement")) if number
        ]
        if counts:
            parts.append(f"{whose} for {' and '.join(counts)}")
    if worded := [*models.items.values()].count(None):
        parts.append(f"wording alone for {count(worded, 'item')}")
    return "; ".join(parts)


def _outcome(learned: Lesson) -> str:
    noun = "statement" if learned.capability == "statement_check" else "item"
    return (
        f"From {count(learned.contracts, 'contract')} and {count(len(learned.items), noun)}, the learned"
        f" provider scores {learned.score:.3f} where the old one scores {learned.old_score:.3f}."
        f" {'It is now in use' if learned.adopted else 'The old one stays'}."
    )


@app.command("list")
def list_playbooks() -> None:
    """Name the playbooks, and say which have models."""
    with instances.connect() as client:
        for it in client.playbooks.listed():
            version = f"version {it.version}" if it.version else "starter"
            out.print(plain(f"{it.name}  {version}  {_models_in(it.models)}"), soft_wrap=True)


@app.command()
def show(name: str) -> None:
    """Print a playbook's YAML, to edit and save. What has a model is said on standard error."""
    with instances.connect() as client:
        print(plain(client.playbooks.get(name).source).rstrip(), flush=True)
        models = client.playbooks.models(name)
    say(f"It has {_models_in(models)}.")
    if any(models.items.values()):
        if worded := [id for id, origin in models.items.items() if origin is None]:
            say(f"Items with no model: {', '.join(worded)}.")
        say("An item keeps its model while its `question`, `look_for` and `ignore` are unchanged.")
    for statement in models.statements:
        say(f"Statement: {statement}")


@app.command()
def save(name: str, file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Save a YAML file as the playbook's next version."""
    with instances.connect() as client:
        saved = client.playbooks.save(name, decode(file.read_bytes()))
    say(f"{name} is at version {saved.version}, with {count(len(saved.playbook['items']), 'item')}.")


@app.command("try")
def try_item(
    name: str,
    item: Annotated[str, typer.Argument(help="The item's id.")],
    clause: Annotated[str, typer.Argument(help="The clause, or - to read it from standard input.")],
    party: Annotated[str, typer.Option(help="What the clause calls your side, such as Customer.")] = "",
    other_party: Annotated[str, typer.Option(help="What it calls the other side.")] = "",
    file: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="A draft of the playbook, not yet saved.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Try one item on a clause: whether it is found, whom it binds, the verdict and the wording."""
    text = decode(sys.stdin.buffer.read()) if clause == "-" else clause
    draft = decode(file.read_bytes()) if file else None
    with instances.connect() as client:
        trial = client.playbooks.try_item(
            name, item, text, party=party, other_party=other_party, playbook=draft
        )
    if as_json:
        print_json(trial.model_dump(mode="json"))
    else:
        matter_display.trial(trial)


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
    """Train a playbook. A labelled set gives it an item for each category that it lacks.

    Where the set has three-way answers, the playbook also learns its queries as statements.
    """
    from cluster.evaluation import review_sets, statement_sets

    with instances.connect() as client:
        if folder is None:
            learned = client.playbooks.learn(name)
            statements: Sequence[Lesson] = learned.statements
        else:
            loaded = review_sets.LoadedSet.of(client, folder, None, labelled=True)
            learned = review_sets.train(client, name, loaded, loaded.queries)
            statements = statement_sets.teach(client, name, loaded)
    if as_json:
        print_json(learned.model_dump() | {"statements": [it.model_dump() for it in statements]})
        return
    for it in (learned, *statements):
        out.print(_outcome(it), soft_wrap=True)
