"""How well the router tells the subject of questions that it has not learned from.

With `--store`, it first embeds the phrasings in `configs/questions` anew.
"""

import json
import sys
from pathlib import Path
from statistics import mean

import yaml

from jurat.capabilities.questions.router import route, store_vectors
from jurat.capabilities.questions.subjects import OTHER, subjects
from jurat.infra.settings import load_settings
from jurat.models import Encoding
from jurat.models.encoders import Encoders

QUESTIONS = Path(__file__).with_name("routed_questions.yaml")


def outcome(question: str, label: str, encoding: Encoding) -> str:
    """Returns `right`, `searched`, `wrong` or `surely_wrong`. Subjects of one clause count as one."""
    if not (found := route(question, encoding)):
        return "searched"
    if label != OTHER and (found.subject.id == label or {*found.subject.items} & {*subjects()[label].items}):
        return "right"
    print(f"{question}  {label} -> {found.subject.id} ({found.score:.2f})")
    return "surely_wrong" if found.is_sure else "wrong"


def figures_of(labelled: dict[str, list[str]], encoding: Encoding) -> dict[str, float]:
    outcomes = {label: [outcome(it, label, encoding) for it in each] for label, each in labelled.items()}
    others = outcomes.pop(OTHER)
    known = [it for each in outcomes.values() for it in each]
    shares = {
        name: round(mean(it == name for it in known), 3)
        for name in ("right", "searched", "wrong", "surely_wrong")
    }
    return {
        "on_a_subject": len(known),
        **shares,
        "on_none": len(others),
        "given_a_subject": round(mean(it != "searched" for it in others), 3),
        "surely_given_one": round(mean(it == "surely_wrong" for it in others), 3),
    }


def main() -> None:
    encoding = Encoders(load_settings().model_cache, threads=1)
    if "--store" in sys.argv:
        store_vectors(encoding)
    sets = yaml.safe_load(QUESTIONS.read_bytes())
    print(json.dumps({name: figures_of(labelled, encoding) for name, labelled in sets.items()}))


if __name__ == "__main__":
    main()
