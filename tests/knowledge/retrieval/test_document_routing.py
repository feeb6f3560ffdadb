import pytest

from jurat.knowledge.retrieval.document_routing import find_named
from jurat.knowledge.retrieval.scope import IndexScope
from tests.knowledge.retrieval.searching import CLOUD, LEASE, PURCHASE, SUPPLY, Library, versions


def named(library, question, hidden=frozenset()):
    return find_named(IndexScope(library.index, None, hidden), question, [])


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


def contract(title, party):
    clause = "The parties shall act in good faith and shall keep each other informed of all matters. " * 6
    clauses = "".join(f"{number}. Conduct\n{clause}\n\n" for number in range(1, 6))
    return f"{title}\n\nThis agreement is between {party} and Buyer Ltd.\n\n{clauses}"


@pytest.fixture(scope="module")
def portfolio(tmp_path_factory):
    documents = {
        "acme-supply.txt": contract("Acme Supply Agreement", "Acme Inc"),
        "globex.txt": contract("Globex Services Agreement", "Globex LLC"),
        "initech.txt": contract("Initech Lease", "Initech Corp"),
        "amendment-1.txt": "Amendment No. 1\n\nPayment under the Acme Supply Agreement is due in 90 days.",
        "Addendum to the Initech Lease.txt": "The rent is waived for March.",
        "terms.txt": "Contractor Terms\n\nThe Contractor may not enter into a supply agreement with a rival.",
    }
    return Library(tmp_path_factory.mktemp("portfolio"), documents)


@pytest.mark.parametrize(
    "question",
    [
        "Is there a services agreement or any other contract governed by Ohio law?",
        "Is there a Services Agreement governed by Ohio law?",
        "Does every supply agreement renew?",
        "Which supply agreement restrictions bind the contractor?",
        "Which contracts are governed by Texas law, other than the Globex agreement?",
        "Except Globex's agreement, what is governed by Texas law?",
        "Does the Globex agreement or any other contract renew?",
        "Do the supply and services agreements renew?",
    ],
)
def test_an_indefinite_interrogative_or_negated_phrase_names_nothing(portfolio, question):
    assert named(portfolio, question) is None


@pytest.mark.parametrize(
    "question",
    [
        "哪份采购合同约定了违约金？",
        "有没有租赁合同约定了仲裁？",
        "是否有一份设备采购合同约定了仲裁？",
        "除了《澜栖设备采购合同》，还有谁要付违约金？",
        "岚汀租赁合同以外，哪里约定了押金？",
    ],
)
def test_nor_does_such_a_phrase_in_chinese(mixed, question):
    assert named(mixed, question) is None


@pytest.mark.parametrize(
    "question",
    [
        "What law governs Globex's agreement?",
        "Summarise Globex's agreement",
        "Does the Globex agreement supersede any other agreement?",
        "Is a refund due under the signed Globex agreement?",
    ],
)
def test_such_words_elsewhere_in_the_question_do_not_matter(portfolio, question):
    assert named(portfolio, question).versions == versions("globex.txt")


@pytest.mark.parametrize(
    "question",
    [
        "What law governs the Umbrella supply agreement?",
        "What law governs the Umbrella Supply Agreement?",
        "what law governs the umbrella supply agreement?",
        "What law governs the Supply Agreement with Umbrella?",
        "Umbrella supply agreement: what law governs?",
        "What law governs the Globex and Umbrella agreements?",
        "星河设备采购合同的预付款是多少？",
    ],
)
def test_a_name_that_no_document_knows_is_not_taken_for_another(portfolio, mixed, question):
    assert named(portfolio, question) is None
    assert named(mixed, question) is None


@pytest.mark.parametrize(
    ("question", "documents"),
    [
        ("In the Acme supply agreement, when is payment due?", ["acme-supply.txt", "amendment-1.txt"]),
        ("In the Initech lease, what is the rent?", ["initech.txt", "Addendum to the Initech Lease.txt"]),
    ],
)
def test_an_agreement_is_searched_with_its_amendments(portfolio, question, documents):
    assert named(portfolio, question).versions == versions(*documents)


def test_a_chinese_agreement_is_searched_with_its_amendments(contracts, tmp_path):
    documents = {
        LEASE: contracts[LEASE],
        "补充协议.txt": "补充协议\n《岚汀办公楼租赁合同》的押金改为十万元。",
    }
    library = Library(tmp_path, documents | {PURCHASE: contracts[PURCHASE]})
    assert named(library, "岚汀租赁合同中，押金是多少？").versions == versions(*documents)


@pytest.mark.parametrize(
    ("question", "documents"),
    [
        ("Compare the governing law of the Harrowgate and Quillfern agreements", [SUPPLY, CLOUD]),
        ("Do the contracts with Harrowgate and Quillfern renew?", [SUPPLY, CLOUD]),
        ("办公楼租赁和设备采购合同如何解决争议？", [LEASE, PURCHASE]),
        ("比较岚汀租赁合同和澜栖采购合同的争议解决条款", [LEASE, PURCHASE]),
    ],
)
def test_documents_that_are_named_together_are_all_searched(mixed, question, documents):
    assert named(mixed, question).versions == versions(*documents)
    assert set(mixed.documents(mixed.search(question))) == set(documents)


def test_three_names_can_share_a_noun(portfolio):
    found = named(portfolio, "Do the Acme, Globex or Initech agreements renew?")
    assert found.versions >= versions("acme-supply.txt", "globex.txt", "initech.txt")


def test_hits_and_quotations_say_what_was_searched(mixed):
    question = "In the Quillfern agreement, what is the interest on late payment?"
    assert {it.searched for it in [*mixed.search(question), *mixed.answer(question)]} == {versions(CLOUD)}
    assert {it.searched for it in mixed.search("What is the interest on late payment?")} == {None}
