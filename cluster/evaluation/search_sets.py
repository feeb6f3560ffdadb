"""Loads a labelled set into a collection of its own, asks its queries, and checks every quotation."""

import hashlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from cluster.cli.display.progress import progress_bar, wait_until_read
from cluster.cli.display.terminal import say
from cluster.retries import with_retries
from jurat.client import Answer, Client, Collection, SearchResult
from jurat.evaluation import LabelledSet, QueryResult, ScoredSpan, SetQuery, score
from jurat.infra.errors import InvalidInput, JuratError

Ask = Callable[[Collection, str, list[str] | None], SearchResult | Answer]
Item = TypeVar("Item")
Done = TypeVar("Done")


def map_with_progress(
    title: str, work: Callable[[Item], Done], items: Sequence[Item], at_once: int = 4
) -> list[Done]:
    def run(item: Item) -> Done:
        result = with_retries(partial(work, item))
        update(advance=1)
        return result

    pool = ThreadPoolExecutor(at_once)
    try:
        with progress_bar(title, len(items)) as update:
            return list(pool.map(run, items))
    finally:
        pool.shutdown(cancel_futures=True)


def load(client: Client, folder: Path, labelled: LabelledSet) -> Collection:
    """Loads the set into a collection named for its content, so that a second run finds it already read."""
    title, names = folder.resolve().name, labelled.file_names()
    documents = {names[document.id]: document for document in labelled.documents}
    digest = hashlib.sha256()
    for name, document in documents.items():
        digest.update(f"{name}\0{document.text}\0".encode())
    collection = client.collection(f"eval-{title[:100]}-{digest.hexdigest()[:8]}")
    stored = {document.document for document in collection.documents()}

    def upload(name: str) -> None:
        text = documents[name].text
        # Jurat drops one byte-order mark, and the set's offsets count theirs.
        collection.upload(
            name, text.encode("utf-8-sig" if text[:1] == "\ufeff" else "utf-8"), keep_unreadable=True
        )

    map_with_progress("Sending", upload, [name for name in documents if name not in stored])
    if missing := wait_until_read(collection).missing:
        say(f"{len(missing)} documents were not read, such as {missing[0].document}: {missing[0].reason}")
    return collection


def queries_of(labelled: LabelledSet, folder: Path, category: str | None) -> list[SetQuery]:
    queries = [query for query in labelled.queries if category in (None, query.category)]
    if not queries or not labelled.documents:
        raise InvalidInput(
            f"{folder} has no document, or no query" + (f" of {category!r}." if category else ".")
        )
    return queries


def evaluate(client: Client, folder: Path, results: Path, category: str | None, ask: Ask) -> dict[str, float]:
    labelled = LabelledSet.read(folder)
    queries = queries_of(labelled, folder, category)
    check_writable(results)
    names = labelled.file_names()
    documents = {names[document.id]: document for document in labelled.documents}
    collection = load(client, folder, labelled)

    def run(query: SetQuery) -> QueryResult:
        reply = ask(collection, query.text, None if query.doc_id is None else [names[query.doc_id]])
        spans = []
        for cited in reply.citations if isinstance(reply, Answer) else reply.hits:
            document = documents[cited.document]
            if document.text[cited.start : cited.end].replace("\0", " ") != cited.quote:
                raise JuratError(
                    f"For query {query.id}, a quotation of {cited.document} is not its slice of the text."
                )
            spans.append(ScoredSpan(doc_id=document.id, start=cited.start, end=cited.end))
        return QueryResult(
            query_id=query.id, hits=spans, abstained=reply.abstained if isinstance(reply, Answer) else None
        )

    found = map_with_progress("Asking", run, queries)
    return write_and_score(results, found, labelled) | {
        "quotes_checked": sum(len(result.hits) for result in found)
    }


def write_and_score(path: Path, found: Sequence[QueryResult], labelled: LabelledSet) -> dict[str, float]:
    _write(path, "w", "".join(f"{result.model_dump_json(exclude_none=True)}\n" for result in found))
    return {"queries": len(found)} if labelled.labels is None else score(found, labelled.labels)


def check_writable(path: Path) -> None:
    """Raises before the long work if its results could not be written."""
    _write(path, "a", "")


def _write(path: Path, mode: str, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InvalidInput(f"{path} cannot be written: {error.strerror}.") from error
