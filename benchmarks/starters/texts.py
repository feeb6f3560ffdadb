"""The texts that the starters learn from: labelled public contracts, and model-written example sentences."""

import random
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel

import configs
from benchmarks.nda_excerpts import excerpts_of
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.playbooks.schema import Playbook, PlaybookItem, read_playbook
from jurat.capabilities.tasks import Span
from jurat.evaluation import LabelledSet
from jurat.infra.digests import sha256_of

FOLDS = 10
SETS = {"commercial": ("cuad", "cuad-train"), "nda": ("contractnli-dev", "contractnli-train")}
"""The public sets whose categories are items of a starter."""
EXCERPTS = "excerpts"
EXAMPLES = "examples"

_PLAYBOOKS = configs.FOLDER / "playbooks"
_EXAMPLES_A_TEXT = 4
_BORROWED = {"saas": "commercial", "data-protection": "commercial"}
"""Starters with no public labels, and whose contracts show them what other clauses look like."""


class ItemExamples(BaseModel, frozen=True, extra="forbid"):
    clauses: list[str]
    near_misses: list[str] = []


class StarterExamples(BaseModel, frozen=True, extra="forbid"):
    items: dict[str, ItemExamples]
    other: list[str] = []


@dataclass(frozen=True)
class TrainingText:
    contract: ParsedContract
    starter: str
    source: str
    """The name of a public set, or `EXCERPTS` or `EXAMPLES`."""
    clauses: Mapping[str, Sequence[Span]]
    """Where each item's clause is, by id. Empty means absent, and nothing is known of an item left out."""
    near_misses: Mapping[str, Sequence[Span]] = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        """Whether it is a real contract, whole."""
        return self.source not in (EXCERPTS, EXAMPLES)

    @property
    def fold(self) -> int:
        return int(sha256_of(self.contract.text), 16) % FOLDS


@cache
def examples() -> dict[str, StarterExamples]:
    """Returns the examples by starter. An item that starters share has its examples under one of them."""
    return {
        path.stem: StarterExamples.model_validate(yaml.safe_load(path.read_bytes()))
        for path in sorted((_PLAYBOOKS / "examples").glob("*.yaml"))
    }


@cache
def playbook(starter: str) -> Playbook:
    return read_playbook((_PLAYBOOKS / f"{starter}.yaml").read_text(encoding="utf-8"))


def items_of(starter: str) -> list[PlaybookItem]:
    """Returns the items that a starter's own model covers."""
    return [it for it in playbook(starter).items if it.id in examples()[starter].items]


def read_texts(data: Path, without: Container[str] = ()) -> list[TrainingText]:
    """Returns everything to learn from, but for the public sets that are named in `without`."""
    chosen = [(name, starter) for starter, names in SETS.items() for name in names if name not in without]
    texts = [it for name, starter in chosen for it in _public(data, name, starter)]
    whole = [it.contract.text for it in texts if it.starter == "nda"]
    for excerpt in excerpts_of(data / "contractnli-train", whole):
        clauses = _by_item("nda", ((name, it.spans) for name, it in excerpt.labels.items()))
        texts.append(TrainingText(ParsedContract(excerpt.texts[0].text), "nda", EXCERPTS, clauses))
    return texts + [it for starter in examples() for it in _dealt(starter)]


def texts_for(starter: str, texts: Iterable[TrainingText]) -> list[TrainingText]:
    return [
        it for it in texts if it.starter == starter or (it.is_whole and it.starter == _BORROWED.get(starter))
    ]


def _public(data: Path, name: str, starter: str) -> Iterator[TrainingText]:
    labelled = LabelledSet.read(data / name)
    spans, categories = defaultdict(list), defaultdict(list)
    for label in labelled.labels or ():
        spans[label.query_id].append(Span(document=0, start=label.start or 0, end=label.end or 0))
    for query in labelled.queries:
        categories[query.doc_id].append((query.category or "", spans[query.id]))
    for document in labelled.documents:
        clauses = _by_item(starter, categories[document.id])
        yield TrainingText(ParsedContract(document.text), starter, name, clauses)


def _by_item(starter: str, categories: Iterable[tuple[str, Sequence[Span]]]) -> dict[str, Sequence[Span]]:
    return {item.id: spans for name, spans in categories if (item := _item_for(starter, name))}


@cache
def _item_for(starter: str, category: str) -> PlaybookItem | None:
    return playbook(starter).item_for(category)


def _dealt(starter: str) -> Iterator[TrainingText]:
    """Deals a starter's examples at random into very short contracts."""
    written = examples()[starter]
    sentences = [(it, "", True) for it in written.other]
    for id, item in written.items.items():
        sentences += [(it, id, True) for it in item.clauses] + [(it, id, False) for it in item.near_misses]
    random.Random(0).shuffle(sentences)
    for first in range(0, len(sentences), _EXAMPLES_A_TEXT):
        text = ""
        clauses: dict[str, list[Span]] = defaultdict(list)
        near_misses: dict[str, list[Span]] = defaultdict(list)
        for number, (sentence, id, is_clause) in enumerate(sentences[first : first + _EXAMPLES_A_TEXT], 1):
            start, text = len(text), f"{text}{number}. {sentence}\n\n"
            if id:
                (clauses if is_clause else near_misses)[id].append(
                    Span(document=0, start=start, end=len(text) - 2)
                )
        yield TrainingText(ParsedContract(text), starter, EXAMPLES, dict(clauses), dict(near_misses))
