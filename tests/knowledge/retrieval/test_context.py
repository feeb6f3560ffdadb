import pytest

from jurat.knowledge.retrieval.context import MOST_LISTED, context_of
from tests.knowledge.retrieval.searching import Library

TERMINATION = [
    "The Customer may terminate this Agreement if any of the following occurs:",
    "(a) the Supplier becomes insolvent;",
    "(b) a delivery is 30 days late.",
]
LIABILITY = [
    "The Supplier shall not be liable for:",
    "(a) loss of profit; or",
    "(b) damage to data caused by a virus.",
]
ENGLISH = "\n\n".join(
    [
        "Master Agreement",
        "8. Termination",
        *TERMINATION,
        "9. Liability",
        *LIABILITY,
        "10. Fees\nThe fee is $5.",
    ]
)
RESCISSION = [
    "有下列情形之一的，当事人可以解除合同：",
    "（一）因不可抗力致使不能实现合同目的；",
    "（二）当事人一方迟延履行主要债务，经催告后在合理期限内仍未履行；",
    "（三）法律规定的其他情形。",
]
CHINESE = "\n".join(["第一条 解除", *RESCISSION, "第二条 费用", "费用为五元。"])


def quotes(library, question):
    return [it.quote for it in library.answer(question)]


def context(folder, text, sentence, size=100):
    index = Library(folder, {"a.txt": text}, chunk_size=size).index
    start = text.index(sentence)
    hit = next(it for it in range(index.chunk_count) if index.chunk(it).end > start)
    return [it.text for it in context_of(index, hit, start).statements]


@pytest.mark.parametrize("size", [100, 800])
def test_a_lead_in_is_quoted_with_its_items(tmp_path, size):
    library = Library(tmp_path, {"a.txt": ENGLISH}, chunk_size=size)
    assert quotes(library, "When may the customer terminate?")[:3] == TERMINATION
    library = Library(tmp_path, {"a.txt": CHINESE}, chunk_size=size)
    assert quotes(library, "什么情形下当事人可以解除合同？")[:4] == RESCISSION


@pytest.mark.parametrize("size", [100, 800])
def test_an_item_is_quoted_after_its_lead_in(tmp_path, size):
    found = quotes(Library(tmp_path, {"a.txt": ENGLISH}, chunk_size=size), "Who pays for damage by a virus?")
    assert found[0] == LIABILITY[0]
    assert LIABILITY[2] in found[:3]
    assert context(tmp_path, CHINESE, RESCISSION[2], size) == [RESCISSION[0], RESCISSION[2]]


@pytest.mark.parametrize(
    "items",
    [
        ["(a) Floods.", "This includes burst pipes.", "(b) Fire."],
        ["(a) loss of:", "(i) profit; or", "(ii) data;", "(b) delay."],
        ["1. floods;", "2. fire."],
        ["- floods", "- fire"],
        ["Floods;", "Fire."],
    ],
    ids=["sentences", "nested", "numbered", "bullets", "unmarked"],
)
def test_a_list_ends_with_its_last_item(tmp_path, items):
    text = "\n".join([LIABILITY[0], *items, "The fee is $5.", "7. Notices", "(a) Post is slow."])
    assert context(tmp_path, text, LIABILITY[0]) == [LIABILITY[0], *items]
    assert context(tmp_path, text, items[-1]) == [LIABILITY[0], items[-1]]
    assert context(tmp_path, text, "The fee") == ["The fee is $5."]


def test_an_item_of_an_inner_list_comes_with_both_lead_ins(tmp_path):
    lines = [LIABILITY[0], "(a) delay;", "(b) loss of:", "(i) profit; or", "(ii) data."]
    assert context(tmp_path, "\n".join(lines), "(ii)") == [lines[0], lines[2], lines[4]]


def test_the_end_of_a_long_list_in_one_sentence_comes_with_its_start(tmp_path):
    items = [
        f"({letter}) losses of the kind that the schedule lists under that letter"
        for letter in "abcdefghijklm"
    ]
    text = f"{LIABILITY[0]} {'; '.join(items)}."
    found = context(tmp_path, text, "(i)")
    assert found[0].startswith(LIABILITY[0]) and found[-1].startswith("(i)")


def test_a_long_list_is_cut_and_says_so(tmp_path):
    text = "\n".join([TERMINATION[0], *(f"({number}) storm number {number};" for number in range(1, 30))])
    found = Library(tmp_path, {"a.txt": text}).answer("When may the customer terminate?", limit=1)
    assert [it.cut for it in found] == [False] * MOST_LISTED + [True]


def test_an_exception_is_quoted_after_its_rule(mixed):
    rule, exception = quotes(mixed, "Is there a non-solicitation clause?")[:2]
    assert "neither party shall solicit" in rule
    assert exception == "A general advertisement is not solicitation."
