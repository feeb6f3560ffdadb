"""Search and answers, for people."""

from typing import Annotated

import typer

from cluster import display, instances
from cluster.commands.options import (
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
from cluster.terminal import print_json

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
        display.hits(found)


def ask(
    words: Words,
    collection: ChosenCollection = None,
    documents: Documents = None,
    path: PathPattern = None,
    where: Where = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question with quotations, each checked against the stored text."""
    with instances.connect() as client:
        answer = chosen(client, collection).ask(" ".join(words), **task_of(documents, path, where))
        if as_json:
            print_json(answer.model_dump())
        elif not display.answer(answer, client.check):
            raise typer.Exit(1)
