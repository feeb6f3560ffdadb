"""Answers from contracts: their key terms and findings, the party that is named, and what is absent."""

import uuid

import pytest

from tests.support.platforms import fill


def services(supplier, fee, more=""):
    return f"""SERVICES AGREEMENT

This Agreement is made on 4 May 2026 between {supplier} ("Supplier") and Oxbarrow Farms LLC ("Customer").

1. This Agreement starts on the date first above written and continues for two (2) years.

2. Customer shall pay Supplier a fee of {fee} each month.

3. Customer shall pay each invoice within 30 days.

{more}"""


AMENDMENT = """AMENDMENT NO. 1

This Amendment is made on 1 March 2027 between Wrenfold Hosting Ltd and Oxbarrow Farms LLC, and amends \
the Services Agreement dated 4 May 2026.

1. In clause 3, "30 days" is replaced by "60 days".
"""
KEYS = """11.
Supplier shall hand back the keys:
(a) to the barn;
(b) to the dairy; and
(c) to the gate.
"""
NOTE = (
    "Notes on bread\n\nA sourdough starter expires after a week in the fridge, and is renewed with rye flour."
)


@pytest.fixture(scope="module")
def deals(client):
    collection = client.collection(f"deals-{uuid.uuid4().hex[:8]}")
    documents = {
        "a.txt": services("Wrenfold Hosting Ltd", "$900", KEYS),
        "b.txt": services(
            "Tarnwick Tools Ltd", "$7,500", "4. Any dispute shall be settled by arbitration in Leeds."
        ),
        "change.txt": AMENDMENT,
        "note.txt": NOTE,
    }
    fill(collection, documents)
    return collection


def test_a_partys_name_narrows_the_question_to_its_contracts(deals):
    for name, fee, searched in (
        ("Tarnwick", "$7,500", ["b.txt"]),
        ("wrenfold", "$900", ["a.txt", "change.txt"]),
    ):
        answer = deals.ask(f"How much do we pay {name} each month?")
        assert fee in answer.citations[0].quote and answer.searched == searched
    stranger = deals.ask("How much do we pay Pellmere each month?")
    assert stranger.abstained and "Pellmere" in stranger.answer


def test_a_short_name_keeps_out_other_contracts_that_name_nobody(client):
    collection = client.collection(f"short-{uuid.uuid4().hex[:8]}")
    law = "4. This Agreement is governed by the laws of {}."
    documents = {
        "a.txt": services('Wrenfold Hosting Ltd ("WHL")', "$900", law.format("Ohio")),
        "b.txt": services("Tarnwick Tools Ltd", "$7,500", law.format("Texas")),
        "nda.txt": "NON-DISCLOSURE AGREEMENT\n\nThis Agreement protects what each side shares.\n\n"
        + law.format("Utah"),
        "fee.txt": "AMENDMENT NO. 1\n\nThis Amendment amends the Services Agreement.\n\nClause 2 is deleted.",
        "term.txt": "AMENDMENT NO. 1\n\nThis Amendment amends the Non-Disclosure Agreement dated 2 May 2020."
        "\n\nClause 4 is deleted.",
    }
    fill(collection, documents)
    for name in ("Wrenfold", "WHL"):
        answer = collection.ask(f"Which law applies with {name}?")
        assert [(it.document, it.value) for it in answer.findings] == [("a.txt", "Ohio")]
        assert set(answer.searched) <= {"a.txt", "fee.txt"}


def test_a_value_comes_with_its_working_and_as_amended(client, deals):
    answer = deals.ask("When does our contract with Tarnwick run out?")
    [finding] = answer.findings
    assert (finding.document, finding.value) == ("b.txt", "2028-05-03") and "2026-05-04" in finding.working
    assert answer.answer.startswith("Expiry date: 2028-05-03.") and all(map(client.check, answer.citations))
    terms = deals.ask("How long do we have to pay an invoice?")
    assert {it.document: it.value for it in terms.findings} == {"a.txt": "60 days", "b.txt": "30 days"}
    unamended = deals.ask("How long do we have to pay an invoice?", documents=["a.txt"])
    assert [it.value for it in unamended.findings] == ["30 days"]
    other = deals.ask("Who is on the other side?", documents=["b.txt"], party="Oxbarrow")
    assert other.findings[0].value == "Tarnwick Tools Ltd"


def test_what_is_absent_was_not_seen(deals):
    absent = deals.ask("Must we arbitrate with Wrenfold?")
    assert absent.abstained and "No clause on this was seen" in absent.answer
    assert [it.document for it in deals.ask("Must we arbitrate?").citations] == ["b.txt"]


def test_a_list_is_one_quotation_and_both_parts_are_answered(deals):
    answer = deals.ask("When does the agreement expire, and which keys are handed back?", documents=["a.txt"])
    assert answer.findings[0].value == "2028-05-03"
    assert any("keys:" in it.quote and "the gate" in it.quote for it in answer.citations)
    assert all(len(it.quote) > 20 for it in answer.citations)


def test_a_text_that_is_no_contract_is_only_searched(deals):
    answer = deals.ask("When does it expire?", documents=["note.txt"])
    assert not answer.findings and not answer.summary


def test_a_persons_correction_in_the_register_is_the_answer(client):
    collection = client.collection(f"corrected-{uuid.uuid4().hex[:8]}")
    fill(collection, {"a.txt": services("Wrenfold Hosting Ltd", "$900")})
    collection.register.correct("a.txt", "effective_date", "2026-07-01", "The service went live then.")
    assert collection.ask("When does the agreement expire?").findings[0].value == "2028-06-30"
