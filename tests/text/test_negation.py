import pytest

from jurat.text.negation import is_negated, remove_negations


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It shall not assign", True),
        ("Nobody pays", True),
        ("乙方没有付款", True),
        ("including but not limited to invoice No. 5, no later than May", False),
        ("因不可抗力，不超过十日", False),
    ],
)
def test_a_phrase_that_only_looks_negative_is_no_negation(text, expected):
    assert is_negated(text) is expected


@pytest.mark.parametrize(
    ("text", "count"),
    [("Neither party doesn’t pay", 2), ("乙方没有付款，也不得转让", 2), ("可以订立无固定期限劳动合同", 0)],
)
def test_only_words_that_reverse_a_statement_are_removed(text, count):
    rest, found = remove_negations(text)
    assert (found, rest == text, remove_negations(rest)[1]) == (count, count == 0, 0)
