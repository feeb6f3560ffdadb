"""A playbook learns statements from the decisions in its matters."""

import pytest

from jurat.client import ApiError
from tests.matters.deals import contract, opened, reviewed

SAYS = {
    "supported": "The Supplier shall stand behind the bellwether undertaking.",
    "contradicted": "The Buyer forgoes the bellwether undertaking.",
    "not_mentioned": "",
}
STATEMENTS = ("The Supplier carries the risk of claims.", "Claims are at the Supplier's cost.")


def test_statements_are_learned_from_decisions_and_then_answer_in_the_matter(jurat):
    answers = {f"{number}.txt": answer for number, answer in enumerate([*SAYS] * 4)}
    documents = {
        name: f"{contract(f'Buyer {at} Ltd', f'Maker {at} Ltd', f'{at + 1} May 2024')}\n{SAYS[answer]}"
        for at, (name, answer) in enumerate(answers.items())
    }
    matter = opened(jurat, documents)
    columns = [matter.ask(it, type="statement") for it in STATEMENTS]
    findings = [it for it in reviewed(matter).findings() if it.column in columns]
    with pytest.raises(ApiError, match="nothing to learn"):
        jurat.playbooks.learn("supply")
    for it in findings:
        answer = answers[it.document]
        matter.decide(it.id, "modify", status=answer, quotes=[{"quote": SAYS[answer]}] * bool(SAYS[answer]))
    learned = jurat.playbooks.learn("supply")
    assert (learned.capability, learned.adopted, learned.contracts) == ("statement_check", True, 12)
    assert jurat.playbooks.models("supply").statements == dict.fromkeys(STATEMENTS, "learned")

    for it in (*matter.findings(column="law"), *matter.findings(column="insurance")):
        matter.decide(it.id, "accept")
    both = jurat.playbooks.learn("supply")
    assert [it.capability for it in (both, *both.statements)] == ["clause_review", "statement_check"]

    new = f"{contract('Elm Ltd', 'Fir Ltd', '2 June 2025')}\n{SAYS['contradicted']}"
    jurat.collection("deals").upload("new.txt", new.encode())
    (found,) = reviewed(matter).findings(document="new", column=columns[0])
    assert (found.provenance.provider, found.conclusion.status) == ("learned", "contradicted")
