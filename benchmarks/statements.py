"""Rebuilds the statement model of the `nda` starter, and scores it by folds of contracts.

    python -m benchmarks.statements [DATA_DIR] [--out FOLDER] [--hold-out SET]

It trains on the whole agreements, on excerpts that repeat no passage of those, and on model-written examples.
Only whole agreements are scored, each by stages that were fitted on the other folds. With `--hold-out`, that
set takes no part in the training, and is scored by the very model that is written.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import yaml

from benchmarks.nda_excerpts import excerpts_of
from cluster.evaluation.review_sets import stance_of
from cluster.evaluation.statement_sets import three_way_scores
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import shipped_models
from jurat.capabilities.statement_check import learned
from jurat.capabilities.statement_check.wording import meaning_of
from jurat.capabilities.tasks import Ask, Candidate, Example, Span, Task, TaskLabel, TaskText
from jurat.evaluation import LabelledSet, ScoredSpan, grades
from jurat.evaluation.grades import GivenAnswer, GradedCase
from jurat.infra.digests import sha256_of
from jurat.infra.settings import load_settings
from jurat.models.encoders import Encoders

SETS = ("contractnli-dev", "contractnli-train")


def whole_agreements(labelled: LabelledSet) -> list[Example]:
    spans = defaultdict(list)
    for it in labelled.labels or ():
        spans[it.query_id].append(Span(document=0, start=it.start or 0, end=it.end or 0))
    labels: dict[str | None, dict[str, TaskLabel]] = defaultdict(dict)
    for query in labelled.queries:
        labels[query.doc_id][query.category or ""] = TaskLabel(
            spans=tuple(spans[query.id]), answer=stance_of(query)
        )
    return [Example((TaskText(it.id, it.text),), labels[it.id]) for it in labelled.documents]


def written_examples() -> list[Example]:
    written = yaml.safe_load(Path(__file__).with_name("statement_examples.yaml").read_text(encoding="utf-8"))
    examples = []
    for category, by_answer in written.items():
        for answer, sentences in by_answer.items():
            for text in sentences:
                spans = () if answer == "not_mentioned" else (Span(document=0, start=0, end=len(text)),)
                examples.append(
                    Example((TaskText("example", text),), {category: TaskLabel(spans=spans, answer=answer)})
                )
    return examples


def case_of(label: TaskLabel, candidate: Candidate) -> GradedCase:
    def answer(spans: Sequence[Span], status: str | None) -> list[GivenAnswer]:
        return [GivenAnswer([ScoredSpan(doc_id="", start=it.start, end=it.end) for it in spans], status)]

    return GradedCase(
        candidate.ask or "", answer(label.spans, label.answer), answer(candidate.spans, candidate.status)
    )


def scores_of(cases: Sequence[GradedCase]) -> dict[str, float | None]:
    return three_way_scores([(it.expected[0].answer, it.given[0].answer or "") for it in cases])


def main(shared: Path, out: Path, hold_out: str | None) -> None:
    sets = {name: LabelledSet.read(shared / name) for name in SETS}
    statements = {it.category or "": it.text for it in sets[SETS[0]].queries}
    asks = tuple(Ask(id=category, question=text) for category, text in statements.items())
    by_set = {name: whole_agreements(it) for name, it in sets.items()}
    texts = [it.texts[0].text for each in by_set.values() for it in each]
    taught = [it for name, each in by_set.items() if name != hold_out for it in each]
    encoding = Encoders(load_settings().model_cache, threads=1)
    trained = learned.learn(
        asks, [*taught, *excerpts_of(shared / SETS[1], texts), *written_examples()], encoding
    )
    results = list(zip(taught, trained.held_out, strict=False))
    if hold_out:
        results = [
            (it, learned.provide(trained.model, Task(it.texts, asks), encoding)) for it in by_set[hold_out]
        ]
    cases = [
        case_of(example.labels[it.ask or ""], it) for example, candidates in results for it in candidates
    ]
    grade = grades.grade("accuracy", cases)
    shipped_models.write(
        out,
        "statements",
        trained.model,
        capability=Capability.STATEMENT_CHECK,
        score=grade.score,
        recall={meaning_of(ask.question): grade.recall.get(ask.id) for ask in asks},
        text_hashes=[sha256_of(it.texts[0].text) for it in taught],
        starter="nda",
        statements=[ask.question for ask in asks],
    )
    by_statement = {ask.id: scores_of([it for it in cases if it.ask == ask.id])["accuracy"] for ask in asks}
    print(
        json.dumps({"cases": len(cases), **grade.measures, **scores_of(cases), "by_statement": by_statement})
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"), metavar="DATA_DIR")
    parser.add_argument("--out", type=Path, default=shipped_models.FOLDER)
    parser.add_argument("--hold-out", choices=SETS)
    main(**vars(parser.parse_args()))
