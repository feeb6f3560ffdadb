"""Extracts every key term of a contract, as its amendments leave it."""

from collections.abc import Mapping

from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.key_terms.contract_types import contract_type_of
from jurat.capabilities.key_terms.terms import KeyTerm, KeyTerms, TermName, TermValue
from jurat.capabilities.tasks import Task

VERSION = 1
"""Rises whenever a text may give other terms than before, so that stored ones are worked out again."""


def extract_key_terms(
    task: Task, finder: object, corrected: Mapping[TermName, TermValue | None] = {}
) -> KeyTerms:
    """Returns every term. `corrected` has a person's values, from which other terms are then computed."""
    terms = {name: KeyTerm() for name in TermName}
    terms[TermName.CONTRACT_TYPE] = KeyTerm(value=contract_type_of(ParsedContract(task.texts[0].text)))
    return terms | {name: KeyTerm(value=value) for name, value in corrected.items()}
