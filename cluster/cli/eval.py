"""`jurat eval` runs a labelled set's queries through the platform, and scores them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from cluster.cli import eval_compare
from cluster.cli.display.terminal import count, print_json, say
from cluster.cli.options import Rerank, Routes, routes_of
from cluster.evaluation.search_sets import check_writable, evaluate, write_and_score
from cluster.local import instances
from jurat.client import Answer, Collection, SearchResult
from jurat.evaluation import LabelledSet
from jurat.infra.digests import sha256_of
from jurat.infra.errors import InvalidInput

app = typer.Typer(help="Grade search, answers or reviews on a labelled set.", no_args_is_help=True)

SetFolder = Annotated[Path, typer.Argument(metavar="SET_DIR", help="Holds corpus.jsonl and queries.jsonl.")]
Results = Annotated[Path, typer.Option(help="Where to write one line for each query.")]
Category = Annotated[str | None, typer.Option(help="Only the queries of this category.")]
Provider = Annotated[str, typer.Option(help="auto, rules, learned or chat.")]
Folds = Annotated[int | None, typer.Option(min=2, max=20, help="Learn and test, by contract.")]


def _print(scores: Mapping[str, float | None], trained_on: int) -> None:
    if trained_on:
        say(
            f"A model in use was trained on {count(trained_on, 'contract')} of this set, so these scores are"
            " too high. Those contracts qualify nothing. Test on others."
        )
    print_json({**scores, "trained_on": trained_on} if trained_on else scores)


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

    def ask(collection: Collection, text: str, documents: list[str] | None) -> SearchResult:
        return collection.search(
            text, limit=limit, routes=routes_of(routes), rerank=rerank, documents=documents
        )

    with instances.connect() as client:
        print_json(evaluate(client, folder, results, category, ask))


@app.command()
def answer(folder: SetFolder, results: Results, category: Category = None) -> None:
    """Answer each query, and print the scores as JSON."""

    def ask(collection: Collection, text: str, documents: list[str] | None) -> Answer:
        return collection.ask(text, documents=documents)

    with instances.connect() as client:
        scores = evaluate(client, folder, results, category, ask)
        # A question about a key term or a starter's clause is answered from what these models find.
        finders = [it for it in client.playbooks.shipped_models() if it.capability == "clause_review"]
    hashes = {sha256_of(it.text) for it in LabelledSet.read(folder).documents}
    _print(scores, len(hashes.intersection(digest for it in finders for digest in it.text_hashes)))


@app.command()
def review(
    folder: SetFolder,
    results: Results,
    category: Category = None,
    playbook: Annotated[
        str | None, typer.Option(help="Its items are found by each query's category.")
    ] = None,
    folds: Folds = None,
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
            found, trained_on = review_sets.cross_validate(client, loaded, folds), 0
        else:
            found, trained_on = review_sets.review(client, playbook or "", loaded, loaded.queries, provider)
    _print(write_and_score(results, found, loaded.labelled), trained_on)


@app.command()
def statements(
    folder: SetFolder,
    results: Results,
    category: Category = None,
    playbook: Annotated[str | None, typer.Option(help="Use what it has learned. It is the task.")] = None,
    folds: Folds = None,
    task: Annotated[
        str | None, typer.Option(help="For which the provider is qualified, if it passes. Default: general.")
    ] = None,
    provider: Provider = "auto",
) -> None:
    """Check each query as a statement about its contract, and print the scores as JSON."""
    from cluster.evaluation import review_sets, statement_sets

    if sum(it is not None for it in (playbook, folds, task)) > 1 or (folds and provider != "auto"):
        raise InvalidInput(
            "Give at most one of --playbook, --task and --folds, and no --provider with --folds."
        )
    check_writable(results)
    with instances.connect() as client:
        if playbook is not None:
            task = client.playbooks.get(playbook).name
        loaded = review_sets.LoadedSet.of(client, folder, category, labelled=bool(folds))
        if folds:
            checked, trained_on = statement_sets.cross_validate(client, loaded, folds), 0
        else:
            checked, trained_on = statement_sets.check(
                client, loaded, loaded.queries, task or "general", provider
            )
    scores = write_and_score(results, [it.result for it in checked], loaded.labelled)
    _print(scores | statement_sets.three_way_scores([(it.expected, it.given) for it in checked]), trained_on)


app.command()(eval_compare.compare)
app.command()(eval_compare.judge)
