"""Rebuilds the starters' clause models, and prints their `balanced` by folds of contracts.

Each public contract is reviewed, as the product reviews it, by a model that never saw it. The grade is
that of `jurat eval review`.
"""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import yaml

from benchmarks.starters.corpus import Corpus
from benchmarks.starters.texts import SETS, TrainingText, examples, items_of, read_texts, texts_for
from benchmarks.starters.training import TrainedStarter, train
from jurat.capabilities.clause_review.findings import review
from jurat.capabilities.clause_review.starter_features import Synonyms
from jurat.capabilities.clause_review.starter_models import ClauseFinder
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import shipped_models
from jurat.capabilities.tasks import Candidate, FindingStatus, Span, Task, TaskText
from jurat.evaluation import LabelledSet, ScoredSpan
from jurat.evaluation.grades import GivenAnswer, Grade, GradedCase, grade
from jurat.evaluation.measures import touches
from jurat.infra.digests import sha256_of

HELD_OUT = ("cuad", "contractnli-dev")
"""The sets that another benchmark may need a model not to have seen."""


class Outcome(NamedTuple):
    source: str
    status: FindingStatus
    case: GradedCase


def reviewed(text: TrainingText, finder: ClauseFinder) -> list[Candidate]:
    items = tuple(it for it in items_of(text.starter) if it.id in text.clauses)
    task = Task((TaskText("contract", text.contract.text),), items)
    return review(task, [text.contract], lambda item, _: finder.find(item, text.contract))


def held_out(trained: TrainedStarter, texts: Iterable[TrainingText]) -> Iterator[Outcome]:
    def answer(spans: Sequence[Span]) -> list[GivenAnswer]:
        return [GivenAnswer([ScoredSpan(doc_id="", start=it.start, end=it.end) for it in spans])]

    finders = [ClauseFinder([it]) for it in trained.without_fold]
    for text in texts:
        for found in reviewed(text, finders[text.fold]):
            id = found.ask or ""
            yield Outcome(
                text.source, found.status, GradedCase(id, answer(text.clauses[id]), answer(found.spans))
            )


def graded(outcomes: Iterable[Outcome]) -> Grade:
    return grade("balanced", [it.case for it in outcomes])


def figures_of(starter: str, outcomes: Sequence[Outcome]) -> dict[str, float]:
    """Returns the measures, how often a `found` cites the labelled clause, and `balanced` on each set."""
    found = [it.case for it in outcomes if it.status is FindingStatus.FOUND]
    precision = mean(touches(it.given[0].spans, it.expected[0].spans) for it in found)
    by_set = {name: graded(it for it in outcomes if it.source == name).score for name in SETS[starter]}
    figures = graded(outcomes).measures | {"found_precision": round(precision, 4)}
    return figures | {name: score for name, score in by_set.items() if score is not None}


def rebuild(
    texts: Sequence[TrainingText], folder: Path, starters: Iterable[str]
) -> dict[str, dict[str, float]]:
    groups = yaml.safe_load((shipped_models.FOLDER / "synonyms.yaml").read_bytes())
    synonyms = Synonyms.of({name: phrases.split(", ") for name, phrases in groups.items()})
    terms = {text.contract: synonyms.terms_of(text.contract) for text in texts}
    figures = {}
    for starter in starters:
        chosen = texts_for(starter, texts)
        trained = train(starter, Corpus(chosen, [terms[it.contract] for it in chosen]), synonyms)
        labelled = [it for it in chosen if it.is_whole and it.starter == starter]
        outcomes = list(held_out(trained, labelled))
        measured = graded(outcomes)
        recall = {it.meaning: measured.recall.get(it.id) for it in items_of(starter)}
        shipped_models.write(
            folder,
            starter,
            replace(trained.model, recall=list(recall.values())).dump(),
            capability=Capability.CLAUSE_REVIEW,
            score=measured.score,
            recall=recall,
            text_hashes=[sha256_of(it.contract.text) for it in chosen if it.is_whole],
        )
        if outcomes:
            figures[starter] = figures_of(starter, outcomes)
        print(starter, figures.get(starter, "has no labelled contracts"), flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--to", type=Path, default=shipped_models.FOLDER, help="the folder for the weights")
    parser.add_argument("--only", nargs="+", choices=examples(), default=examples(), help="these starters")
    parser.add_argument("--without", nargs="+", choices=HELD_OUT, default=(), help="leave these sets unseen")
    parser.add_argument("--without-first", type=int, default=0, help="so many contracts of cuad-train")
    given = parser.parse_args()
    texts = read_texts(given.data, given.without)
    unseen = {it.text for it in LabelledSet.read(given.data / "cuad-train").documents[: given.without_first]}
    print(json.dumps(rebuild([it for it in texts if it.contract.text not in unseen], given.to, given.only)))


if __name__ == "__main__":
    main()
