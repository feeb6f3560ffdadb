"""Key terms against CUAD's answers. Give it weights that were not trained on the contracts that it scores.

    python -m benchmarks.key_terms SET_DIR --models FOLDER [--first N] [--results FILE]

`coverage` is the share of the labelled values that was stated and right, and `precision` the share of the
stated values that was right. A label counts where it is one plain value, or says that there is no clause.
"""

import argparse
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from pathlib import Path
from statistics import median
from typing import NamedTuple

from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.key_terms.extraction import extract_key_terms
from jurat.capabilities.key_terms.terms import TermName, TermValue
from jurat.capabilities.tasks import Task, TaskText
from jurat.evaluation import LabelledSet

CATEGORIES = {
    "Parties": TermName.PARTIES,
    "Agreement Date": TermName.AGREEMENT_DATE,
    "Effective Date": TermName.EFFECTIVE_DATE,
    "Expiration Date": TermName.EXPIRY_DATE,
    "Renewal Term": TermName.RENEWAL_TERM,
    "Notice Period to Terminate Renewal": TermName.RENEWAL_NOTICE,
    "Governing Law": TermName.GOVERNING_LAW,
}
# The labellers often passed over these where the contract does give them, so no label proves nothing.
_OFTEN_UNLABELLED = (TermName.PARTIES, TermName.AGREEMENT_DATE, TermName.EFFECTIVE_DATE)
_PERIODS = (TermName.RENEWAL_TERM, TermName.RENEWAL_NOTICE)
_DAYS = {"d": 1, "w": 7, "m": 30, "y": 360}
_LONGEST_PLACE = 60

Values = Mapping[str, Mapping[TermName, TermValue | None]]
"""Each contract's terms, by its id."""


class Outcome(NamedTuple):
    document: str
    term: TermName
    answer: str | None
    """None where the contract has no such clause."""
    value: TermValue | None
    is_right: bool


def outcomes(labelled: LabelledSet, values: Values) -> Iterator[Outcome]:
    """Yields the result for each usable label on the contracts in `values`."""
    quoted = {label.query_id for label in labelled.labels or ()}
    for query in labelled.queries:
        if not (term := CATEGORIES.get(query.category or "")) or (query.doc_id or "") not in values:
            continue
        document = query.doc_id or ""
        value, answer = values[document][term], query.answers[0] if query.answers else ""
        if (is_right := _agrees(term, answer, value or "")) is not None:
            yield Outcome(document, term, answer, value, is_right)
        elif query.id not in quoted and term not in _OFTEN_UNLABELLED:
            yield Outcome(document, term, None, value, is_right=False)


def figures(labelled: LabelledSet, values: Values) -> dict[str, dict[str, float]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for it in outcomes(labelled, values):
        for name in ("all", it.term):
            counts[name].update(labelled=bool(it.answer), stated=bool(it.value), right=it.is_right)
    return {
        name: {
            "labelled": count["labelled"],
            "coverage": round(count["right"] / max(1, count["labelled"]), 3),
            "precision": round(count["right"] / max(1, count["stated"]), 3),
        }
        for name, count in counts.items()
    }


def _agrees(term: TermName, answer: str, value: TermValue) -> bool | None:
    """Compares a value with the labellers' answer. Returns None if the answer is not one plain value."""
    if term is TermName.PARTIES:
        names = {_letters(name) for name in value}
        return (
            len(names) > 1 and all(it and it in _letters(answer) for it in names)
            if _letters(answer)
            else None
        )
    text = str(value)
    if term in _PERIODS:
        plain = re.fullmatch(r"(?:\w+ )?(?:succes+ive )?(\d+) (day|week|month|year)s?", answer.lower())
        days = sum(int(count) * _DAYS[unit.lower()] for count, unit in re.findall(r"(\d+)([YMWD])", text))
        return days == int(plain[1]) * _DAYS[plain[2][0]] if plain else None
    if term is TermName.GOVERNING_LAW:
        if not _letters(answer) or re.search(r"[;\[]", answer):
            return None
        shorter, longer = sorted(map(_letters, (answer, text)), key=len)
        return 0 < len(text) <= _LONGEST_PLACE and shorter in longer
    if not re.fullmatch(r"(?:0?\d|1[0-2])/\d\d?/\d{4}", answer):
        return None
    # The labellers end a term on its anniversary as often as on the eve.
    slack = 1 if term is TermName.EXPIRY_DATE else 0
    return (
        bool(text)
        and abs((date.fromisoformat(text) - datetime.strptime(answer, "%m/%d/%Y").date()).days) <= slack
    )


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("set", type=Path, help="a labelled set made from CUAD")
    parser.add_argument("--models", type=Path, required=True, help="a folder of held-out weights")
    parser.add_argument("--first", type=int, help="score only this many contracts")
    parser.add_argument("--results", type=Path, help="write each contract's terms here, as JSON Lines")
    given = parser.parse_args()
    if not list(given.models.glob("*.npz")):
        parser.error(f"{given.models} has no weights")
    labelled, finder = LabelledSet.read(given.set), starter_finder(given.models)
    values, seconds = {}, []
    for document in labelled.documents[: given.first]:
        began = time.process_time()
        terms = extract_key_terms(Task((TaskText(document.title, document.text),)), finder)
        seconds.append(time.process_time() - began)
        values[document.id] = {name: term.value for name, term in terms.items()}
    if given.results:
        lines = (json.dumps({"doc_id": name, **terms}) + "\n" for name, terms in values.items())
        given.results.write_text("".join(lines), encoding="utf-8")
    print(json.dumps({**figures(labelled, values), "median_processor_s": round(median(seconds), 3)}))


if __name__ == "__main__":
    main()
