"""A labelled set as examples: to train a playbook, and to grade its clause review."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar
from uuid import uuid4

import yaml

from cluster.cli.display.terminal import count, say
from cluster.evaluation.search_sets import load, map_with_progress, queries_of
from jurat.capabilities.playbooks.schema import Playbook, item_of
from jurat.client import ApiError, Client
from jurat.client.playbooks import Learning
from jurat.evaluation import LabelledSet, QueryResult, ScoredSpan, SetQuery
from jurat.infra.errors import InvalidInput

Done = TypeVar("Done")

_STANCES = {"entailment": "supported", "contradiction": "contradicted", "notmentioned": "not_mentioned"}


@dataclass(frozen=True)
class LoadedSet:
    labelled: LabelledSet
    queries: list[SetQuery]
    collection: str
    names: dict[str, str]

    @classmethod
    def of(cls, client: Client, folder: Path, category: str | None, *, labelled: bool) -> Self:
        found = LabelledSet.read(folder)
        queries = queries_of(found, folder, category)
        if loose := [it for it in queries if it.doc_id is None]:
            raise InvalidInput(
                f"The query {loose[0].id!r} has no `doc_id`. A review is of one contract at a time."
            )
        if labelled and (not found.labels or any(it.start is None or it.end is None for it in found.labels)):
            raise InvalidInput(f"To learn, {folder} needs a qrels.jsonl with `start` and `end` on each line.")
        return cls(found, queries, load(client, folder, found).name, found.file_names())

    def examples(
        self, queries: Sequence[SetQuery], ask_of: Callable[[SetQuery], str]
    ) -> dict[str, dict[str, Any]]:
        """Returns the examples by document id. Queries of one document that ask the same share a label."""
        spans = defaultdict(list)
        for it in self.labelled.labels or ():
            if it.start is not None and it.end is not None and it.start < it.end:
                spans[it.query_id, it.doc_id].append({"start": it.start, "end": it.end})
        labels: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
        for query in queries:
            assert query.doc_id is not None
            label = labels[query.doc_id].setdefault(ask_of(query), {"ask": ask_of(query), "spans": []})
            label["spans"] += spans[query.id, query.doc_id]
            if stance := stance_of(query):
                label["answer"] = stance
        return {id: {"documents": [self.names[id]], "labels": list(it.values())} for id, it in labels.items()}


def stance_of(query: SetQuery) -> str | None:
    answer = query.answers[0] if isinstance(query.answers, list) and query.answers else query.answers
    word = "".join(filter(str.isalpha, str(answer).lower()))
    return _STANCES.get(word) or next((it for it in _STANCES.values() if it.replace("_", "") == word), None)


def _category(query: SetQuery) -> str:
    return query.category or query.text


def _item_finder(playbook: Playbook) -> Callable[[SetQuery], str]:
    known: dict[str, str] = {}

    def find(query: SetQuery) -> str:
        if (category := _category(query)) not in known:
            item = playbook.item_for(category)
            known[category] = item.id if item else ""
        return known[category]

    return find


def _without_answers(examples: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    return [it | {"labels": [label | {"answer": None} for label in it["labels"]]} for it in examples.values()]


def extended(client: Client, name: str, queries: Sequence[SetQuery]) -> Playbook:
    """Returns the playbook, made or saved with an item for each category that it lacked."""
    playbook, source = None, ""
    if name in client.playbooks.versions():
        saved = client.playbooks.get(name)
        playbook, source = Playbook.model_validate(saved.playbook), saved.source
    new: list[dict[str, Any]] = []
    for category, query in {_category(it): it for it in reversed(queries)}.items():
        if playbook is None or playbook.item_for(category) is None:
            new.insert(0, item_of(category, query.text).model_dump(mode="json", exclude_defaults=True))
    if playbook and not new:
        return playbook
    if source:
        say(f"The playbook gains {count(len(new), 'item')}, and is saved anew without its comments.")
    stored = playbook.model_dump(mode="json", exclude_defaults=True) if playbook else {}
    items = [*stored.get("items", ()), *{it["id"]: it for it in new}.values()]
    text = yaml.safe_dump(stored | {"items": items}, allow_unicode=True, sort_keys=False)
    return Playbook.model_validate(client.playbooks.save(name, text).playbook)


def train(
    client: Client, name: str, loaded: LoadedSet, queries: Sequence[SetQuery], *, ignore_shipped: bool = False
) -> Learning:
    find = _item_finder(extended(client, name, loaded.queries))
    examples = _without_answers(loaded.examples([it for it in queries if find(it)], find))
    return client.playbooks.learn(
        name, collection=loaded.collection, examples=examples, ignore_shipped=ignore_shipped
    )


def results_of(
    queries: Sequence[SetQuery],
    ask_of: Callable[[SetQuery], str],
    examples: Sequence[str],
    graded: dict[str, Any],
) -> list[QueryResult]:
    cited = {
        (id, it["ask"]): it["spans"]
        for id, offers in zip(examples, graded["results"], strict=True)
        for it in offers
    }
    results = []
    for query in queries:
        hits = [
            ScoredSpan(**it | {"doc_id": query.doc_id})
            for it in cited.get((query.doc_id or "", ask_of(query)), ())
        ]
        results.append(QueryResult(query_id=query.id, hits=hits, abstained=not hits))
    return results


def review(
    client: Client, name: str, loaded: LoadedSet, queries: Sequence[SetQuery], provider: str
) -> tuple[list[QueryResult], int]:
    """Reviews each query's contract. Also returns how many of the contracts a provider was trained on.

    A query whose category has no item counts as an abstention.
    """
    find = _item_finder(Playbook.model_validate(client.playbooks.get(name).playbook))
    if lacking := sorted({_category(it) for it in queries if not find(it)}):
        say(f"The playbook has no item for {len(lacking)} of the categories, such as {lacking[0]!r}.")
    if not (examples := loaded.examples([it for it in queries if find(it)], find)):
        raise InvalidInput(f"The playbook {name!r} has an item for none of the set's categories.")
    graded = client.capabilities.evaluate(
        "clause_review", loaded.collection, task=name, provider=provider, examples=_without_answers(examples)
    )
    return results_of(queries, find, list(examples), graded), graded["trained_on"]


def folds_of(queries: Sequence[SetQuery], labelled: LabelledSet, folds: int) -> list[set[str]]:
    """Deals the contracts into folds by the hash of their text. Copies of one text stay together."""
    asked = {it.doc_id for it in queries}
    hashes = {
        it.id: hashlib.sha256(it.text.encode()).hexdigest() for it in labelled.documents if it.id in asked
    }
    places = {digest: place for place, digest in enumerate(sorted(set(hashes.values())))}
    if len(places) < folds:
        raise InvalidInput(f"{folds} folds need as many contracts, and the set has {len(places)}.")
    return [{id for id, digest in hashes.items() if places[digest] % folds == fold} for fold in range(folds)]


def by_folds(
    client: Client,
    loaded: LoadedSet,
    folds: int,
    work: Callable[[str, list[SetQuery], list[SetQuery]], list[Done]],
) -> list[Done]:
    """Calls `work` for each fold, with a temporary playbook's name and the queries to learn from and test."""

    def fold(held_out: set[str]) -> list[Done]:
        name = f"eval-{uuid4().hex[:12]}"
        taught = [it for it in loaded.queries if it.doc_id not in held_out]
        try:
            return work(name, taught, [it for it in loaded.queries if it.doc_id in held_out])
        finally:
            with suppress(ApiError):
                client.playbooks.delete(name)

    parts = map_with_progress(
        "Learning and testing", fold, folds_of(loaded.queries, loaded.labelled, folds), at_once=2
    )
    return [it for part in parts for it in part]


def cross_validate(client: Client, loaded: LoadedSet, folds: int) -> list[QueryResult]:
    """Learns and tests by folds. The shipped models take no part, since they may have seen the set."""

    def fold(name: str, taught: list[SetQuery], tested: list[SetQuery]) -> list[QueryResult]:
        learned = train(client, name, loaded, taught, ignore_shipped=True)
        find = _item_finder(Playbook.model_validate(client.playbooks.get(name).playbook))
        shares = defaultdict(list)
        for query in tested:
            shares["learned" if learned.adopted and find(query) in learned.items else "rules"].append(query)
        return [it for by, queries in shares.items() for it in review(client, name, loaded, queries, by)[0]]

    results = {it.query_id: it for it in by_folds(client, loaded, folds, fold)}
    return [results[query.id] for query in loaded.queries]
