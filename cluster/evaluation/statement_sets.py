"""A labelled set's queries as statements: to teach them to a playbook, and to grade their checks."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cluster.evaluation.review_sets import LoadedSet, by_folds, extended, results_of, stance_of
from jurat.capabilities.statement_check.wording import meaning_of
from jurat.client import Client
from jurat.client.playbooks import Learning
from jurat.evaluation import QueryResult, SetQuery
from jurat.evaluation.grades import LEAST_CASES
from jurat.infra.errors import InvalidInput

_LEAST_CONTRACTS = 4


@dataclass(frozen=True)
class CheckedStatement:
    result: QueryResult
    given: str
    expected: str | None


def _ask_of(query: SetQuery) -> str:
    return meaning_of(query.text)


def _asks(queries: Sequence[SetQuery]) -> list[dict[str, str]]:
    texts = {_ask_of(it): it.text for it in reversed(queries)}
    return [{"id": id, "question": text} for id, text in reversed(texts.items())]


def learnable(loaded: LoadedSet, queries: Sequence[SetQuery]) -> list[SetQuery]:
    """Returns the queries that can teach a statement, or none if they are too few.

    Such a query has a three-way answer that its spans bear out, and is asked of several contracts.
    """
    cited = {(it.query_id, it.doc_id) for it in loaded.labelled.labels or ()}
    answered = [
        it
        for it in queries
        if (stance := stance_of(it)) and (stance != "not_mentioned") == ((it.id, it.doc_id) in cited)
    ]
    contracts = defaultdict(set)
    for query in answered:
        contracts[_ask_of(query)].add(query.doc_id)
    kept = [it for it in answered if len(contracts[_ask_of(it)]) >= _LEAST_CONTRACTS]
    return kept if len(kept) >= LEAST_CASES else []


def train(
    client: Client, name: str, loaded: LoadedSet, queries: Sequence[SetQuery], *, ignore_shipped: bool = False
) -> Learning:
    return client.playbooks.learn(
        name,
        collection=loaded.collection,
        examples=list(loaded.examples(queries, _ask_of).values()),
        statements=_asks(queries),
        ignore_shipped=ignore_shipped,
    )


def teach(client: Client, name: str, loaded: LoadedSet) -> list[Learning]:
    """Teaches a playbook the set's statements.

    Those that have a model and those that have none are two lessons, so that each is adopted on its merits.
    """
    known = set(map(meaning_of, client.playbooks.models(name).statements))
    parts = (
        [it for it in loaded.queries if (_ask_of(it) in known) == has_model] for has_model in (True, False)
    )
    return [train(client, name, loaded, usable) for part in parts if (usable := learnable(loaded, part))]


def check(
    client: Client, loaded: LoadedSet, queries: Sequence[SetQuery], task: str, provider: str
) -> tuple[list[CheckedStatement], int]:
    """Checks each query as a statement. Also returns how many of the contracts a provider was trained on."""
    if not queries:
        return [], 0
    examples = loaded.examples(queries, _ask_of)
    graded = client.capabilities.evaluate(
        "statement_check",
        loaded.collection,
        task=task,
        provider=provider,
        asks=_asks(queries),
        examples=list(examples.values()),
    )
    statuses = {
        (id, it["ask"]): it["status"]
        for id, offers in zip(examples, graded["results"], strict=True)
        for it in offers
    }
    checked = [
        CheckedStatement(result, statuses[query.doc_id or "", _ask_of(query)], stance_of(query))
        for query, result in zip(queries, results_of(queries, _ask_of, list(examples), graded), strict=True)
    ]
    return checked, graded["trained_on"]


def cross_validate(client: Client, loaded: LoadedSet, folds: int) -> list[CheckedStatement]:
    def fold(name: str, taught: list[SetQuery], tested: list[SetQuery]) -> list[CheckedStatement]:
        if not (usable := learnable(loaded, taught)):
            raise InvalidInput(
                f"Each fold needs {LEAST_CASES} three-way `answers` to learn from,"
                f" on statements that are asked of {_LEAST_CONTRACTS} contracts or more."
            )
        extended(client, name, usable[:1])
        learned = train(client, name, loaded, usable, ignore_shipped=True)
        known = learned.items if learned.adopted else []
        return [
            *check(client, loaded, [it for it in tested if _ask_of(it) in known], name, "learned")[0],
            *check(client, loaded, [it for it in tested if _ask_of(it) not in known], name, "rules")[0],
        ]

    checked = {it.result.query_id: it for it in by_folds(client, loaded, folds, fold)}
    return [checked[query.id] for query in loaded.queries]


def three_way_scores(pairs: Sequence[tuple[str | None, str]]) -> dict[str, float | None]:
    """Returns the accuracy and the F1 on contradictions, from each right answer and the one given."""
    known = [(right, given) for right, given in pairs if right]
    hits = Counter(right for right, given in known if right == given)
    contradictions = sum(pair.count("contradicted") for pair in known)
    return {
        "accuracy": round(hits.total() / len(known), 4) if known else None,
        "contradiction_f1": round(2 * hits["contradicted"] / contradictions, 4) if contradictions else None,
    }
