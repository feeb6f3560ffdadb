"""`jurat ask` answers a question with checked quotations."""

from typing import Annotated

import typer

from cluster.cli.display import search_display
from cluster.cli.display.terminal import print_json
from cluster.cli.options import (
    AsJson,
    ChosenCollection,
    Documents,
    PathPattern,
    Where,
    Words,
    chosen,
    task_of,
)
from cluster.local import instances


def ask(
    words: Words,
    collection: ChosenCollection = None,
    documents: Documents = None,
    path: PathPattern = None,
    where: Where = None,
    party: Annotated[
        list[str] | None,
        typer.Option(help="The party that “we” stands for. Repeat it for a group's companies."),
    ] = None,
    extractive: Annotated[
        bool, typer.Option("--extractive", help="Only quotations, with no chat model.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Answer a question with quotations, each checked against the stored text."""
    task = task_of(documents, path, where) | {"mode": "extractive" if extractive else None, "party": party}
    with instances.connect() as client:
        asked, question = chosen(client, collection), " ".join(words)
        if as_json:
            print_json(asked.ask(question, **task).model_dump())
        elif not search_display.answer(
            search_display.written(asked.ask_live(question, **task)), client.check
        ):
            raise typer.Exit(1)
