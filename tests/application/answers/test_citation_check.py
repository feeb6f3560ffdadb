from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.application.answers.citation_check import CitationChecker
from jurat.application.answers.statement_splitter import StatementSplitter

PASSAGES = [
    SimpleNamespace(terms=quote, document=document, clause=clause)
    for quote, document, clause in [
        ("Either party may terminate on thirty days' written notice.", "supply-2024.txt", "9.1 Termination"),
        ("Late payments bear interest at 1.5% a month. The cap is $20,000.", "supply-2024.txt", None),
        ("乙方应于三十日内支付违约金五千元。", "租赁.txt", None),
    ]
]


def checked(statement, question="What is the notice period?"):
    supported = CitationChecker(question, PASSAGES).check(statement)
    return supported and supported.text


@pytest.mark.parametrize(
    ("statement", "kept"),
    [
        ("The notice period is 30 days [1].", "The notice period is 30 days [1]."),
        ("The notice period is 30 days. [1, 9]", "The notice period is 30 days [1]."),
        ("The notice period is 30 days [1][2].", "The notice period is 30 days [1]."),
        ("Clause 9.1 requires “written notice” [1].", "Clause 9.1 requires “written notice” [1]."),
        ("\n2. The cap is twenty thousand [2]", "\n2. The cap is twenty thousand [2]"),
        ("In supply-2024.txt the cap is $20000 [2].", "In supply-2024.txt the cap is $20000 [2]."),
        ("违约金为5000元，30日内支付【3】。", "违约金为5000元，30日内支付 [3]。"),
        ("Late payments bear interest at 1.5% a month.", "Late payments bear interest at 1.5% a month [2]."),
    ],
)
def test_a_supported_statement_keeps_only_its_valid_citations(statement, kept):
    assert checked(statement) == kept


@pytest.mark.parametrize(
    "statement",
    [
        "The notice period is 30 days.",
        "The notice period is 30 days [4].",
        "The notice period is 30 days [0].",
        "The notice period is 30 days [2].",
        "The notice period is 60 days [1].",
        "The notice period is ninety days [1].",
        "Late payments bear interest at 15% a month [2].",
        'Either party may terminate "without notice" on thirty days [1].',
        "The notice period is waived for charities [1].",
        "The moon is made of cheese [1].",
        "乙方应于六十日内支付违约金[3]。",
        "[1]",
    ],
)
def test_a_statement_that_its_passages_do_not_bear_out_is_refused(statement):
    assert checked(statement) is None


def test_the_question_lends_no_figure():
    assert checked("The interest is 7% a month [2].", "Is the interest 7% a month?") is None


@pytest.mark.parametrize(
    ("quote", "clause", "right", "wrong"),
    [
        ("The notice is 30 days.", None, "thirty days", "30 months"),
        ("The notice fee is USD 5,000.", None, "$5,000", "EUR 5,000"),
        ("The notice fee is $1.5m.", None, "$1,500,000", "$1.5"),
        ("The notice is 30 days.", "12", "30 days, by clause 12", "12 days"),
        ("12. The notice is 30 days.", "12. Notice", "30 days, by clause 12", "12 days"),
    ],
)
def test_a_figure_must_have_the_unit_that_its_passage_gives_it(quote, clause, right, wrong):
    grounding = CitationChecker(
        "What is the notice?", [SimpleNamespace(terms=quote, document="a.txt", clause=clause)]
    )
    assert grounding.check(f"The notice is {right} [1].")
    assert grounding.check(f"The notice is {wrong} [1].") is None


STATEMENTS = [
    "Acme Inc. pays 1.5% [1].",
    " The cartons are supplied by Acme Pte. Ltd., the Supplier [1].",
    " Birch GmbH & Co. KG charges a fee of Rs. 5,000, etc. from Sept. 3 [2].",
    " It ends in May. [2] [3]",
    ' It says "Stop. Pay now." [1]',
    "\n\n1. No citation here",
    "\n- 甲方付款。[2]",
    "乙方交货【1】。",
    "\n[4] Cited first.",
    " Last",
]


@settings(deadline=None, max_examples=50)
@given(st.lists(st.integers(1, 12), min_size=1))
def test_statements_are_the_same_however_the_stream_is_cut(sizes):
    text, statements, found = "".join(STATEMENTS), StatementSplitter(), []
    while text:
        sizes.append(size := sizes.pop(0))
        found += statements.add(text[:size])
        text = text[size:]
    assert found + statements.finish() == STATEMENTS
