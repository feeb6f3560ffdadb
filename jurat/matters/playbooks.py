"""Chooses which of a matter's families are rows of its grid, and the playbook of each."""

from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from jurat.capabilities.key_terms.contract_types import NOT_A_CONTRACT, playbook_for
from jurat.matters.families import Family
from jurat.matters.matters import MatterTerms


def _chosen(terms: MatterTerms, family: Family) -> str | None:
    """Returns the playbook that a person chose for the row. It passes to a restatement or a copy."""
    names = (it.document.label for it in family.relatives if it.part != "amends")
    return next(filter(None, map(terms.playbooks.get, names)), None)


def _is_no_contract(terms: MatterTerms, family: Family) -> bool:
    head = family.head
    is_alone = len(family.operative) == 1 and not family.missing
    return (
        head.contract_type == NOT_A_CONTRACT
        and is_alone
        and not terms.names(head.collection, head.name, head.label)
    )


def playbooks_of(terms: MatterTerms, families: Sequence[Family]) -> dict[UUID, str | None]:
    """Returns each row's playbook. A review against a playbook has no row for a file that is no contract.

    If no file looks like a contract, all are reviewed, since that is what was asked for.
    """
    contracts = [it for it in families if not _is_no_contract(terms, it)]
    rows = contracts if contracts and (terms.playbook or terms.playbook_by_type) else families
    if terms.playbook or not terms.playbook_by_type:
        return {it.head.id: _chosen(terms, it) or terms.playbook for it in rows}
    suited = {
        it.head.id: playbook_for(it.head.contract_type, it.head.language) for it in rows if it.head.language
    }
    # What has not been read has no type, and should add no columns of its own.
    usual = next(
        iter(Counter(suited.values()).most_common(1)), (playbook_for(None, terms.language or "en"),)
    )[0]
    return {it.head.id: _chosen(terms, it) or suited.get(it.head.id, usual) for it in rows}
