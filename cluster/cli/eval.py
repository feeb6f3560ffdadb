"""`jurat eval` runs a labelled set's queries through the platform, and scores them."""

from pathlib import Path
from typing import Annotated

import typer

from cluster.cli import eval_compare
from cluster.cli.display.terminal import print_json
from cluster.cli.options import Rerank, Routes, routes_of
from cluster.evaluation.search_sets import Ask, check_writable, evaluate, write_and_score
from cluster.local import instances
from jurat.infra.errors import InvalidInput

app = typer.Typer(help="Grade search, answers or reviews on a labelled set.", no_args_is_help=True)

SetFolder = Annotated[Path, typer.Argument(metavar="SET_DIR", help="Holds corpus.jsonl and queries.jsonl.")]
Results = Annotated[Path, typer.Option(help="Where to write one line for each query.")]
Category = Annotated[str | None, typer.Option(help="Only the queries of this category.")]
Provider = Annotated[str, typer.Option(help="auto, rules, learned or chat.")]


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


@app.command()
def review(
    folder: SetFolder,
    results: Results,
    category: Category = None,
    playbook: Annotated[
        str | None, typer.Option(help="Its items are found by each query's category.")
    ] = None,
    folds: Annotated[int | None, typer.Option(min=2, max=20, help="Learn and test, by contract.")] = None,
    provider: Provider = "auto",
) -> None:
    """Review each query's contract, and print the scores as JSON. This is how a provider is qualified."""
    from cluster.evaluation import review_sets

    if (playbook is None) == (folds is None) or (folds and provider != "auto"):
        raise InvalidInput("Give either --playbook NAME, with an optional --provider, or --folds N.")
    check_writable(results)
    with instances.connect() as client:
        loaded = review_sets.LoadedSet.of(client, folder, category, labelled=bool(folds))
        if folds:
            found = review_sets.cross_validate(client, loaded, folds)
        else:
            found = review_sets.review(client, playbook or "", loaded, loaded.queries, provider)
    print_json(write_and_score(results, found, loaded.labelled))


@app.command()
def statements(
    folder: SetFolder,
    results: Results,
    category: Category = None,
    task: Annotated[str, typer.Option(help="For which the provider is qualified, if it passes.")] = "general",
    provider: Provider = "auto",
) -> None:
    """Check each query as a statement about its contract, and print the scores as JSON."""
    from cluster.evaluation import review_sets

    check_writable(results)
    with instances.connect() as client:
        loaded = review_sets.LoadedSet.of(client, folder, category, labelled=False)
        found, accuracy = review_sets.check_statements(client, loaded, task, provider)
    print_json({**write_and_score(results, found, loaded.labelled), "accuracy": accuracy})


app.command()(eval_compare.compare)
app.command()(eval_compare.judge)
