"""`jurat eval`: every query of a labelled set, through the platform."""

from pathlib import Path
from typing import Annotated

import typer

from cluster import instances
from cluster.commands.options import Rerank, Routes, routes_of
from cluster.evaluation_run import Ask, evaluate
from cluster.terminal import print_json

app = typer.Typer(help="Grade search or answers on a labelled set.", no_args_is_help=True)

SetFolder = Annotated[Path, typer.Argument(metavar="SET_DIR", help="Holds corpus.jsonl and queries.jsonl.")]
Results = Annotated[Path, typer.Option(help="Where to write one line for each query.")]
Category = Annotated[str | None, typer.Option(help="Only the queries of this category.")]


def _run(folder: Path, results: Path, category: str | None, ask: Ask) -> None:
    with instances.connect() as client:
        print_json(evaluate(client, folder, results, category, ask))


@app.command()
def search(
    folder: SetFolder,
    results: Results,
    category: Category = None,
    routes: Routes = None,
    rerank: Rerank = True,
    limit: Annotated[int, typer.Option(min=1, max=100, help="Hits for each query.")] = 50,
) -> None:
    """Search for each query, and print the scores as JSON."""
    _run(
        folder,
        results,
        category,
        lambda collection, text, documents: collection.search(
            text, limit=limit, routes=routes_of(routes), rerank=rerank, documents=documents
        ),
    )


@app.command()
def answer(folder: SetFolder, results: Results, category: Category = None) -> None:
    """Answer each query, and print the scores as JSON."""
    _run(
        folder,
        results,
        category,
        lambda collection, text, documents: collection.ask(text, documents=documents),
    )
