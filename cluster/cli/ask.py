"""Search and answers, for people."""

from typing import Annotated

import typer

from cluster.cli.display import search_display
from cluster.cli.display.terminal import print_json
from cluster.cli.options import (
    AsJson,
    ChosenCollection,
    Documents,
    PathPattern,
    Rerank,
    Routes,
    Where,
    chosen,
    routes_of,
    task_of,
)
from cluster.local import instances

Words = Annotated[list[str], typer.Argument(metavar="TEXT", help="In English or Chinese.")]


def search(
    words: Words,
    collection: ChosenCollection = None,
    limit: Annotated[int, typer.Option(min=1, max=100)] = 10,
    documents: Documents = None,
    path: PathPattern = None,
    where: Where = None,
    routes: Routes = None,
    rerank: Rerank = True,
    as_json: AsJson = False,
) -> None:
    """Find the passages that fit best."""
    task = task_of(documents, path, where)
    with instances.connect() as client:
        found = chosen(client, collection).search(
            " ".join(words), limit=limit, routes=routes_of(routes), rerank=rerank, **task
        )
    if as_json:
        print_json(found.model_dump())
    else:
        search_display.hits(found)


def ask(
    words: Words,
    collection: ChosenCollection = None,
    documents: Documents = None,
    path: PathPattern = None,
    where: Where = None,
    extractive: Annotated[
        bool, typer.Option("--extractive", help="Only quotations, with no chat model.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Answer a question with quotations, each checked against the stored text."""
    task = task_of(documents, path, where) | {"mode": "extractive" if extractive else None}
    with instances.connect() as client:
        asked, question = chosen(client, collection), " ".join(words)
        if as_json:
            print_json(asked.ask(question, **task).model_dump())
        elif not search_display.answer(
            search_display.written(asked.ask_live(question, **task)), client.check
        ):
            raise typer.Exit(1)
