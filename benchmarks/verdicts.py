"""How many of the starters' verdicts and sides are given, and how many of those are wrong.

The labels in verdict_labels.jsonl are model-labelled, on clauses of CUAD and ContractNLI. The shipped weights
trained on those contracts, so `--models` names weights that did not:
`benchmarks.starters --without` trains them.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from jurat.capabilities.clause_review.findings import review_with
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.tasks import Candidate, Side, Task, TaskText
from jurat.evaluation import LabelledSet

LABELS = Path(__file__).with_name("verdict_labels.jsonl")


class Label(BaseModel, frozen=True):
    set: str
    doc_id: str
    playbook: str
    item: str
    party: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    binds: Side | None
    verdict: Literal["meets", "departs", "cannot tell"]
    split: str


def reviewed(labels: Sequence[Label], data: Path, models: Path) -> Iterator[tuple[Label, Candidate]]:
    """Reviews each labelled contract whole, for the labelled party. The labelled spans are not shown."""
    texts = {
        it.id: it.text for name in {it.set for it in labels} for it in LabelledSet.read(data / name).documents
    }
    for label in labels:
        item = next(it for it in starters()[label.playbook].items if it.id == label.item)
        task = Task((TaskText(label.doc_id, texts[label.doc_id]),), (item,), label.party)
        yield label, review_with(starter_finder(models), task)[0]


def outcomes(label: Label, found: Candidate) -> Iterator[str]:
    yield "clauses"
    if found.position_met is not None:
        yield "given"
        if label.verdict == "cannot tell":
            yield "given_where_label_cannot_tell"
        elif found.position_met != (label.verdict == "meets"):
            yield "wrong_greens" if found.position_met else "wrong_reds"
    if label.binds:
        yield "with_a_side"
        if found.binds:
            yield "sides_given"
            if found.binds != label.binds:
                yield "sides_wrong"


def figures(counts: Counter[str]) -> dict[str, float]:
    def share(part: int, whole: str) -> float:
        return round(part / (counts[whole] or 1), 3)

    wrong = counts["wrong_greens"] + counts["wrong_reds"]
    return {
        "clauses": counts["clauses"],
        "given": share(counts["given"], "clauses"),
        "wrong": share(wrong, "given"),
        "wrong_greens": counts["wrong_greens"],
        "wrong_reds": counts["wrong_reds"],
        "given_where_label_cannot_tell": counts["given_where_label_cannot_tell"],
        "wrong_counting_those": share(wrong + counts["given_where_label_cannot_tell"], "given"),
        "sides_given": share(counts["sides_given"], "with_a_side"),
        "sides_wrong": share(counts["sides_wrong"], "sides_given"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the labels' three sets")
    parser.add_argument("--models", type=Path, required=True, help="weights that trained on none of them")
    parser.add_argument("--split", choices=("dev", "test"), help="score only this split")
    options = parser.parse_args()
    labels = map(Label.model_validate_json, LABELS.read_text(encoding="utf-8").splitlines())
    chosen = sorted((it for it in labels if options.split in (None, it.split)), key=lambda it: it.doc_id)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label, found in reviewed(chosen, options.data, options.models):
        for group in (label.split, f"{label.split}/{label.set}"):
            counts[group].update(outcomes(label, found))
    print(json.dumps({group: figures(counts[group]) for group in sorted(counts)}))


if __name__ == "__main__":
    main()
