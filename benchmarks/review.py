"""Reviewing contracts beside ingesting them, and the score of a guess. Needs the `benchmarks` extra.

The files are those of the ingest benchmark. Each size is a fresh collection and matter under the playbook
`commercial`, after a few files that are untimed so that no size pays for loading a model.
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from benchmarks.ingest import save, time_jurat
from benchmarks.running import data_folder, jurat_up
from jurat.client import Client
from jurat.evaluation import LabelledSet

SIZES = (10, 50, 100)


def time_review(client: Client, collection: str) -> tuple[float, int]:
    """Seconds from no matter to its last finding, and the number of findings."""
    began, matter = time.perf_counter(), client.matter(collection)
    matter.save(collection, playbook="commercial")
    run = matter.review()
    while (state := run.state(wait=60)).status != "COMPLETED":
        if state.error:
            raise SystemExit(f"The review failed: {state.error}")
    return time.perf_counter() - began, sum(matter.state().findings.values())


def guessed_from_frequency(labelled: LabelledSet) -> float:
    """`balanced` for calling a clause present wherever its category is commoner than clauses are overall.

    The guess is spared having to cite the clause, and is made with the set's own labels in hand.
    """
    answered = {label.query_id for label in labelled.labels or ()}
    by_category = defaultdict(list)
    for query in labelled.queries:
        by_category[query.category].append(query.id in answered)
    overall = mean(query.id in answered for query in labelled.queries)
    right = defaultdict(list)
    for cases in by_category.values():
        for is_present in cases:
            right[is_present].append(is_present == (mean(cases) > overall))
    return round(float(mean(map(mean, right.values()))), 4)


def main(shared: Path) -> None:
    sets = {name: LabelledSet.read(shared / name) for name in ("contractnli-dev", "cuad")}
    texts = [document.text for document in sets["cuad"].documents]
    chosen = {"warm-up": texts[:6]} | {str(size): texts[:: len(texts) // size] for size in SIZES}
    sizes = {}
    with data_folder() as files, data_folder() as data, jurat_up(data) as running:
        for name, contracts in chosen.items():
            (folder := files / name).mkdir()
            for number, text in enumerate(contracts):
                save(text, number, folder)
            ingest_s, _ = time_jurat(running, folder)
            review_s, findings = time_review(running.client, name)
            sizes[name] = {
                "ingest_s": round(ingest_s, 2),
                "review_s": round(review_s, 2),
                "findings": findings,
                "characters": sum(map(len, contracts)),
            }
            print(name, sizes[name], flush=True)
    del sizes["warm-up"]
    small, *_, large = sizes.values()
    figures = {
        "ratio": round(large["review_s"] / large["ingest_s"], 2),
        "growth": round(large["review_s"] / SIZES[-1] / (small["review_s"] / SIZES[0]), 2),
        "sizes": sizes,
        "frequency_baseline": {name: guessed_from_frequency(it) for name, it in sets.items()},
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "../shared/data"))
