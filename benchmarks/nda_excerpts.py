"""Regroups ContractNLI's labelled evidence into abridged agreements, to train on."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from jurat.capabilities.tasks import Example, Span, TaskLabel, TaskText
from jurat.evaluation import LabelledSet

_STATUSES = {"Entailment": "supported", "Contradiction": "contradicted"}
_TELLING = 60
"""The length from which a line that another text has too is taken for a copy."""

Case = dict[str, str]


def excerpts_of(folder: Path, whole_texts: Iterable[str]) -> list[Example]:
    """Returns an example for each agreement of `evidence.jsonl`, labelled by category.

    Its text is the evidence for all its categories, and a category with none is not mentioned. Evidence
    that repeats a line of `whole_texts` is left out, and so is an agreement with a third of such evidence.
    """
    categories = list(dict.fromkeys(it.category or "" for it in LabelledSet.read(folder).queries))
    known = "\n".join(map(_plain, whole_texts))
    cases = map(json.loads, (folder / "evidence.jsonl").read_text(encoding="utf-8").splitlines())
    examples = []
    for agreement in _by_agreement(cases, categories):
        new = [
            it for it in agreement if not any(len(line) >= _TELLING and line in known for line in _lines(it))
        ]
        if 3 * len(new) > 2 * len(agreement):
            silent = set(categories) - {it["category"] for it in agreement}
            examples.append(_example(new, sorted(silent)))
    return examples


def _plain(text: str) -> str:
    return " ".join(text.split())


def _lines(case: Case) -> list[str]:
    return list(filter(None, map(_plain, case["evidence"].splitlines())))


def _by_agreement(cases: Iterable[Case], categories: Sequence[str]) -> Iterator[list[Case]]:
    """Splits the cases, which name no agreement. Each agreement's are together, in the categories' order."""
    agreement: list[Case] = []
    for case in cases:
        if agreement and categories.index(case["category"]) <= categories.index(agreement[-1]["category"]):
            yield agreement
            agreement = []
        agreement.append(case)
    yield agreement


def _example(cases: Sequence[Case], silent: Iterable[str]) -> Example:
    lines: list[str] = []
    for case in cases:
        # A new line follows the one before it in its case, so that a list's item stays under its lead-in.
        place = len(lines)
        for line in _lines(case):
            if line not in lines:
                lines.insert(place, line)
            place = lines.index(line) + 1
    text, spans = "", {}
    for line in lines:
        spans[line] = Span(document=0, start=len(text), end=len(text) + len(line))
        text += line + "\n"
    labels = {category: TaskLabel(answer="not_mentioned") for category in silent}
    for case in cases:
        evidence = tuple(spans[line] for line in _lines(case))
        labels[case["category"]] = TaskLabel(spans=evidence, answer=_STATUSES[case["answer"]])
    return Example((TaskText("excerpt", text),), labels)
