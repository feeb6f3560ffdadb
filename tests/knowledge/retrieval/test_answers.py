import pytest

from jurat.knowledge.extraction import Extraction, Place, PlaceKind
from jurat.knowledge.retrieval.answers import FULL
from tests.knowledge.retrieval.searching import CLOUD, LEASE, PURCHASE, SUPPLY, Library, versions

ENGLISH, CHINESE = versions(SUPPLY, CLOUD), versions(LEASE, PURCHASE)


@pytest.mark.parametrize(
    ("question", "scope", "phrase"),
    [
        ("How soon must the buyer inspect the goods?", ENGLISH, "within ten Business Days"),
        ("Where is our data stored?", ENGLISH, "only in the United States"),
        ("How many users may we have?", None, "250 users"),
        ("物业管理费由谁承担？", CHINESE, "均由乙方承担"),
        ("设备的所有权何时转移？", None, "验收合格之日起转移"),
        ("订单多久内必须接受？", ENGLISH, "three Business Days"),
        ("How long is the lease?", CHINESE, "租赁期限为三年"),
    ],
)
def test_an_answer_quotes_the_sentence_that_answers(mixed, question, scope, phrase):
    assert any(phrase in quotation.quote for quotation in mixed.answer(question, only=scope)[:2])


@pytest.mark.parametrize(
    "question",
    ["What is the uptime commitment?", "Can they put prices up?", "insurance", "东西坏了谁修", "到期能续吗"],
)
def test_a_loosely_worded_question_is_answered_in_a_mixed_collection(mixed, question):
    assert mixed.answer(question) != []


@pytest.mark.parametrize("scope", [ENGLISH, CHINESE, None], ids=["english", "chinese", "mixed"])
@pytest.mark.parametrize(
    "question",
    ["Who painted the Mona Lisa?", "Why do cats purr?", "珠穆朗玛峰有多高？", "饺子馅怎么调才好吃？"],
)
def test_an_off_topic_question_gets_no_answer(mixed, question, scope):
    assert mixed.answer(question, only=scope) == []


def test_a_heading_is_not_quoted_as_an_answer(tmp_path):
    text = "1. Governing Law\nThe laws of Ontario apply.\n2. Notices\nA notice must be in writing."
    quotations = Library(tmp_path, {"terms.txt": text}).answer("governing law")
    assert (quotations[0].quote, quotations[0].location.clause) == (
        "The laws of Ontario apply.",
        "1. Governing Law",
    )
    assert not any("Governing Law" in quotation.quote for quotation in quotations)


def test_a_quotation_keeps_its_page_and_span_when_the_chunk_size_changes(tmp_path):
    sentence = "The escrow agent shall release the source code if the licensor becomes insolvent."
    filler = "Each party bears its own costs. Notices must be sent by post. Headings do not bind. " * 4
    pages = [filler, filler, f"{filler}{sentence} {filler}"]
    text = "".join(pages)
    starts = [0, len(filler), 2 * len(filler), len(text)]
    places = tuple(Place(PlaceKind.PAGE, starts[at], starts[at + 1], str(at + 1)) for at in range(3))
    documents = {"licence.pdf": Extraction(text=text, places=places)}
    for size in (150, 800, 2000):
        best = Library(tmp_path, documents, chunk_size=size).answer("When is the source code released?")[0]
        assert (best.location.page, best.start, best.quote) == (3, text.index(sentence), sentence)


def test_the_definition_of_a_namesake_does_not_crowd_out_the_answer(mixed):
    quotes = [quotation.quote for quotation in mixed.answer("What are the payment terms?")]
    assert any("invoice" in quote for quote in quotes)
    assert not any("Subscription Term" in quote for quote in quotes)


def test_a_definition_answers_a_question_about_its_term(mixed):
    assert "twenty-four months" in mixed.answer("How long is the subscription term?")[0].quote


@pytest.mark.parametrize(
    "question",
    [
        "Is the supplier required to deposit source code with an escrow agent?",
        "The supplier must comply with anti-bribery and modern slavery laws.",
    ],
)
def test_asked_whether_a_contract_has_a_clause_that_it_lacks_jurat_abstains(mixed, question):
    assert mixed.answer(question, only=versions(SUPPLY)) == []


@pytest.mark.parametrize(
    ("question", "phrase"),
    [
        ("Does the supplier have to carry product liability insurance?", "£5,000,000"),
        ("Can the buyer hold back money on an invoice that it disagrees with?", "may withhold"),
        ("Can the supplier increase its prices during the contract?", "may raise them"),
        ("Is the supplier excused from delays caused by natural disasters?", "fire, flood"),
        ("Do we get compensation when a shipment arrives late?", "liquidated damages"),
    ],
)
def test_a_yes_or_no_question_is_answered_in_whatever_words(mixed, question, phrase):
    assert any(phrase in it.quote for it in mixed.answer(question, only=versions(SUPPLY)))


def test_quotations_stop_when_the_answer_is_full(tmp_path):
    rule = (
        "The tenant shall pay the rent for unit {} by bank transfer, in advance and without any deduction. "
    )
    library = Library(tmp_path, {"lease.txt": "".join(rule.format(at) * 2 + "\n" for at in range(40))})
    assert sum(len(it.quote) for it in library.answer("How is rent paid?", limit=50)) < FULL + 2 * len(rule)
