"""`jurat search` finds passages."""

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
    Words,
    chosen,
    routes_of,
    task_of,
)
from cluster.local import instances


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
