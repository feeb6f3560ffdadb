"""What a review by a chat model costs, and how many labelled clauses the model is shown.

CUAD's contracts are reviewed against `commercial` as the product reviews them. The model is a script that
records each request and finds nothing, so nothing here measures a model's judgement. The shipped weights
trained on CUAD, so `--models` names weights that did not: `benchmarks.starters --without cuad` trains them,
as this does if none are named. A contract that the weights trained on is left out.
"""

import argparse
import asyncio
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median

import configs
from benchmarks.starters.__main__ import rebuild
from benchmarks.starters.texts import read_texts
from jurat.capabilities.chat import providers, shortlists
from jurat.capabilities.chat.limits import RequestLimits
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.playbooks.shipped_models import ShippedModel
from jurat.capabilities.tasks import Task, TaskText
from jurat.evaluation import LabelledSet
from jurat.infra.digests import sha256_of
from jurat.models.chat import ChatReply, ChatRequest, Message, Usage, wire

STARTER = "commercial"
_SHOWN = 0.9
"""A labelled passage counts as shown if requests that ask for its item hold this share of its characters."""

Labels = Mapping[str, Sequence[tuple[int, int]]]


def labelled_contracts(folder: Path, models: Path) -> Iterator[tuple[str, Labels]]:
    """Yields each contract that the weights never saw, with its labelled passages by item."""
    labelled, playbook = LabelledSet.read(folder), starters()[STARTER]
    seen = set(ShippedModel.model_validate_json((models / f"{STARTER}.json").read_bytes()).text_hashes)
    queries = {it.id: it for it in labelled.queries}
    labels: dict[str | None, dict[str, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    for label in labelled.labels or ():
        query = queries[label.query_id]
        if item := playbook.item_for(query.category or ""):
            labels[query.doc_id][item.id].append((label.start or 0, label.end or 0))
    return ((it.text, labels[it.id]) for it in labelled.documents if sha256_of(it.text) not in seen)


def requests_of(text: str, models: Path, limits: RequestLimits, whole_text: bool) -> list[ChatRequest]:
    task = Task((TaskText("contract.txt", text),), starters()[STARTER].items)
    requests = []

    async def find_nothing(request: ChatRequest) -> ChatReply:
        requests.append(request)
        asks = json.loads(request.messages[1].content)["asks"]
        findings = [{"ask": it["id"], "status": "not_found"} for it in asks]
        message = Message(role="assistant", content=json.dumps({"findings": findings}))
        return ChatReply(message=message, finish_reason="stop", usage=Usage(), model="scripted")

    listed = {} if whole_text else shortlists.for_items(task, lambda _: starter_finder(models))
    instructions = (configs.FOLDER / "prompts" / "clause_review.txt").read_text(encoding="utf-8")
    asyncio.run(providers.provide(Capability.CLAUSE_REVIEW, task, find_nothing, instructions, limits, listed))
    return requests


def _packed(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _is_shown(text: str, start: int, end: int, prompts: Sequence[str]) -> bool:
    """Whether the prompts have a passage's words. It is looked for sentence by sentence."""
    contract = parse_contract(text)
    sentences = contract.sentences[contract.at(start) : contract.at(end - 1) + 1]
    shown = total = 0
    for it in sentences:
        size = len(_packed(text[max(start, it.start) : min(end, it.end)]))
        words = _packed(text[it.start : it.end])
        total, shown = total + size, shown + size * any(words in prompt for prompt in prompts)
    return shown >= _SHOWN * total


def counted(text: str, labels: Labels, requests: Sequence[ChatRequest]) -> Counter[str]:
    counts = Counter(contracts=1, requests=len(requests), own_tokens=wire.estimate(text))
    counts["prompt_tokens"] = sum(map(wire.estimate_prompt, requests))
    prompts = defaultdict(list)
    for shown in (json.loads(it.messages[1].content) for it in requests):
        words = _packed(shown["text"])
        for ask in shown["asks"]:
            prompts[ask["id"]].append(words)
    for id, spans in labels.items():
        found = [_is_shown(text, start, end, prompts[id]) for start, end in spans]
        counts.update(passages=len(found), passages_shown=sum(found))
        counts.update(items=1, items_with_any=int(any(found)), items_with_all=int(all(found)))
    return counts


def figures(each: Sequence[Counter[str]]) -> dict[str, float]:
    total = sum(each, Counter[str]())
    return {
        "token_ratio": round(total["prompt_tokens"] / total["own_tokens"], 2),
        "candidate_recall": round(total["passages_shown"] / total["passages"], 3),
        "items_with_any_passage_shown": round(total["items_with_any"] / total["items"], 3),
        "items_with_every_passage_shown": round(total["items_with_all"] / total["items"], 3),
        "median_token_ratio": round(median(it["prompt_tokens"] / it["own_tokens"] for it in each), 2),
        "requests_a_contract": round(total["requests"] / len(each), 1),
        "prompt_tokens_a_contract": round(total["prompt_tokens"] / len(each)),
        "contracts": len(each),
        "passages": total["passages"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--models", type=Path, help="the folder of the weights")
    parser.add_argument("--set", choices=("cuad", "cuad-train"), default="cuad")
    parser.add_argument("--first", type=int, help="only so many contracts")
    parser.add_argument("--context-tokens", type=int, help="the context that the model states")
    parser.add_argument("--max-output-tokens", type=int, default=RequestLimits.max_output_tokens)
    parser.add_argument("--whole-text", action="store_true", help="put every item to the whole text")
    given = parser.parse_args()
    limits = RequestLimits(given.context_tokens, given.max_output_tokens)
    with tempfile.TemporaryDirectory() as folder:
        models = given.models or Path(folder)
        if not given.models:
            rebuild(read_texts(given.data, [given.set]), models, [STARTER])
        contracts = list(labelled_contracts(given.data / given.set, models))[: given.first]
        if not contracts:
            raise SystemExit(f"These weights trained on every contract of {given.set}.")
        each = [
            counted(text, labels, requests_of(text, models, limits, given.whole_text))
            for text, labels in contracts
        ]
    print(json.dumps(figures(each)))


if __name__ == "__main__":
    main()
