"""Runs small labelled contracts through the HTTP API: clause reviews, question columns and answers.

Each line of the file has a contract's `text`, and one of these:

    item, playbook, party, verdict    `meets`, `departs`, or either after `not`, which also allows no verdict
    question, party, value            a regular expression that the column's value must match, in any case
    ask, quote                        words that are in the first two citations, or null for an abstention

It uses the platform that JURAT_URL names, and otherwise starts one.
"""

import json
import os
import re
import sys
import uuid
from pathlib import Path
from typing import Any

from benchmarks.running import data_folder, jurat_up
from cluster.local import instances
from jurat.client import Client

Case = dict[str, Any]

_VERDICTS = {"meets": (True,), "departs": (False,), "not meets": (False, None), "not departs": (True, None)}


def run(client: Client, collection: str, document: str, case: Case) -> tuple[bool, object]:
    """Returns whether a case came out right, and what came out."""
    if "ask" in case:
        answer = client.collection(collection).ask(case["ask"], documents=[document], mode="extractive")
        quoted = any((case["quote"] or "") in it.quote for it in answer.citations[:2])
        return answer.abstained if case["quote"] is None else quoted, answer.answer
    call = {"documents": [document], "party": case["party"]}
    if "question" in case:
        asks = [{"id": "q", "question": case["question"]}]
        [cell] = client.capabilities.call("question", collection, asks=asks, **call)
        is_right = re.search(case["value"], cell["value"] or "", re.IGNORECASE)
        return bool(is_right), [cell[it] for it in ("status", "value", "summary")]
    cells = client.capabilities.call("clause_review", collection, task=case["playbook"], **call)
    [cell] = (it for it in cells if it["ask"] == case["item"])
    return cell["position_met"] in _VERDICTS[case["verdict"]], [
        cell[it] for it in ("status", "position_met", "summary")
    ]


def run_all(client: Client, cases: list[Case]) -> dict[str, object]:
    collection = client.collection(f"cases-{uuid.uuid4().hex[:8]}")
    names = {text: f"{at}.txt" for at, text in enumerate(dict.fromkeys(it["text"] for it in cases))}
    for text, name in names.items():
        collection.upload(name, text.encode())
    while collection.readiness(wait=60).pending:
        pass
    wrong = []
    for line, case in enumerate(cases, 1):
        is_right, got = run(client, collection.name, names[case["text"]], case)
        if not is_right:
            wrong.append(line)
            asked = {key: it for key, it in case.items() if key != "text"}
            print(f"line {line}: {json.dumps(asked, ensure_ascii=False)}\n  got {got}")
    return {"cases": len(cases), "right": len(cases) - len(wrong), "wrong": wrong}


def main(path: Path) -> None:
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    if os.environ.get("JURAT_URL"):
        with instances.connect() as client:
            figures = run_all(client, cases)
    else:
        with data_folder() as data, jurat_up(data) as running:
            figures = run_all(running.client, cases)
    print(json.dumps(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "../shared/data/cases/cases.jsonl"))
