import pytest

from jurat.knowledge.retrieval.naming import find_named
from jurat.knowledge.retrieval.scope import Scope
from tests.knowledge.retrieval.searching import CLOUD, LEASE, PURCHASE, SUPPLY, Library, versions


def named(library, question, hidden=frozenset()):
    return find_named(Scope(library.index, None, hidden), question)


@pytest.mark.parametrize(
    ("question", "document", "rest"),
    [
        ("In the Harrowgate supply agreement, who bears risk?", SUPPLY, "who bears risk?"),
        ("what is the cap in the quillfern contract?", CLOUD, "what is the cap in the contract?"),
        ("Under our contract with Veldmoor Cycles, when is payment due?", SUPPLY, "when is payment due?"),
        ("根据《澜栖设备采购合同》，预付款是多少？", PURCHASE, "预付款是多少？"),
        ("岚汀租赁合同中，押金是多少？", LEASE, "押金是多少？"),
    ],
)
def test_a_title_or_a_party_names_a_document(mixed, question, document, rest):
    found = named(mixed, question)
    assert (found.versions, found.rest) == (versions(document), rest)


def test_a_question_can_name_two_documents(mixed):
    found = named(mixed, "Is the cap higher in the Harrowgate agreement or in the Quillfern agreement?")
    assert found.versions == versions(SUPPLY, CLOUD)


@pytest.mark.parametrize(
    "question",
    [
        "When may a party terminate the agreement?",
        "Does any contract renew automatically?",
        "In the Zenith lease, what is the rent?",
        "什么情况下可以解除合同？",
    ],
)
def test_other_questions_name_nothing(mixed, question):
    assert named(mixed, question) is None


def test_a_hidden_document_cannot_be_named(mixed):
    assert named(mixed, "In the Harrowgate agreement, who bears risk?", versions(SUPPLY)) is None


def test_a_short_text_is_not_named_by_one_shared_word(tmp_path):
    library = Library(tmp_path, {"Northern terrier.txt": "A small dog.", "b.txt": "A mill was built."})
    assert named(library, "Who was the Northern contract builder?") is None


def test_the_named_document_is_searched_for_the_rest_of_the_question(mixed):
    hits = mixed.search("In the Quillfern Analytics agreement, what is the interest on late payment?")
    assert mixed.documents(hits) == [CLOUD]
    assert "1% a month" in hits[0].quote
