"""`jurat eval compare` and `jurat eval judge`."""

import json
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from cluster.cli.display.progress import progress_bar
from cluster.cli.display.terminal import out, print_json, say
from cluster.cli.options import AsJson
from cluster.evaluation.search_sets import load, queries_of
from cluster.local import instances
from cluster.retries import with_retries
from jurat.client import Client
from jurat.evaluation import LabelledSet
from jurat.infra.errors import InvalidInput, JuratError
from jurat.knowledge.parsing.decoding import decode

_Side = Annotated[str, typer.Argument(help="A graph's file or, with --capability, a provider.")]


def _save(client: Client, folder: Path, category: str | None) -> str:
    from cluster.evaluation.review_sets import stance_of

    labelled = LabelledSet.read(folder)
    queries, names = queries_of(labelled, folder, category), labelled.file_names()
    lengths, spans = {it.id: len(it.text) for it in labelled.documents}, defaultdict(list)
    for it in labelled.labels or ():
        spans[it.query_id].append(
            {"doc_id": names[it.doc_id], "start": it.start or 0, "end": it.end or lengths[it.doc_id]}
        )
    cases = []
    for query in queries:
        given = query.answers if isinstance(query.answers, list) else [query.answers]
        case = {
            "question": query.text,
            "documents": [names[query.doc_id]] if query.doc_id else None,
            "category": query.category,
            "spans": spans[query.id] if labelled.labels is not None else None,
            "answers": [stance] if (stance := stance_of(query)) else [str(it) for it in given if it],
        }
        cases.append({name: it for name, it in case.items() if it is not None})
    name, body = folder.resolve().name, {"collection": load(client, folder, labelled).name, "cases": cases}
    say(f"The data set {name} is at version {client.experiments.save_data_set(name, body)}.")
    return name


def _text_of(file: Path) -> str:
    try:
        return decode(file.read_bytes())
    except OSError as error:
        raise InvalidInput(f"{file} cannot be read: {error.strerror}.") from error


def _shown(estimate: dict[str, float], sign: str = "") -> str:
    return f"{estimate['value']:{sign}.3f} ({estimate['low']:.3f} to {estimate['high']:.3f})"


def compare(
    folder: Annotated[Path, typer.Argument(metavar="SET_DIR")],
    a: _Side,
    b: _Side,
    category: Annotated[str | None, typer.Option(help="Only the queries of this category.")] = None,
    capability: Annotated[
        str | None, typer.Option(help="clause_review, question or statement_check.")
    ] = None,
    task: Annotated[str, typer.Option(help="For clause review, the playbook.")] = "general",
    collection_b: Annotated[
        str | None, typer.Option(help="For B: the same files, built another way.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare two configurations on a labelled set, with 95% confidence intervals."""
    sides: list[dict[str, Any]] = [
        {"provider": it} if capability else {"graph": _text_of(Path(it))} for it in (a, b)
    ]
    with instances.connect() as client:
        design = {"data_set": _save(client, folder, category), "capability": capability, "task": task}
        found = client.experiments.begin(**design, a=sides[0], b=sides[1] | {"collection": collection_b})
        with progress_bar("Trying", 2 * found["cases"]) as update:
            while found["state"] == "RUNNING":
                found = with_retries(partial(client.experiments.get, found["id"], wait=2))
                update(completed=found["trials"])
    if found["error"]:
        raise JuratError(f"The experiment failed. {found['error']}")
    if as_json:
        print_json(found)
        return
    table = Table(
        "measure", "cases", "A", "B", "B less A", "higher", box=None, pad_edge=False, header_style="dim"
    )
    for name, it in found["report"].items():
        estimates = _shown(it["a"]), _shown(it["b"]), _shown(it["difference"], "+")
        table.add_row(name, str(it["cases"]), *estimates, (it["higher"] or "not shown").upper())
    out.print(table)


def judge(
    file: Annotated[Path, typer.Argument(help="A line for each: {question, answer, sources?, label}.")],
) -> None:
    """Calibrate the judge model against labelled answers, and print its agreement as JSON."""
    answers = []
    for number, line in enumerate(_text_of(file).split("\n"), 1):
        try:
            answers += [json.loads(line)] if line.strip() else []
        except ValueError:
            raise InvalidInput(
                f"Line {number} of {file} is not JSON. Give one object on each line."
            ) from None
    with instances.connect() as client:
        print_json(client.experiments.calibrate_judge(answers))
